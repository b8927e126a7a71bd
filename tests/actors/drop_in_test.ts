import assert from "node:assert/strict";
import { roomAddress } from "../../actors/room/messages.ts";
import { LEAVERS_KEPT, WINDOW_ENTRIES } from "../../actors/room/stored/drop_in.ts";
import { call } from "../../actors/runtime/call.ts";
import type { TakeInputs } from "../../actors/store.ts";
import { restoreRoom } from "../../actors/room/recovery.ts";
import { createTournament } from "../../actors/tournament/ask.ts";
import { Catalog } from "../../games/engine/catalog.ts";
import { formatReplayFile, readReplayFile, replayFileOf } from "../../server/replay/file.ts";
import { verifyReplay } from "../../server/replay/verify.ts";
import { commons } from "../support/commons_game.ts";
import type { JsonClient } from "../support/json_client.ts";
import { scratchFolder } from "../support/live.ts";
import type { MemoryStore } from "../support/memory_store.ts";
import { TestParlor } from "../support/parlor.ts";

const DAY_MS = 86_400_000;
const start = () => TestParlor.start({ games: [commons()], holdMs: 5000 });

async function dropIn(parlor: TestParlor, name: string) {
  const client = await parlor.player(name);
  return Object.assign(client, { at: await client.ok("play", { game: "commons" }) });
}

async function add(parlor: TestParlor, client: JsonClient, add: number, n?: number) {
  const id = client.send({ type: "act", action: { add }, n });
  await parlor.clock.advance(250);
  assert.equal((await client.answer(id)).type, "ok");
}

Deno.test("play fills a running room before it opens another, and a seat that is given up is free", async () => {
  await using parlor = await start();
  const ana = await dropIn(parlor, "Ana");
  assert.partialDeepStrictEqual(ana.state, { status: "playing", rated: false });
  const [bob, cy, di] = [
    await dropIn(parlor, "Bob"),
    await dropIn(parlor, "Cy"),
    await dropIn(parlor, "Di"),
  ];
  const { room } = ana.at;
  assert.deepEqual([bob, cy, di].map(({ at }) => at.room === room && at.seat), [1, 2, false]);
  await di.ok("leave");
  await di.refused("room_full", "join", { room });
  await add(parlor, bob, 2);
  await bob.ok("leave");
  assert.equal((await di.ok("join", { room })).seat, 1);
  assert.equal(di.state.view.purse, 0);
  assert.deepEqual(ana.state.players.map(({ name }: JsonClient) => name), ["Ana", "Di", "Cy"]);
  await cy.ok("resign");
  assert.equal(cy.state.seat, null);
  assert.equal((await bob.ok("join", { room })).seat, 2);
  await add(parlor, bob, 3);
  assert.equal(bob.state.view.purse, 3);
  await ana.refused("bad_request", "abort");
});

Deno.test("play fills a room that someone made for anyone, even once it sleeps, and no other", async () => {
  await using parlor = await start();
  const others = [{ private: true }, { for: ["Zoe"] }, { screen: true }, { options: { seats: 2 } }];
  for (const [at, terms] of others.entries()) {
    await (await parlor.player(`Host ${at}`)).ok("create", { game: "commons", ...terms });
  }
  const ana = await parlor.player("Ana");
  await ana.ok("create", {
    game: "commons",
    room: "green",
    keep: true,
    options: { countInMs: 3000 },
  });
  const bob = await dropIn(parlor, "Bob");
  assert.equal(bob.at.room, "green");
  for (const client of [ana, bob]) await client.ok("leave");
  await parlor.clock.advance(60_000);
  assert.equal(parlor.system.has(roomAddress("green")), false);
  assert.equal((await dropIn(parlor, "Cy")).at.room, "green");
});

Deno.test("play takes a room with someone in it before an older one that has just emptied", async () => {
  await using parlor = await start();
  const ana = await dropIn(parlor, "Ana");
  await ana.ok("leave");
  await ana.ok("create", { game: "commons", room: "green" });
  assert.equal((await dropIn(parlor, "Bob")).at.room, "green");
});

