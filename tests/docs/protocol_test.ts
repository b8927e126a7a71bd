import assert from "node:assert/strict";
import { en } from "../../protocol/strings/en.ts";
import { filesIn, read } from "../support/files.ts";
import { TestParlor } from "../support/parlor.ts";

const MANUAL = read("docs/protocol.md");

/** The codes in the first column of a section's table. */
function documented(heading: string) {
  const section = MANUAL.split(/^## /m).find((text) => text.startsWith(`${heading}\n`))!;
  return Array.from(section.matchAll(/^\| `(\w+)`/gm), ([, code]) => code).sort();
}

Deno.test("the manual lists exactly the error codes that the source can send", () => {
  const refusals = ["games", "protocol", "actors", "server"]
    .flatMap((layer) => filesIn(layer, /\.ts$/))
    .flatMap((path) => [...read(path).matchAll(/(?:\brefuse\(\s*|\brefused: )"(\w+)"/g)])
    .map(([, code]) => code);
  // A code that is passed about in a variable has its message at the top of the core's strings.
  const keys = Object.keys(en);
  const worded = keys.slice(0, keys.indexOf("not_json"));
  assert.deepEqual(documented("Errors"), [...new Set([...refusals, ...worded])].sort());
});

Deno.test("the manual lists exactly the notices", () => {
  const codes = Object.keys(en).flatMap((key) => /^notice\.(\w+)$/.exec(key)?.[1] ?? []);
  assert.deepEqual(documented("Notices"), codes.sort());
});

Deno.test("the manual's first example plays a move against a bot", async () => {
  await using parlor = await TestParlor.start();
  const client = parlor.connect();
  client.write(/```text\n([^`]+)```/.exec(MANUAL)![1]);
  await client.answer(4);
  assert.deepEqual(client.all("ok").map(({ id }) => id), [1, 2, 3, 4]);
  assert.equal(client.state.view.board[1], ".X.");
});

Deno.test("a wish for a taken seat, and a wrong id, are refused with their cause", async () => {
  await using parlor = await TestParlor.start();
  const [ana, bo] = [await parlor.player("Ana"), await parlor.player("Bo")];
  await ana.ok("create", { game: "tictactoe", room: "den" });
  const { message } = await bo.refused("room_full", "join", { room: "den", wish: { seat: 0 } });
  assert.match(message, /^Seat 0 in den/);
  assert.equal((await bo.ok("join", { room: "den" })).seat, 1);
  bo.write('{"type":"ping","id":true}\n');
  await bo.ok("ping");
  assert.equal(
    bo.all("error").at(-1).message,
    "The field id is wrong: expected a number or a string.",
  );
});
