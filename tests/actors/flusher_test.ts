/** A busy server lets a mover's confirmation wait, and no other output. */
import assert from "node:assert/strict";
import { mark } from "../support/moves.ts";
import { TestParlor } from "../support/parlor.ts";

/** Seat 0 of each room has moved, and the turn in which seat 1 heard of it is just over. */
async function movedIn(parlor: TestParlor, count: number) {
  const rooms = [];
  for (let at = 0; at < count; at++) rooms.push(await parlor.match("tictactoe", {}, 2, `r${at}x`));
  const { seq } = rooms[0][0].state;
  const ids = rooms.map(([mover]) => mover.send({ type: "act", action: mark(0, 0) }));
  while (rooms.at(-1)![1].state.seq === seq) await parlor.clock.turn();
  const confirmed = () =>
    rooms.filter(([mover], at) => mover.messages.some(({ id }) => id === ids[at])).length;
  return { rooms, confirmed, seq };
}

Deno.test("a few moves are confirmed in the turn in which the opponents hear of them", async () => {
  await using parlor = await TestParlor.start();
  assert.equal((await movedIn(parlor, 15)).confirmed(), 15);
});

Deno.test("of many, each is confirmed with the opponent's answer, or once the server is idle", async () => {
  await using parlor = await TestParlor.start();
  const { rooms: [[mover, opponent]], confirmed, seq } = await movedIn(parlor, 16);
  assert.equal(confirmed(), 0);
  opponent.send({ type: "act", action: mark(1, 1) });
  for (let turns = 0; confirmed() === 0 && turns < 9; turns++) await parlor.clock.turn();
  assert.equal(confirmed(), 1);
  const last = mover.messages.slice(-3).map((message) => [message.type, message.seq]);
  assert.deepEqual(last, [["update", seq + 1], ["ok", seq + 1], ["update", seq + 2]]);
  await parlor.clock.settle();
  assert.equal(confirmed(), 16);
});

Deno.test("on a server that stays busy, a confirmation waits 20 ms", async () => {
  await using parlor = await TestParlor.start();
  const other = await parlor.player("other");
  const { confirmed } = await movedIn(parlor, 16);
  let waitedMs = 0;
  for (; confirmed() === 0 && waitedMs < 100; waitedMs++) {
    other.send({ type: "ping" });
    parlor.clock.jump(1);
    await parlor.clock.turn();
  }
  assert.deepEqual([waitedMs, confirmed()], [20, 16]);
});
