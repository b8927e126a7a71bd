/** `parlor dev`: a workbench and a server for one game, both renewed at each save. */
import { existsSync, mkdtempDisposableSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { getLogger } from "@logtape/logtape";
import { z } from "zod";
import type { Game } from "../games/contract/game.ts";
import { LatestOnly } from "../server/dev/latest_only.ts";
import { openWorkbench } from "../server/dev/mod.ts";
import { type Config, numberFlag } from "../server/node/config.ts";
import { startLogging } from "../server/node/log.ts";
import { type Server, startServer } from "../server/node/start.ts";
import { UserError } from "../server/node/user_error.ts";
import { command } from "./flags.ts";
import { SERVE_FLAGS } from "./serve_flags.ts";
import { stopSignal } from "./stop_signal.ts";
import { PATH_SETTINGS, userFile, userPath } from "./user_path.ts";

const log = getLogger(["parlor", "dev"]);

const USAGE = {
  synopsis: "parlor dev [flags] [file]",
  about: "Serves a game and a workbench for it, and reloads both at each save.\n" +
    "Without a file, it takes the one game in this folder.",
  maxArguments: 1,
  paths: PATH_SETTINGS,
  flags: {
    devPort: numberFlag(0, 65_535).default(8002).describe("The workbench, for this machine only"),
    inspect: z.boolean().default(false).describe("Let a debugger in, on port 9229"),
    ...SERVE_FLAGS,
    data: z.string().optional().describe("The data folder; without it, nothing is kept"),
  },
};

/** A breakpoint must not be taken for an endless loop. */
const DEBUGGING_MS = 600_000;

export const run = command(USAGE, async ({ flags, positionals }) => {
  const { devPort, inspect, logFormat, logLevel, data, ...settings } = flags;
  const path = resolve(gameFile(positionals[0]));
  startLogging({ format: logFormat, level: logLevel });
  if (inspect) (await import("node:inspector")).open();
  const stopped = stopSignal();

  await using opened = new AsyncDisposableStack();
  const folder = data ?? opened.use(mkdtempDisposableSync(join(tmpdir(), "parlor-dev-"))).path;
  let config: Partial<Config> = { ...settings, data: folder };
  let games: Game[] = [];
  let server = null as Server | null;
  let failure: unknown;
  // Rooms outlast a restart, and clients come back by themselves.
  const restart = new LatestOnly(async () => {
    try {
      const first = server === null;
      await server?.stop();
      server = await startServer({ ...config, games });
      config = { ...config, ...samePorts(server) };
      if (!first) log.info("Reloaded {id}", { id: games[0].id });
    } catch (error) {
      failure = error;
      if (server) log.error("The server did not start again: {error}", { error });
    }
  });
  opened.defer(() => restart.idle.then(() => server?.stop()));
  const { url } = opened.use(
    await openWorkbench({
      maxCallMs: inspect ? DEBUGGING_MS : undefined,
      path,
      port: devPort,
      onGame(game) {
        games = [game];
        if (server) restart.run();
      },
    }),
  );
  await restart.run();
  if (!server) throw failure;

  const { ports } = server;
  if (logFormat === "json") {
    console.log(JSON.stringify({ message: "ready", ports, workbench: url }));
  } else {
    console.log([
      `Parlor is following ${path}.`,
      "",
      `  Workbench  ${url}`,
      ...ports.web ? [`  Browser    http://${config.host}:${ports.web}/`] : [],
      ...ports.text ? [`  Terminal   telnet ${config.host} ${ports.text}`] : [],
      ...ports.json ? [`  Programs   JSON lines on ${config.host}:${ports.json}`] : [],
    ].join("\n"));
  }
  await stopped;
});

/** The ports in use, as settings, so that a restart keeps those that the system chose. */
function samePorts({ ports }: Server): Partial<Config> {
  const { text = "off", json = "off", web = "off", admin = "off" } = ports;
  return { port: text, jsonPort: json, webPort: web, adminPort: admin };
}

function gameFile(typed: string | undefined): string {
  if (typed !== undefined) {
    if (existsSync(userFile(typed))) return userFile(typed);
    throw new UserError(`There is no file ${typed}.`);
  }
  const folder = userPath(".");
  const games = readdirSync(folder, { withFileTypes: true })
    // `parlor new` gives a larger game a folder of its own.
    .map((entry) => entry.isDirectory() ? `${entry.name}/game.ts` : entry.name)
    .filter((name) => /(?<!_test)\.m?[jt]s$/.test(name) && existsSync(join(folder, name)))
    .filter((name) => /\bdefineGame[(<]/.test(readFileSync(join(folder, name), "utf8")));
  if (games.length === 1) return join(folder, games[0]);
  throw new UserError(
    games.length === 0
      ? "There is no game in this folder. Name its file, or begin one with parlor new <name>."
      : `Name one of the games in this folder: ${games.sort().join(", ")}.`,
  );
}
