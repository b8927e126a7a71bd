import assert from "node:assert/strict";
import { join } from "node:path";
import { loadGames } from "../../../server/node/load_games.ts";
import { UserError } from "../../../server/node/user_error.ts";
import { read } from "../../support/files.ts";
import {
  FREE_PORTS,
  ROOT,
  runParlor,
  scratchFolder,
  serveProcess,
  whenReady,
} from "../../support/live.ts";

/** Its board is left behind. */
const NIM = read("examples/nim.ts").replace(/board: .*/, "");

function write(folder: string, name: string, source: string) {
  Deno.writeTextFileSync(join(folder, name), source);
  return join(folder, name);
}

const BROKEN: [source: string, fault: RegExp][] = [
  ["export default { id: ", /SyntaxError[^]*:1:\d+$/],
  ['import "./gone.ts";', /not found.*gone\.ts/],
  ['import { gone } from "parlor"; gone();', /export named 'gone'/],
  ['\nthrow new Error("Too soon");', /Too soon \(line 2\)$/],
  ["export const rows = 6;", /does not export one game/],
  ["export default 5;", /must be an object, not 5/],
  [NIM.replace('"nim"', '"My Nim"'), /id must be a lower-case letter.*not "My Nim"/],
  [NIM.replace('"nim"', '"dara"'), /"dara" already means the game dara/],
  [NIM.replace('"nim"', '"tic_tac_toe"'), /already means the game tictactoe/],
  [
    NIM.replace(/ {2}view: .*/, "").replace(/moves: .*/, ""),
    /view is missing.*en\.moves is missing/,
  ],
  [NIM.replace("min: 2", "min: 3"), /seats must be .* min at most max/],
  [NIM.replace("  action,", "  action: {},"), /action must be a zod schema/],
  [NIM.replace(".default(15)", ""), /every option needs a default/],
  [NIM.replace("({ state: {", "({ stat: {"), /setup must return \{ state \}/],
  ...[["1n", "a BigInt"], ["new Set()", "a Set"], ["new Date(0)", "a Date"], ["1 / 0", "Infinity"]]
    .map(([value, kind]): [string, RegExp] => [
      NIM.replace("({ state: {", `({ state: { odd: ${value},`),
      new RegExp(`plain JSON data, but odd is ${kind}`),
    ]),
  [
    NIM.replace("view: (state) => state", "view: (s) => ({ ...s, seen: [new Set()] })"),
    /the view must be plain JSON data, but seen\.0 is a Set/,
  ],
  [NIM.replace("view: (state) => state", "view: (s) => s.a.b"), /cannot open: .*'b'.*line 26/],
  [
    NIM.replace("export default", "const game =") + "export default { ...game, earlier: [game] };",
    /earlier\.0 must have .* a version below 1/,
  ],
];

Deno.test("a broken module's error names the file and the fault", async () => {
  using folder = scratchFolder();
  const cases: [string, RegExp][] = [
    [join(folder.path, "absent.ts"), /no such file/],
    [folder.path, /not a file/],
    ...BROKEN.map(([source, fault], index): [string, RegExp] => [
      write(folder.path, `game_${index}.ts`, source),
      fault,
    ]),
  ];
  for (const [path, fault] of cases) {
    const error = await loadGames([path]).catch((error) => error);
    assert.ok(error instanceof UserError, `${fault} got ${error}`);
    assert.ok(error.message.startsWith(`Cannot load the game in ${path}: `), error.message);
    assert.match(error.message, fault);
  }
});

Deno.test("a named export will do, one file counts once, and two may not share an id", async () => {
  using folder = scratchFolder();
  const first = write(folder.path, "a #1.ts", NIM.replace("export default", "export const nim ="));
  assert.deepEqual((await loadGames([first, first])).map(({ id }) => id), ["nim"]);
  const second = write(folder.path, "b.ts", NIM);
  await assert.rejects(loadGames([first, second]), /b\.ts: .* the game in .*a #1\.ts/);
});

Deno.test("serve stops at a broken module, with no stack trace and no data folder", async () => {
  using folder = scratchFolder();
  write(folder.path, "game.ts", 'import { z } from "parlor"; z.int().parse("x");');
  const args = ["serve", ...FREE_PORTS, "--game", "game.ts"];
  const { code, stderr } = await runParlor(args, { cwd: folder.path });
  assert.equal(code, 1);
  assert.match(stderr, /^parlor: Cannot load the game in game\.ts: [^]*expected number/);
  assert.doesNotMatch(stderr, /^\s+at /m);
  assert.equal([...Deno.readDirSync(folder.path)].length, 1);
});

Deno.test("a game's path in Parlor's folder holds, whatever an outer task has left", async () => {
  using folder = scratchFolder();
  const options = { cwd: ROOT, env: { INIT_CWD: folder.path } };
  await using server = await serveProcess(folder.path, ["--game=examples/nim.ts"], options);
  await (await server.player("Ana")).ok("create", { game: "nim" });
});

Deno.test("deno task serve takes a game's path from where the user stands", async () => {
  using folder = scratchFolder();
  write(folder.path, "nim.ts", NIM);
  write(folder.path, "package.json", '{ "name": "their-own", "type": "commonjs" }');
  const flags = [...FREE_PORTS, "--log-format=json", `--data=${folder.path}/data`];
  const server = await whenReady(new Deno.Command(Deno.execPath(), {
    args: ["task", "--quiet", `--config=${ROOT}deno.json`, "serve", ...flags, "--game=./nim.ts"],
    cwd: folder.path,
    // The task that runs these tests has set it, and a task keeps what it inherits.
    env: { INIT_CWD: folder.path },
    stdout: "piped",
    stderr: "piped",
  }).spawn());
  try {
    await (await server.player("Ana")).ok("create", { game: "nim" });
  } finally {
    await server.kill("SIGTERM");
    await server.closeClients();
  }
});
