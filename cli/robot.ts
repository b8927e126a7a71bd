import { z } from "zod";
import { checkServer, type Verdict } from "../clients/robot/check.ts";
import { SUBJECTS } from "../clients/robot/checks/built_in.ts";
import { type LoadReport, loadServer, tablesFor } from "../clients/robot/load.ts";
import { Robot } from "../clients/robot/robot.ts";
import { parseRoomOptions } from "../clients/room_options.ts";
import { type GameInfo, ParlorError } from "../clients/sdk/mod.ts";
import { serverUrl } from "../clients/server_url.ts";
import { BUILT_IN_GAMES } from "../games/built_in.ts";
import { paintAnsi, paintPlain } from "../games/contract/text.ts";
import { DEFAULT_PORTS } from "../protocol/limits.ts";
import { plainText } from "../protocol/names.ts";
import { numberFlag } from "../server/node/config.ts";
import { UserError } from "../server/node/user_error.ts";
import { parseFlags, suggestion } from "./flags.ts";

const INTERRUPTED = 130;
const HELP = `Usage: parlor robot check|load [flags]

  check   Play a running server, and say for each rule whether it holds
  load    Drive bot players, and report throughput and latency

parlor robot check --help and parlor robot load --help list their flags.`;

const COMMON_FLAGS = {
  host: z.string().default("127.0.0.1").describe("The server, or a ws:// URL for its web port"),
  jsonPort: numberFlag(1, 65_535).default(DEFAULT_PORTS.json).describe("Its JSON port"),
  json: z.boolean().default(false).describe("Print one JSON object"),
};

const SUBJECT_NAMES = Object.keys(SUBJECTS);

const CHECK = {
  synopsis: "parlor robot check [flags]",
  about:
    "Plays a running server from outside, as guests. Exits with 0 if every rule holds, and 1 if not.",
  fromEnvironment: ["jsonPort"],
  flags: {
    ...COMMON_FLAGS,
    only: z.array(z.enum(SUBJECT_NAMES, SUBJECT_NAMES.join(", "))).default([])
      .describe("A game, or protocol, to check alone"),
    timeout: numberFlag(0.1, 600, false).default(30).describe("Seconds allowed for each rule"),
  },
};

const LOAD = {
  synopsis: "parlor robot load [flags]",
  about: "Drives bot players in private rooms. Aim it only at a server of your own.",
  fromEnvironment: ["jsonPort"],
  flags: {
    ...COMMON_FLAGS,
    game: z.string().optional().describe("What to play; by default the server's first game"),
    players: numberFlag(1, 100_000).default(20).describe("How many, each on its own connection"),
    seconds: numberFlag(0.1, 3600, false).default(10).describe("How long to play"),
    paceMs: numberFlag(0, 60_000).default(100).describe("The mean pause before each action"),
    level: z.enum(["easy", "normal", "hard"], "easy, normal or hard").default("easy")
      .describe("How hard the bots think"),
    preset: z.string().optional().describe("One of the game's presets"),
    option: z.array(z.string()).default([]).describe("A room option, as name=value"),
  },
};

export async function run([command = "--help", ...args]: string[]): Promise<number> {
  if (command === "--help" || command === "-h") {
    console.log(HELP);
    return 0;
  }
  if (command !== "check" && command !== "load") {
    throw new UserError(`The robot cannot ${command}.${suggestion(command, ["check", "load"])}`);
  }
  // Ctrl-C still lets the players leave, so that no seats stay held.
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  Deno.addSignalListener("SIGINT", interrupt);
  try {
    const code = await (command === "check" ? check : load)(args, interruption.signal);
    return interruption.signal.aborted ? INTERRUPTED : code;
  } catch (error) {
    if (!(error instanceof ParlorError)) throw error;
    if (GUEST_REFUSALS.includes(error.code)) throw new UserError(NEEDS_GUESTS);
    const hint = HINTS.get(error.code) ?? "";
    throw new UserError(`${plainText(error.message)} ${hint}`.trim());
  } finally {
    Deno.removeSignalListener("SIGINT", interrupt);
  }
}

/** The server's own words for these tell a person to log in, which the robot cannot do. */
const GUEST_REFUSALS = ["accounts_only", "bad_credentials"];
const NEEDS_GUESTS = "The robot plays as guests, and this server admits none. Run it against a " +
  "server that was started without --access accounts and without an app's sign-in (--app-secret).";

