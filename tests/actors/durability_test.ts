import assert from "node:assert/strict";
import { StoreError } from "../../actors/store.ts";
import { BUILT_IN_GAMES } from "../../games/built_in.ts";
import { Catalog } from "../../games/engine/catalog.ts";
import type { Game } from "../../games/contract/game.ts";
import { tictactoe } from "../../games/tictactoe/game.ts";
import { ControlledStore } from "../support/controlled_store.ts";
import { mark, ONE_DOOR, winRound } from "../support/moves.ts";
import { MemoryStore } from "../support/memory_store.ts";
import { Core } from "../../server/node/core.ts";
import { TestParlor } from "../support/parlor.ts";
import { storedRooms } from "../support/stored_rooms.ts";

Deno.test("until its commit nobody hears of a move, nor gets a look or refusal that shows it", async () => {
  const store = new ControlledStore();
  await using parlor = await TestParlor.start({ store });
  const [a, b] = await parlor.match("tictactoe");
  const heard = () => [a.messages.length, b.messages.length];
  const before = heard();
  const release = store.hold();
  const move = a.send({ type: "act", action: mark(0, 0) });
  await parlor.clock.settle();
  const taken = b.send({ type: "act", action: mark(0, 0) });
  await parlor.clock.advance(1000);
  assert.deepEqual(heard(), before);
  release();
  assert.deepEqual([(await a.answer(move)).type, (await b.answer(taken)).code], [
    "ok",
    "illegal_action",
  ]);
});

Deno.test("when a commit fails, it and all after it are refused, and play goes on later", async () => {
  const store = new ControlledStore();
  await using parlor = await TestParlor.start({ store });
  const [a, b] = await parlor.match("tictactoe");
  await a.act(mark(0, 0));
  const { seq } = a.state;
  const release = store.hold();
  const first = b.send({ type: "act", action: mark(1, 1), n: 1 });
  await parlor.clock.settle();
  const second = a.send({ type: "act", action: mark(0, 1) });
  await parlor.clock.settle();
  store.mode = "full";
  release();
  for (const answer of [await b.answer(first), await a.answer(second)]) {
    assert.equal(answer.code, "storage_unavailable");
  }
  assert.deepEqual((await a.ok("look")).state.view.board, ["X..", "...", "..."]);
  assert.equal((await parlor.run(parlor.core.health())).storage, false);
  await (await parlor.player("c")).refused("storage_unavailable", "play", { game: "dara" });

  store.mode = "well";
  await parlor.clock.advance(1000);
  assert.equal((await parlor.run(parlor.core.health())).storage, true);
  assert.equal((await b.act(mark(2, 2), 1)).seq, seq + 1);
});

Deno.test("while commits fail a bomb waits, with backoff, and then explodes once", async () => {
  const store = new ControlledStore();
  await using parlor = await TestParlor.start({ store });
  const [a] = await parlor.match("bombman");
  await a.act({ type: "throw", dir: "down" });
  store.mode = "full";
  const before = store.commits;
  await parlor.clock.advance(60_000);
  assert.ok(a.state.view.bombs.length === 1 && store.commits - before < 30);
  store.mode = "well";
  await parlor.clock.advance(5000);
  const blasts = a.all("update").flatMap(({ events }) => events).filter(({ type }) =>
    type === "blast"
  );
  assert.equal(blasts.length, 1);
});

for (const [mode, answer, top] of [["lost", "ok", "X.."], ["vanished", "error", "..."]] as const) {
  Deno.test(`a commit that is ${mode} is answered from the journal`, async () => {
    const store = new ControlledStore();
    await using parlor = await TestParlor.start({ store });
    const [a] = await parlor.match("tictactoe");
    store.mode = mode;
    const id = a.send({ type: "act", action: mark(0, 0) });
    await parlor.clock.advance(1000);
    assert.deepEqual([(await a.answer(id)).type, a.state.view.board[0]], [answer, top]);
  });
}

for (const { id } of BUILT_IN_GAMES) {
  Deno.test(`${id} is back after a kill as it was, paused until its players are`, async () => {
    await using parlor = await TestParlor.start();
    const [a, b] = await parlor.match(id, id === "treasure" ? ONE_DOOR : {});
    const action = {
      tictactoe: mark(0, 0),
      dara: { type: "place", row: 2, col: 2 },
      treasure: { type: "enter" },
      battleship: { type: "fire", row: 1, col: 1 },
      bombman: { type: "throw", dir: "down" },
    }[id];
    await parlor.clock.advance(700);
    await a.act(action, 7);
    if (id === "treasure") await b.act({ type: "wait" });
    const { state } = await a.ok("look");

    await parlor.restart();
    await parlor.clock.advance(600_000);
    const a2 = await parlor.resume(a);
    assert.deepEqual([a2.resumed.seat, a2.resumed.n, a2.state.paused], [0, 7, true]);
    await parlor.clock.advance(29_000);
    await parlor.resume(b);
    assert.equal(a2.state.paused, false);
    assert.deepEqual((await a2.ok("look")).state, state);
    await a2.act(action, 7);
    assert.equal(a2.state.seq, state.seq);
  });
}

