/** `parlor new`: a game to start from. */
import { lstatSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { BUILT_IN_GAMES } from "../games/built_in.ts";
import { Catalog } from "../games/engine/catalog.ts";
import { gameId } from "../server/node/game_shape.ts";
import { UserError } from "../server/node/user_error.ts";
import { command } from "./flags.ts";
import { projectFiles } from "./project_files.ts";
import { PARLOR_FOLDER, userPath } from "./user_path.ts";

const USAGE = {
  synopsis: "parlor new <name>",
  about: "Writes a small game that works into this folder: its rules, a test and a board.",
  flags: {},
  maxArguments: 1,
};

/** The example that is copied, under the new game's id and title. */
const MODEL = { id: "nim", title: "Nim" };
const ENDINGS = [".ts", "_test.ts", "_board.tsx", "_board.css"];

export const run = command(USAGE, async ({ positionals }) => {
  const id = idFor(positionals[0]);
  const title = id.replace(/_+/g, " ").trim().replace(/\b[a-z]/g, (first) => first.toUpperCase());

  const files = ENDINGS.map((ending) => id + ending);
  const existing = files.find(exists);
  if (existing) throw new UserError(`${existing} exists already. Choose another name.`);
  for (const ending of ENDINGS) {
    const model = await Deno.readTextFile(join(PARLOR_FOLDER, "examples", MODEL.id + ending));
    await write(
      id + ending,
      model.replace(/\bnim(?![a-z])/gi, (word) => word === MODEL.title ? title : id),
    );
  }
  const hadSettings = ["deno.json", "deno.jsonc"].some(exists);
  for (const [file, text] of Object.entries(projectFiles(resolve(userPath("."))))) {
    if (!hadSettings && !exists(file)) await write(file, text);
  }
  const [game, test, board] = files;
  console.log([
    `Wrote ${game} and ${test}, with a board in ${board}.`,
    ...hadSettings
      ? ["This folder has its own deno.json. What an editor needs there is in docs/authoring.md."]
      : [],
    "",
    `  Work on it   parlor dev ${game}`,
    `  Test it      parlor test ${test}`,
    `  Host it      parlor serve --game ./${game}`,
  ].join("\n"));
});

function exists(file: string): boolean {
  return lstatSync(userPath(file), { throwIfNoEntry: false }) !== undefined;
}

async function write(file: string, text: string): Promise<void> {
  try {
    await Deno.mkdir(dirname(userPath(file)), { recursive: true });
    await Deno.writeTextFile(userPath(file), text, { createNew: true });
  } catch (error) {
    throw new UserError(`Cannot write ${file}: ${(error as Error).message}`);
  }
}

function idFor(name: string | undefined): string {
  if (name === undefined) throw new UserError(`Name the game. Usage: ${USAGE.synopsis}`);
  const { data: id, error } = gameId.safeParse(name.toLowerCase().replace(/[ -]/g, "_"));
  if (error) throw new UserError(`A game's name is ${error.issues[0].message}, not "${name}".`);
  if (/(^|_)test$/.test(id)) {
    throw new UserError(`Deno would take ${id}.ts for a test. Choose another name.`);
  }
  const rival = new Catalog(BUILT_IN_GAMES).find(id);
  if (rival) {
    throw new UserError(`"${id}" already means the game ${rival.id}. Choose another name.`);
  }
  return id;
}