Deno.test("the host kicks in the midst of play, and play then finds that player another room", async () => {
  await using parlor = await start();
  const [ana, bob] = [await dropIn(parlor, "Ana"), await dropIn(parlor, "Bob")];
  await bob.refused("not_host", "kick", { seat: 0 });
  await ana.ok("kick", { seat: 1 });
  assert.notEqual((await bob.ok("play", { game: "commons" })).room, ana.at.room);
  assert.equal(
    (await parlor.player("Cy").then((cy) => cy.ok("join", { room: ana.at.room }))).seat,
    1,
  );
});

Deno.test("an app's user whose session has ended cannot play on for ever", async () => {
  const authenticate = () => ({ id: 1, name: "Ana" });
  await using parlor = await TestParlor.start({ games: [commons({ tickMs: 5000 })], authenticate });
  const ana = parlor.connect();
  await ana.ok("authenticate", { token: "any" });
  await ana.ok("play", { game: "commons" });
  await parlor.clock.advance(61 * 60_000);
  await ana.refused("session_ended", "act", { action: { add: 1 } });
  await ana.ok("reauthenticate", { token: "any" });
  const id = ana.send({ type: "act", action: { add: 1 } });
  await parlor.clock.advance(5000);
  assert.equal((await ana.answer(id)).type, "ok");
});

Deno.test("whoever takes a seat is told nothing of its last holder's secrets", async () => {
  await using parlor = await start();
  const [ana, bob] = [await dropIn(parlor, "Ana"), await dropIn(parlor, "Bob")];
  await add(parlor, bob, 2);
  const { seq } = ana.state;
  await bob.ok("leave");
  const cy = await dropIn(parlor, "Cy");
  await add(parlor, cy, 3);
  const { items } = await cy.ok("moves");
  const told = [[{ seat: 1 }], [{ seat: 1 }, { add: 3 }]];
  assert.deepEqual(items.map(({ events }: { events: unknown }) => events), told);
  const then = await cy.ok("position", { seq, text: true });
  assert.deepEqual([then.seat, then.view.purse, then.lines], [null, null, ["1 Ana,Bob"]]);
});

Deno.test("an empty room stands still and sleeps, and play wakes it, even after a restart", async () => {
  await using parlor = await start();
  const ana = await dropIn(parlor, "Ana");
  const { room } = ana.at;
  await parlor.clock.advance(1000);
  await ana.close();
  await parlor.clock.advance(14_000);
  assert.ok(parlor.system.has(roomAddress(room)));
  await parlor.clock.advance(1000);
  assert.ok(!parlor.system.has(roomAddress(room)));
  await parlor.restart();
  const [bob, cy] = [await parlor.player("Bob"), await parlor.player("Cy")];
  const ids = [bob, cy].map((client) => client.send({ type: "play", game: "commons" }));
  assert.deepEqual([(await bob.answer(ids[0])).room, (await cy.answer(ids[1])).room], [room, room]);
  assert.partialDeepStrictEqual(bob.state, { match: ana.state.match, view: { ticks: 4 } });
});

Deno.test("after a kill it goes on for the first who is back, and frees the seats of the rest", async () => {
  await using parlor = await start();
  const ana = await dropIn(parlor, "Ana");
  await dropIn(parlor, "Bob");
  await parlor.restart();
  const back = await parlor.resume(ana);
  await add(parlor, back, 1);
  await parlor.clock.advance(35_000);
  assert.deepEqual(back.state.players.map(({ left }: { left?: true }) => left), [undefined, true]);
});

Deno.test("a room that nobody has dropped into for 30 days is closed", async () => {
  await using parlor = await start();
  const ana = await dropIn(parlor, "Ana");
  const { room, match } = ana.state;
  await ana.ok("leave");
  await ana.close();
  await parlor.clock.advance(60_000);
  parlor.clock.jump(29 * DAY_MS);
  await parlor.clock.advance(60_000);
  assert.ok(await parlor.store.sleeper(room));
  parlor.clock.jump(DAY_MS);
  await parlor.clock.advance(60_000);
  assert.equal(await parlor.store.sleeper(room), null);
  assert.equal((await parlor.store.match(match))!.result.reason, "abandoned");
});

