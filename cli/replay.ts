/** `parlor replay`: list, show, export and verify finished matches. */
import { existsSync } from "node:fs";
import { z } from "zod";
import { BUILT_IN_GAMES } from "../games/built_in.ts";
import { paintAnsi, paintPlain } from "../games/contract/text.ts";
import { Catalog } from "../games/engine/catalog.ts";
import { ChangedRulesError } from "../games/engine/seal.ts";
import { plainText } from "../protocol/names.ts";
import { CONFIG_FLAGS } from "../server/node/config.ts";
import { loadGames } from "../server/node/load_games.ts";
import { UserError } from "../server/node/user_error.ts";
import {
  formatReplayFile,
  readReplayFile,
  type ReplayFile,
  replayFileOf,
} from "../server/replay/file.ts";
import { describeResult, stepDrawer } from "../server/replay/screen.ts";
import { verifyReplay } from "../server/replay/verify.ts";
import { historyStore } from "../server/store/history.ts";
import { readFolder } from "../server/store/sqlite/folder.ts";
import { readMatch } from "../server/store/sqlite/history.ts";
import { command } from "./flags.ts";
import { browse } from "./replay_keys.ts";
import { PATH_SETTINGS, userFile, userPath } from "./user_path.ts";

const fileName = z.string().min(1, "a file's name").optional();
const USAGE = {
  synopsis: "parlor replay [flags] [match or file]",
  about: `With no match, lists the latest finished ones. With a match or an exported file, steps
through it, or prints every step when piped. The server may be running.`,
  flags: {
    data: CONFIG_FLAGS.data,
    game: CONFIG_FLAGS.game.describe("A game module that the match needs"),
    limit: z.coerce.number("a number").int("a whole number").min(1, "1 or more")
      .max(100_000, "at most 100000").default(20).describe("How many matches to list"),
    step: z.string().optional().describe("Print one step: 0 is the opening, and last the end"),
    export: fileName.describe("Save the match as this JSON file"),
    verify: fileName.describe("Check this file against the rules"),
  },
  maxArguments: 1,
  fromEnvironment: ["data", "game"],
  paths: { ...PATH_SETTINGS, export: userPath, verify: userFile },
};

export const run = command(USAGE, async ({ flags, positionals: [named] }) => {
  const { data, limit, step, verify, export: target } = flags;
  const modes = [step, verify, target].filter((flag) => flag !== undefined).length;
  if (modes > 1 || (verify && named)) {
    throw new UserError(
      "Give one match or file, and at most one of --step, --export and --verify.",
    );
  }
  if (modes > 0 && !verify && !named) {
    throw new UserError("Name a match. parlor replay lists them.");
  }
  const added = await loadGames(flags.game);
  const catalog = new Catalog([...BUILT_IN_GAMES, ...added]);

  try {
    if (verify) check(catalog, verify);
    else if (!named) await list(catalog, data, limit);
    else if (target) save(await find(named, data), target);
    else await show(catalog, await find(named, data), step);
  } catch (error) {
    if (!(error instanceof ChangedRulesError)) throw error;
    throw new UserError(`The match cannot be played again, since ${error.message}.`);
  }
});

async function list(catalog: Catalog, folder: string, limit: number): Promise<void> {
  const { items, next } = await readFolder(
    folder,
    (db) =>
      historyStore((select, values) => Promise.resolve(db.rows(select, values))).matches({ limit }),
  );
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

async function find(named: string, folder: string): Promise<ReplayFile> {
  const path = userFile(named);
  if (/[./\\]/.test(named) || existsSync(path)) return readReplayFile(path);
  const match = await readFolder(folder, (db) => readMatch(db, named));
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
  const last = file.inputs.length;
  const onTerminal = Deno.stdout.isTerminal();
  const draw = stepDrawer(game, file, onTerminal && !Deno.noColor ? paintAnsi : paintPlain);

  if (step !== undefined) return console.log(draw(stepNumber(step, last)).join("\n"));
  if (onTerminal && Deno.stdin.isTerminal()) return await browse(last, draw);
  for (let step = 0; step <= last; step++) console.log(`${draw(step).join("\n")}\n`);
}

function stepNumber(typed: string, last: number): number {
  if (typed === "last") return last;
  if (/^\d+$/.test(typed) && Number(typed) <= last) return Number(typed);
  throw new UserError(`--step takes a number from 0 to ${last}, or "last".`);
}