const HINTS = new Map([
  ["unreachable", "Start the server, or name it with --host and --json-port."],
  ["not_parlor", "The robot needs the JSON port: see --json-port."],
  ["server_full", "The server's --max-per-address and --max-connections raise its limits."],
]);

async function check(args: string[], signal: AbortSignal): Promise<number> {
  const { flags } = parseFlags(args, CHECK) ?? {};
  if (!flags) return 0;
  const { url } = await reach(flags);
  const subjects = Object.entries(SUBJECTS)
    .filter(([name]) => !flags.only.length || flags.only.includes(name));
  const verdicts = await checkServer(url, Object.fromEntries(subjects), {
    timeoutMs: flags.timeout * 1000,
    signal,
    report: flags.json ? undefined : (verdict) => console.log("%s", verdictLine(verdict)),
  });
  const failed = verdicts.filter(({ passed }) => !passed).length;
  const passed = verdicts.length - failed;
  console.log(
    flags.json
      ? JSON.stringify({ passed, failed, checks: verdicts })
      : `\n${passed} passed, ${failed} failed`,
  );
  return failed === 0 ? 0 : 1;
}

function verdictLine({ subject, rule, passed, problem }: Verdict): string {
  const paint = Deno.noColor || !Deno.stdout.isTerminal() ? paintPlain : paintAnsi;
  return passed
    ? `${paint("green", "pass")}  ${subject}: ${rule}`
    : `${paint("red", "FAIL")}  ${subject}: ${rule} -- ${problem}`;
}

async function load(args: string[], signal: AbortSignal): Promise<number> {
  const { flags } = parseFlags(args, LOAD) ?? {};
  if (!flags) return 0;
  const { url, games } = await reach(flags);
  const ids = games.map(({ game }) => plainText(game));
  const info = games.find(({ game }) => game === (flags.game ?? ids[0]));
  if (!info) {
    throw new UserError(`The server has no game ${flags.game}. It has: ${ids.join(", ")}.`);
  }

  const { game, seats: { min } } = info;
  const { options } = parseRoomOptions(flags.option);
  const max = Number(options?.seats) || info.seats.max;
  const tables = tablesFor(flags.players, { min, max });
  if (!tables) {
    const size = min === max ? min : `${min} to ${max}`;
    throw new UserError(`--players ${flags.players} does not split into rooms of ${size} players.`);
  }
  const report = await loadServer(url, {
    ...flags,
    room: { game, preset: flags.preset, options },
    tables,
    bot: BUILT_IN_GAMES.find(({ id }) => id === game)?.bot,
    signal,
    progress: (report) => console.error(progressLine(report)),
  });
  console.log("%s", flags.json ? JSON.stringify({ game, ...report }) : summary(game, report));
  if (report.failure) console.error("parlor: the run ended early. %s", plainText(report.failure));
  return report.failure ? 1 : 0;
}

function progressLine({ seconds, actions, matches, latencyMs }: LoadReport): string {
  return `${seconds.toFixed(0).padStart(4)} s  ${actions} actions  ${matches} matches  ` +
    `p99 ${milliseconds(latencyMs.p99)}`;
}

function summary(game: string, report: LoadReport): string {
  const { players, rooms, seconds, actions, actionsPerSecond, matches } = report;
  const refused = Object.entries(report.refused).map(([code, count]) => `${count} ${code}`);
  const latencies = Object.entries(report.latencyMs).map(([name, ms]) =>
    `${name} ${milliseconds(ms)}`
  );
  const where = rooms === 1 ? "1 room" : `${rooms} rooms`;
  return [
    `${game}: ${players} players in ${where}, for ${seconds.toFixed(1)} s`,
    `actions   ${actions} (${actionsPerSecond.toFixed(0)} a second)`,
    `matches   ${matches} finished`,
    `refused   ${refused.join(", ") || "none"}`,
    `latency   ${latencies.join(", ")}`,
  ].map(plainText).join("\n");
}

function milliseconds(ms: number | null): string {
  return ms === null ? "-" : `${ms.toFixed(1)} ms`;
}

/** Makes sure that a Parlor server is there, and asks for its games. */
async function reach(
  flags: { host: string; jsonPort: number },
): Promise<{ url: string; games: GameInfo[] }> {
  const url = serverUrl(flags.host, flags.jsonPort);
  if (!url) {
    throw new UserError(`--host takes a host name, an address or a URL, not "${flags.host}".`);
  }
  const robot = new Robot(url, { patient: true });
  try {
    return { url, games: (await (await robot.player()).request("games")).items };
  } finally {
    await robot.dismiss();
  }
}
