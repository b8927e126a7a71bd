import assert from "node:assert/strict";
import { join } from "node:path";
import { loadGames } from "../../server/node/load_games.ts";
import { ROOT, runParlor, scratchFolder } from "../support/live.ts";

Deno.test("new writes a game that loads, and test says whether its tests pass", async () => {
  using folder = scratchFolder();
  const cwd = folder.path;
  const task = async (...args: string[]) => {
    const { code, stdout } = await new Deno.Command(Deno.execPath(), {
      args: ["task", "--quiet", `--config=${ROOT}deno.json`, "parlor", ...args],
      cwd,
      env: { INIT_CWD: cwd, NO_COLOR: "1" },
    }).output();
    return `${code} ${new TextDecoder().decode(stdout)}`;
  };
  assert.match(await task("new", "Last-Stone"), /^0 Wrote last_stone\.ts and last_stone_test\.ts/);
  const file = join(cwd, "last_stone.ts");
  const [{ id, strings }] = await loadGames([file]);
  assert.deepEqual([id, strings.en.name], ["last_stone", "Last Stone"]);
  assert.match(await task("test"), /^0 [^]*17 passed \| 0 failed/);

  Deno.writeTextFileSync(file, Deno.readTextFileSync(file).replace("[1 - state.turn]", "[7]"));
  assert.match(await task("test", "last_stone_test.ts"), /^1 [^]*are not all seats/);
});

Deno.test("new overwrites nothing, and refuses a name that could not be hosted", async () => {
  using folder = scratchFolder();
  Deno.writeTextFileSync(join(folder.path, "go_test.ts"), "mine");
  const cases: [string[], RegExp][] = [
    [["go"], /go_test\.ts exists already/],
    [["../up"], /lower-case letter/],
    [["dara"], /already means the game dara/],
    [["my_test"], /for a test/],
    [[], /Name the game/],
  ];
  for (const [args, fault] of cases) {
    const { code, stderr } = await runParlor(["new", ...args], { cwd: folder.path });
    assert.equal(code, 1);
    assert.match(stderr, fault);
  }
  assert.deepEqual([...Deno.readDirSync(folder.path)].map(({ name }) => name), ["go_test.ts"]);
  assert.equal(Deno.readTextFileSync(join(folder.path, "go_test.ts")), "mine");
});
