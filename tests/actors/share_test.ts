import assert from "node:assert/strict";
import type { JsonClient } from "../support/json_client.ts";
import { mark } from "../support/moves.ts";
import { TestParlor } from "../support/parlor.ts";

const password = "correct horse";
const notices = (client: JsonClient) => client.all("notice").map(({ code }) => code);

async function beside(parlor: TestParlor, type: string, fields: object) {
  const client = parlor.connect();
  await client.ok(type, { ...fields, share: true });
  return client;
}

Deno.test("two connections share a seat, which drops only when both have gone", async () => {
  await using parlor = await TestParlor.start();
  const [a, b] = await parlor.match("tictactoe");
  const tab = await beside(parlor, "resume", { token: a.token });
  await tab.act(mark(0, 0));
  await b.act(mark(1, 1));
  await a.act(mark(0, 1));
  assert.deepEqual([tab.state.view, notices(a)], [a.state.view, []]);
  assert.equal((await b.ok("who")).items.length, 2);
  await a.close();
  assert.equal(b.state.players[0].connected, true);
  await tab.close();
  assert.equal(b.state.players[0].connected, false);
});

Deno.test("a seat that one connection leaves is gone for the other, which is told", async () => {
  await using parlor = await TestParlor.start();
  const [a] = await parlor.match("tictactoe");
  const tab = await beside(parlor, "resume", { token: a.token });
  await tab.ok("leave");
  assert.deepEqual([notices(a), a.state.result.reason], [["room_closed"], "resigned"]);
  await a.refused("not_in_room", "look");
});

Deno.test("a shared login has a token of its own, and one without share ends them all", async () => {
  await using parlor = await TestParlor.start();
  const laptop = await parlor.player("ana");
  await laptop.ok("register", { password });
  const phone = await beside(parlor, "login", { name: "ana", password });
  const tablet = await beside(parlor, "login", { name: "ana", password });
  await tablet.ok("quit");
  await parlor.connect().refused("bad_credentials", "resume", { token: tablet.token, share: true });
  const tab = await beside(parlor, "resume", { token: laptop.token });
  await parlor.connect().ok("login", { name: "ana", password });
  for (const client of [laptop, phone, tab]) {
    assert.deepEqual([notices(client), client.closed], [["replaced"], true]);
    await parlor.connect().refused("bad_credentials", "resume", { token: client.token });
  }
});

Deno.test("a player has at most 20 connections", async () => {
  await using parlor = await TestParlor.start();
  const { token } = await parlor.player("ana");
  for (let count = 1; count < 20; count++) await beside(parlor, "resume", { token });
  const { message } = await parlor.connect().refused("limit_reached", "resume", {
    token,
    share: true,
  });
  assert.match(message, /20 connections/);
});
