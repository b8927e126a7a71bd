/** `parlor replay`: list, show, export and verify finished matches. */
import { existsSync } from "node:fs";
import { BUILT_IN_GAMES } from "../games/built_in.ts";
import { Catalog } from "../games/catalog.ts";
import { Replay } from "../games/replay.ts";
import { paintAnsi, paintPlain } from "../games/text.ts";
import { plainText } from "../protocol/names.ts";
import { formatReplayFile, readReplayFile, type ReplayFile } from "../server/replay/file.ts";
import { replayFileOf } from "../server/replay/file.ts";
import { describeResult, drawStep, readerOf } from "../server/replay/screen.ts";
import { verifyReplay } from "../server/replay/verify.ts";
import { readFolder } from "../server/store/sqlite/folder.ts";
import { listMatches, readMatch } from "../server/store/sqlite/history.ts";
import { UserError } from "../server/user_error.ts";
import { DATA_FLAGS, dataFolder, parseCommand } from "./data_flags.ts";
import { browse } from "./replay_keys.ts";

const HELP = `Usage: parlor replay                         list the latest finished matches
       parlor replay <match or file>         step through one; when piped, print every step
       parlor replay <match> --export FILE   save one as a JSON file
       parlor replay --verify FILE           check such a file against the rules

  --data DIR      the server's data folder (default: PARLOR_DATA, or ./data); it may be running
  --step N        print one step: 0 is the opening, and "last" the end
  --limit N       how many matches to list (default: 20)
  --game MODULE   a game module to add; may repeat`;

const FLAGS = {
  ...DATA_FLAGS,
  step: { type: "string" },
  limit: { type: "string", default: "20" },
  export: { type: "string" },
  verify: { type: "string" },
  game: { type: "string", multiple: true },
} as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseCommand("replay", {
    args,
    options: FLAGS,
    allowPositionals: true,
  });
  if (values.help) {
    console.log(HELP);
    return 0;
  }
  const { step, verify, export: target } = values;
  const [named] = positionals;
  const modes = [step, verify, target].filter((flag) => flag !== undefined).length;
  if (positionals.length > (verify === undefined ? 1 : 0) || modes > 1) {
    throw new UserError("Give one match, and at most one of --step, --export and --verify.");
  }
  const catalog = new Catalog(BUILT_IN_GAMES);

  if (verify !== undefined) check(catalog, verify);
  else if (named === undefined && modes > 0) {
    throw new UserError("Name a match. parlor replay lists them.");
  } else if (named === undefined) list(catalog, dataFolder(values.data), values.limit);
  else if (target !== undefined) save(find(named, values.data), target);
  else await show(catalog, find(named, values.data), step);
  return 0;
}

function list(catalog: Catalog, folder: string, count: string): void {
  if (!/^[1-9]\d{0,5}$/.test(count)) {
    throw new UserError("--limit takes a number from 1 to 999999.");
  }
  const { items, next } = readFolder(folder, (db) => listMatches(db, { limit: Number(count) }));
  if (items.length === 0) console.log(`No match has finished in ${folder} yet.`);
  const width = items.reduce((widest, { game }) => Math.max(widest, game.length), 0);
  for (const { id, game, members, result, endedAt } of items) {
    const names = members.map(({ name }) => name);
    const ended = new Date(endedAt).toISOString().slice(0, 16);
    const who = names.length > 4 ? `${names.length} players` : names.join(", ");
    const outcome = describeResult(result, names, catalog.find(game));
    console.log(plainText(`${id}  ${ended}Z  ${game.padEnd(width)}  ${who}: ${outcome}`));
  }
  if (next) console.log("There are older ones: raise --limit to see them.");
}

function find(named: string, dataFlag: string | undefined): ReplayFile {
  if (/[./\\]/.test(named) || existsSync(named)) return readReplayFile(named);
  const folder = dataFolder(dataFlag);
  const match = readFolder(folder, (db) => readMatch(db, named));
  if (match) return replayFileOf(match);
  throw new UserError(
    `There is no finished match ${named} in ${folder}. parlor replay lists them.`,
  );
}

function save(file: ReplayFile, path: string): void {
  try {
    Deno.writeTextFileSync(path, formatReplayFile(file), { createNew: true });
  } catch (error) {
    throw new UserError(
      error instanceof Deno.errors.AlreadyExists
        ? `${path} exists already. Choose another name, or delete it first.`
        : `Cannot write ${path}: ${(error as Error).message}`,
    );
  }
  console.log(`Wrote ${path}.`);
}

function check(catalog: Catalog, path: string): void {
  const file = readReplayFile(path);
  const { game } = verifyReplay(catalog, file);
  const outcome = describeResult(file.result, file.players.map(({ name }) => name), game);
  console.log(`Verified: ${game.id}, ${file.inputs.length} inputs, ${outcome}.`);
}

async function show(catalog: Catalog, file: ReplayFile, step: string | undefined): Promise<void> {
  // The rules trust their inputs, so nothing is drawn from a file that has not been checked.
  const { game } = verifyReplay(catalog, file);
  const replay = new Replay(game, file);
  const onTerminal = Deno.stdout.isTerminal();
  const reader = readerOf(game, file, onTerminal && !Deno.noColor ? paintAnsi : paintPlain);
  const draw = (step: number): string[] => drawStep({ game, file, replay, reader }, step);

  if (step !== undefined) return console.log(draw(stepNumber(step, replay.steps)).join("\n"));
  if (onTerminal && Deno.stdin.isTerminal()) return await browse(replay.steps, draw);
  for (let step = 0; step <= replay.steps; step++) console.log(`${draw(step).join("\n")}\n`);
}

function stepNumber(typed: string, last: number): number {
  if (typed === "last") return last;
  if (/^\d+$/.test(typed) && Number(typed) <= last) return Number(typed);
  throw new UserError(`--step takes a number from 0 to ${last}, or "last".`);
}