Deno.test("a leaver's action is not played again on their return, and only the latest leavers are known", async () => {
  await using parlor = await start();
  const { at: { room } } = await dropIn(parlor, "Ana");
  let guest!: JsonClient;
  for (let count = 0; count < LEAVERS_KEPT + 2; count++) {
    guest = await dropIn(parlor, `Guest ${count}`);
    for (const n of [1, 2]) await add(parlor, guest, n, n);
    await guest.ok("leave");
  }
  const [{ id }] = await parlor.store.openRooms();
  const { counters } = restoreRoom(commons(), (await parlor.store.openRoom(id))!).room;
  assert.equal(counters!.flatMap(({ receipts }) => receipts).length, LEAVERS_KEPT);
  assert.equal((await guest.ok("join", { room })).n, 2);
  await add(parlor, guest, 2, 2);
  assert.equal(guest.state.view.purse, 0);
});

Deno.test("it is for no tournament", async () => {
  await using parlor = await start();
  const wanted = { name: "cup", game: "commons", format: "heats", gamesPerPair: 1 } as const;
  const refusal = await createTournament(parlor.core.services, wanted as never, 0);
  assert.partialDeepStrictEqual(refusal, { why: "drop_in_game" });
});

Deno.test("a long match keeps a window of its record", async () => {
  await using parlor = await start();
  const { db } = parlor.store as MemoryStore;
  let ana: JsonClient = await dropIn(parlor, "Ana");
  const { room, match } = ana.state;
  const stored = () => db.value<number>("SELECT sum(json_array_length(entries)) FROM chunks")!;
  for (let window = 0; window < 5; window++) {
    const guest = await dropIn(parlor, `Guest ${window}`);
    await add(parlor, guest, window + 1, 1);
    await guest.ok("leave");
    ana.socket.onData = () => {};
    await parlor.clock.advance(WINDOW_ENTRIES * 250);
    await parlor.restart();
    ana = await parlor.resume(ana);
    ana.token = (ana as JsonClient & { resumed: JsonClient }).resumed.token;
    assert.ok(stored() < 3.25 * WINDOW_ENTRIES, `${stored()} entries are stored`);
  }
  const { items } = await ana.ok("moves");
  assert.deepEqual(items.map(({ events }: { events: unknown }) => events), [[{ seat: 1 }]]);
  const { view } = ana.state;
  await parlor.run(call(parlor.system, roomAddress(room), { type: "close" }));

  using folder = scratchFolder();
  const path = `${folder.path}/match.json`;
  Deno.writeTextFileSync(path, formatReplayFile(replayFileOf((await parlor.store.match(match))!)));
  const file = readReplayFile(path);
  assert.ok(file.inputs.length >= WINDOW_ENTRIES && file.inputs.length < 2 * WINDOW_ENTRIES);
  const end = verifyReplay(new Catalog([commons()]), file).match;
  assert.partialDeepStrictEqual(end.state, { ticks: view.ticks, log: [1, 2, 3, 4, 5] });

  // The store pauses on the real clock between slices, so they are read before the server asks.
  const slices: Parameters<TakeInputs>[] = [];
  const record = await parlor.store.match(match, (...slice) => slices.push(slice));
  parlor.store.match = (
    _,
    take,
  ) => (slices.forEach((one) => take!(...one)), Promise.resolve(record));
  const [first, last] = [
    await ana.ok("replay", { match, step: 0 }),
    await ana.ok("replay", { match, step: 1e6 }),
  ];
  assert.deepEqual([first, last].map(({ players }) => players[1].name), ["Guest 3", "Guest 4"]);
  assert.equal(last.view.ticks, view.ticks);
});