Deno.test("after a restart a visit keeps the time that it had left, and the line moves up", async () => {
  await using parlor = await TestParlor.start();
  const [a, b] = await parlor.match("treasure", ONE_DOOR);
  await a.act({ type: "enter" });
  await parlor.clock.advance(4000);
  await b.act({ type: "wait" });
  await parlor.restart();
  const a2 = await parlor.resume(a);
  await a2.refused("paused", "act", { action: { type: "exit" } });
  await parlor.resume(b);
  await parlor.clock.advance(5999);
  assert.equal(a2.state.view.rooms[0].visitor, 0);
  await parlor.clock.advance(1);
  assert.equal(a2.state.view.rooms[0].visitor, 1);
});

Deno.test("a pause ends 30 s after the first is back, and only then does the hold begin", async () => {
  await using parlor = await TestParlor.start();
  const [a] = await parlor.match("tictactoe");
  await parlor.restart();
  const a2 = await parlor.resume(a);
  await a2.act(mark(0, 0));
  await parlor.clock.advance(29_999);
  assert.equal(a2.state.paused, true);
  await parlor.clock.advance(120_000);
  assert.deepEqual([a2.state.paused, a2.state.status], [false, "playing"]);
  await parlor.clock.advance(1);
  assert.equal(a2.state.result.reason, "abandoned");
});

Deno.test("a waiting room is back, and a long match comes back from a snapshot", async () => {
  await using parlor = await TestParlor.start();
  const host = await parlor.player("host");
  await host.ok("create", { game: "dara", room: "w", options: { rules: "traditional" } });
  const [a, b] = await parlor.match("tictactoe", { rounds: 100 });
  for (let round = 0; round < 50; round++) {
    await winRound(...round % 2 ? [b, a] as const : [a, b] as const);
  }
  assert.ok((await storedRooms(parlor.store)).every(({ entries }) => entries.length < 100));
  await parlor.restart();
  assert.deepEqual((await parlor.resume(a)).state.view, a.state.view);
  assert.equal((await parlor.resume(host)).state.options.rules, "traditional");
});

Deno.test("a room whose rules are missing is suspended, and returns with them", async () => {
  await using parlor = await TestParlor.start();
  const [a] = await parlor.match("tictactoe");
  await a.act(mark(0, 0));
  const second = { ...tictactoe, version: 2 } as Game;
  await parlor.restart({ catalog: new Catalog([second]) });
  const stranded = await parlor.resume(a);
  assert.equal(stranded.resumed.room, undefined);
  await stranded.refused("room_exists", "create", { game: "tictactoe", room: "r" });
  await parlor.clock.advance(3_600_000);
  await parlor.restart({ catalog: new Catalog([{ ...second, earlier: [tictactoe] }]) });
  assert.equal((await parlor.resume(a)).state.view.board[0], "X..");
});

Deno.test("a clean stop tells the players, and is not a drop", async () => {
  await using parlor = await TestParlor.start();
  const [a] = await parlor.match("treasure", ONE_DOOR);
  const entering = a.send({ type: "act", action: { type: "enter" } });
  await parlor.run(parlor.core.stop());
  assert.deepEqual([(await a.answer(entering)).type, a.messages.at(-1).code], ["ok", "shutdown"]);
  await parlor.boot();
  assert.equal((await parlor.resume(a)).state.view.players[0].inside, true);
});

Deno.test("of many rooms, one that is asked for comes back first, and a damaged one costs no other", async () => {
  const store = new MemoryStore();
  await using parlor = await TestParlor.start({ store });
  const firsts = [];
  for (let room = 0; room < 51; room++) {
    firsts.push((await parlor.match("tictactoe", {}, 2, `r${room}x`))[0]);
  }
  const [damaged] = await store.openRooms();
  const openRoom = store.openRoom.bind(store);
  store.openRoom = (id) =>
    id === damaged.id ? Promise.reject(new StoreError("damaged")) : openRoom(id);
  const running = () => [...parlor.system.actors()].filter(({ kind }) => kind === "room").length;
  const { recoverRest } = Core.prototype;
  Core.prototype.recoverRest = () => {};
  await parlor.restart().finally(() => Core.prototype.recoverRest = recoverRest);
  assert.equal(running(), 0);

  assert.equal((await parlor.resume(firsts[50])).resumed.room, "r50x");
  assert.equal(running(), 1);
  parlor.core.recoverRest();
  await parlor.clock.settle();
  assert.equal(running(), 50);

  const { token } = firsts[0];
  const back = await parlor.resume({ token });
  assert.equal(back.resumed.room, undefined);
  assert.equal((await back.request({ type: "join", room: "r0x" })).code, "room_suspended");
  store.openRoom = openRoom;
  assert.equal((await parlor.resume({ token })).resumed.room, "r0x");
});
