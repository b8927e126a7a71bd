import assert from "node:assert/strict";
import { mark } from "../support/moves.ts";
import { runParlor, scratchFolder, serveProcess } from "../support/live.ts";

const NIM = new URL("../games/toy_games.ts", import.meta.url);

function gameFile(folder: string, changes: string) {
  const path = `${folder}/game.ts`;
  const source = `import { nim } from "${NIM}";\nexport default { ...nim,\n${changes}\n};\n`;
  Deno.writeTextFileSync(path, source);
  return path;
}

Deno.test("a real server outlives a game's loop, promise and callback, and logs their lines", async () => {
  using folder = scratchFolder();
  const game = gameFile(
    folder.path,
    `apply(state: never, action: { take: number }, move: never) {
      if (action.take === 1) Promise.reject(new Error("forgotten"));
      if (action.take === 2) setTimeout(() => { throw new Error("late"); });
      if (action.take === 3) for (let count = 0;; count++) Math.sqrt(count);
      return nim.apply(state, action, move);
    }`,
  );
  await using server = await serveProcess(`${folder.path}/data`, ["--game", game]);
  const [a, b, c] = [await server.player("a"), await server.player("b"), await server.player("c")];
  await a.ok("create", { game: "nim", room: "den" });
  await b.ok("join", { room: "den" });
  await a.act({ take: 1 });
  await b.act({ take: 2 });
  await a.refused("internal_error", "act", { action: { take: 3 } });
  await c.ok("create", { game: "tictactoe" });
  await c.ok("bot");
  await c.act(mark(0, 0));
  await a.ok("look");
  const log = server.output.stderr;
  assert.match(log, /game nim has a fault in room den, at \S+game.ts:4: .*rejected: forgotten/);
  assert.match(log, /game nim has a fault, at \S+game.ts:5: .*threw: late/);
  assert.match(log, /game nim has a fault in room den, at \S+game.ts:6: apply ran for over 200 ms/);
});

Deno.test("keys of the wrong shape are refused at the start, by name", async () => {
  using folder = scratchFolder();
  const game = gameFile(folder.path, "text: { ...nim.text, keys: { w: { take: 1 } } }");
  const { code, stderr } = await runParlor(["serve", "--data", folder.path, "--game", game]);
  assert.equal(code, 1);
  assert.match(stderr, /text.keys must be a list of \{ key, action, label \}/);
});
