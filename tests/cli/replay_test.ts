import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { fileURLToPath } from "node:url";
import { run } from "../../cli/replay.ts";
import { BUILT_IN_GAMES } from "../../games/built_in.ts";
import { folderOfFormat1 } from "../server/store/format_1.ts";
import { scratchFolder } from "../server/store/records.ts";
import { spawnWriter } from "../server/store/spawn_writer.ts";
import { liveServer } from "../support/live.ts";
import { printed } from "./printed.ts";

const recorded = (name: string) =>
  fileURLToPath(new URL(`../recorded/matches/${name}.json`, import.meta.url));
const TEXT = Deno.readTextFileSync(recorded("tictactoe_v1"));

async function withFile(content: string | Uint8Array, ...args: string[]) {
  using folder = scratchFolder();
  const path = `${folder.path}/match.json`;
  Deno.writeFileSync(path, typeof content === "string" ? Buffer.from(content) : content);
  return await printed(run, ...args, path);
}

function edited(change: (file: ReturnType<typeof JSON.parse>) => unknown) {
  const file = JSON.parse(TEXT);
  change(file);
  return JSON.stringify(file);
}

Deno.test("a match is listed, shown, exported and verified while its folder is in use", async () => {
  using data = folderOfFormat1();
  await using writer = spawnWriter(data.path);
  await writer.reach(1);
  const replay = (...args: string[]) => printed(run, "--data", data.path, ...args);
  assert.match(await replay(), /^pastmatch .* tictactoe {2}ANN, BOB: \w+ won/);
  const end = await replay("pastmatch", "--step", "last");
  assert.match(end, /^Step 7 of 7, 0\.7 s: \w+ plays [^]*Result: \w+ won/);

  const path = `${data.path}/out.json`;
  await replay("pastmatch", "--export", path);
  assert.match(await replay("--verify", path), /^Verified: tictactoe, 7 inputs/);
  assert.equal(await replay(path, "--step", "7"), end);
  await assert.rejects(replay("pastmatch", "--export", path), /exists already/);
  await assert.rejects(replay("pastmatch", "--step", "8"), /from 0 to 7/);
  await assert.rejects(replay("livematch"), /no finished match livematch/);
  await assert.rejects(replay("--step", "1"), /Name a match/);
});

Deno.test("the end of a match is drawn in every game", async () => {
  for (const { id, version } of BUILT_IN_GAMES) {
    assert.match(await printed(run, recorded(`${id}_v${version}`), "--step", "last"), /\nResult: /);
  }
});

Deno.test("a file reads the same with a byte order mark, in UTF-16 and with CR LF", async () => {
  const expected = await withFile(TEXT, "--verify");
  const wide = (text: string) => Buffer.from(text, "utf16le");
  const marked = `\uFEFF${TEXT}`;
  const saved = [
    marked,
    wide(marked),
    wide(marked).swap16(),
    wide(TEXT),
    TEXT.replaceAll("\n", "\r\n"),
  ];
  for (const content of saved) assert.equal(await withFile(content, "--verify"), expected);
});

Deno.test("a file that is false or broken is refused with the cause", async () => {
  const cases: [string, RegExp][] = [
    [TEXT.slice(0, -30), /cut short/],
    ["[]", /not a Parlor replay/],
    [edited((file) => file.formatVersion = 2), /replay format 2/],
    [edited((file) => file.rulesVersion = 99), /version 99 of the rules/],
    [edited((file) => file.game = "go"), /"go", which this Parlor does not have/],
    [edited((file) => delete file.inputs[1].at), /inputs\[1\]\.at/],
    [edited((file) => file.setup.options.rounds = -1), /rounds/],
    [edited((file) => file.setup.wishes.pop()), /cannot start with 1/],
    [edited((file) => file.result.winners = [0, 1]), /but it claims/],
    [edited((file) => file.players.pop()), /its players/],
    [edited((file) => file.inputs.pop()), /has not ended/],
    [edited((file) => file.inputs.push(file.inputs[0])), /after the end/],
    [edited((file) => file.inputs[1].at = 0), /input 2 is earlier/],
    [edited((file) => file.inputs[0].seat = 5), /seat 5/],
    [edited((file) => file.inputs[0].action = { type: "win" }), /input 1 is not an action/],
    [edited((file) => file.inputs[1].action = file.inputs[0].action), /refuse input 2/],
    [edited((file) => file.inputs[0].type = "turnTimeout"), /had time left/],
    [edited((file) => file.inputs[0] = { type: "timer", key: "x", at: 0 }), /not due/],
  ];
  for (const [content, message] of cases) {
    await assert.rejects(withFile(content, "--verify"), { name: "UserError", message });
  }
});

Deno.test("a slow match verifies, whose turns last for days", async () => {
  const content = edited((file) => file.setup.options.turnMs = 3 * 86_400_000);
  assert.match(await withFile(content, "--verify"), /^Verified/);
});

Deno.test("a name in a file cannot drive the terminal", async () => {
  const content = edited((file) => file.players[0].name = "\x1b[2JEve\x07");
  const shown = await withFile(content, "--step", "last");
  assert.ok(shown.includes("Eve") && !shown.includes("\x1b[2J") && !shown.includes("\x07"));
});

Deno.test("a winner with an empty name is not taken for a draw", async () => {
  const content = edited((file) => file.players[0].name = "");
  assert.match(await withFile(content, "--verify"), / won /);
});

Deno.test("a match and its file are refused under edited rules, though the result is the same", async () => {
  using folder = scratchFolder();
  const [rules, edit, file] = ["nim.ts", "edit.ts", "out.json"].map((name) =>
    `${folder.path}/${name}`
  );
  const nim = `import nim from "${new URL("../../examples/nim.ts", import.meta.url)}";`;
  Deno.writeTextFileSync(rules, `${nim} export default nim;`);
  Deno.writeTextFileSync(
    edit,
    `${nim} export default { ...nim, setup: (given) => ({ state: { ...nim.setup(given).state, more: 1 } }) };`,
  );
  await using server = await liveServer({ game: [rules], data: `${folder.path}/data` });
  const [ana, bo] = [await server.player("Ana"), await server.player("Bo")];
  await ana.ok("create", { game: "nim", room: "den" });
  await bo.ok("join", { room: "den" });
  await bo.ok("resign");
  const replay = (game: string, ...args: string[]) =>
    printed(run, "--data", server.data, "--game", game, ...args);
  await replay(rules, bo.state.match, "--export", file);
  assert.match(await replay(rules, "--verify", file), /^Verified/);
  const refusal = { name: "UserError", message: /no longer plays as it did/ };
  await assert.rejects(replay(edit, "--verify", file), refusal);
  await assert.rejects(replay(edit, bo.state.match, "--step", "last"), refusal);
});
