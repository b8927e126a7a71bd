/** `parlor new`: a game to start from. */
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { BUILT_IN_GAMES } from "../games/built_in.ts";
import { Catalog } from "../games/engine/catalog.ts";
import { gameId } from "../server/node/game_shape.ts";
import { UserError } from "../server/node/user_error.ts";
import { parseFlags } from "./flags.ts";
import { PARLOR_FOLDER, userPath } from "./user_path.ts";

const USAGE = {
  synopsis: "parlor new <name>",
  about: "Writes <name>.ts, a small game that works, and <name>_test.ts into this folder.",
  flags: {},
  maxArguments: 1,
};

/** The example that is copied, under the new game's id and title. */
const MODEL = { id: "nim", title: "Nim" };
const ENDINGS = [".ts", "_test.ts"];

export async function run(args: string[]): Promise<number> {
  const parsed = parseFlags(args, USAGE);
  if (!parsed) return 0;
  const id = idFor(parsed.positionals[0]);
  const title = id.replace(/_+/g, " ").trim().replace(/\b[a-z]/g, (first) => first.toUpperCase());

  const [game, test] = ENDINGS.map((ending) => id + ending);
  const existing = [game, test].find((file) =>
    lstatSync(userPath(file), { throwIfNoEntry: false })
  );
  if (existing) throw new UserError(`${existing} exists already. Choose another name.`);
  for (const ending of ENDINGS) {
    const model = await Deno.readTextFile(join(PARLOR_FOLDER, "examples", MODEL.id + ending));
    const text = model.replace(/\bnim\b/gi, (word) => word === MODEL.title ? title : id);
    await Deno.writeTextFile(userPath(id + ending), text, { createNew: true }).catch((error) => {
      throw new UserError(`Cannot write ${id + ending}: ${error.message}`);
    });
  }
  console.log([
    `Wrote ${game} and ${test}.`,
    "",
    `  Test it   parlor test ${test}`,
    `  Host it   parlor serve --game ./${game}`,
    `  Play it   telnet localhost 2323, then: play ${id}`,
  ].join("\n"));
  return 0;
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
