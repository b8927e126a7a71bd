import assert from "node:assert/strict";
import { matchListing } from "../../actors/replay/replays.ts";
import { ControlledStore } from "../support/controlled_store.ts";
import type { JsonClient } from "../support/json_client.ts";
import { MemoryStore } from "../support/memory_store.ts";
import { mark, ONE_DOOR, winRound } from "../support/moves.ts";
import { moveOnceEach } from "../support/open_match.ts";
import { TestParlor } from "../support/parlor.ts";

const noticesOf = (client: JsonClient) => client.all("notice").map(({ code }) => code);

/** The next `resume` takes effect at once, but its answer waits for the returned function. */
class SlowResumeStore extends MemoryStore {
  #held: Promise<void> | null = null;

  holdNext() {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#held = promise;
    return resolve;
  }

  override async takeOver(...args: Parameters<MemoryStore["takeOver"]>) {
    const held = this.#held;
    this.#held = null;
    const takeover = await super.takeOver(...args);
    await held;
    return takeover;
  }
}

Deno.test("a connection that has become someone else is not replaced with who it was", async () => {
  for (const meanwhile of [false, true]) {
    const store = new SlowResumeStore();
    await using parlor = await TestParlor.start({ store });
    const [first, b] = [await parlor.player("a"), await parlor.player("b")];
    const { token } = first;
    const release = store.holdNext();
    first.send({ type: "resume", token: b.token });
    if (!meanwhile) release();
    await parlor.clock.settle();
    await parlor.resume({ token });
    release();
    assert.deepEqual([(await first.ok("profile")).name, noticesOf(first)], ["b", []]);
    await first.close();
    await parlor.player("b");
  }
});

Deno.test("a connection that is replaced while it signs in is still replaced", async () => {
  const store = new SlowResumeStore();
  await using parlor = await TestParlor.start({ store });
  const a = await parlor.player("a");
  const release = store.holdNext();
  const slow = parlor.connect();
  slow.send({ type: "resume", token: a.token });
  await parlor.clock.settle();
  const newest = parlor.connect();
  newest.send({ type: "resume", token: a.token });
  await parlor.clock.settle();
  release();
  await newest.ok("ping");
  assert.deepEqual([noticesOf(slow), slow.closed], [["replaced"], true]);
});

Deno.test("nothing that waits behind a banned name's resume is carried out", async () => {
  for (const seated of [false, true]) {
    await using parlor = await TestParlor.start();
    const [a, b] = seated
      ? await parlor.match("tictactoe")
      : [await parlor.player("r0"), await parlor.player("r1")];
    await a.close();
    parlor.core.services.sanctions.replace([
      { id: "1", kind: "ban", name: "r0", address: null, reason: "", createdAt: 0, until: null },
    ]);
    const again = parlor.connect();
    const id = again.send({ type: "resume", token: a.token });
    again.send({ type: "say", text: "still here" });
    assert.equal((await again.answer(id)).code, "banned");
    assert.deepEqual([b.all("chat"), again.closed], [[], true]);
  }
});

Deno.test("a private room's name is in no history or replay but an operator's", async () => {
  for (const [hidden, shown] of [[true, ""], [false, "den"]]) {
    await using parlor = await TestParlor.start();
    const [a, stranger] = [await parlor.player("a"), await parlor.player("stranger")];
    await a.ok("create", { game: "tictactoe", room: "den", private: hidden });
    await a.ok("bot");
    await a.ok("resign");
    const [{ room, match }] = (await a.ok("history")).items;
    assert.deepEqual([room, (await stranger.ok("replay", { match })).room], [shown, shown]);
    assert.equal(matchListing((await parlor.store.match(match))!, "operators").room, "den");
  }
});

Deno.test("a spectator who is refused a seat, or whose seat is not saved, watches on", async () => {
  const store = new ControlledStore();
  await using parlor = await TestParlor.start({ store });
  const [a, watcher] = [await parlor.player("a"), await parlor.player("watcher")];
  await a.ok("create", { game: "tictactoe", room: "r" });
  await watcher.ok("watch", { room: "r" });
  await watcher.refused("room_full", "join", { room: "R", wish: { seat: 0 } });
  store.mode = "full";
  await watcher.refused("storage_unavailable", "join", { room: "r" });
  store.mode = "well";
  await parlor.clock.advance(1000);
  assert.deepEqual([(await watcher.ok("look")).state.seat, noticesOf(watcher)], [null, []]);
  assert.equal((await watcher.ok("join", { room: "r" })).seat, 1);
  await a.act(mark(0, 0));
  await watcher.act(mark(1, 1));
});

Deno.test("a mistake costs nobody their room, and one who is refused after leaving is told", async () => {
  await using parlor = await TestParlor.start();
  await parlor.match("tictactoe");
  const watcher = await parlor.player("watcher");
  await watcher.ok("watch", { room: "r" });
  await watcher.refused("no_such_game", "play", { game: "chess" });
  await watcher.refused("bad_request", "create", { game: "dara", options: { size: 1 } });
  await watcher.refused("bad_request", "create", { game: "dara", room: " " });
  await watcher.refused("no_such_room", "watch", { room: " " });
  await watcher.ok("look");
  for (
    const [code, type, room] of [["no_such_room", "join", "x"], ["room_exists", "create", "r"]]
  ) {
    await watcher.ok("watch", { room: "r" });
    await watcher.refused(code, type, { game: "dara", room });
    assert.deepEqual(watcher.messages.at(-2), {
      type: "notice",
      code: "room_closed",
      message: "You have left r, and are back in the lobby.",
    });
  }
});

Deno.test("a duel's room waits anew whether the rematch or the other's leaving comes first", async () => {
  for (const leavesFirst of [true, false]) {
    await using parlor = await TestParlor.start();
    const [a, b] = await parlor.match("tictactoe");
    await winRound(a, b);
    if (leavesFirst) await a.ok("leave");
    await b.ok("rematch");
    if (!leavesFirst) await a.ok("leave");
    assert.deepEqual(b.all("state").slice(-2).map(({ state }) => state.status), [
      "over",
      "waiting",
    ]);
    await a.ok("join", { room: "r" });
    assert.equal(b.state.status, "playing");
  }
});

Deno.test("an account counts for every match that begins after it is made", async () => {
  const password = "correct horse";
  await using parlor = await TestParlor.start();
  const [a, b] = [await parlor.player("a"), await parlor.player("b")];
  await a.ok("create", { game: "tictactoe", room: "r" });
  await a.ok("register", { password });
  await b.ok("join", { room: "r" });
  await b.ok("register", { password });
  await moveOnceEach([a, b]);
  await a.ok("resign");
  for (const client of [a, b]) await client.ok("rematch");
  await moveOnceEach([a, b]);
  await parlor.restart();
  const again = await parlor.resume(a);
  await again.ok("resign");
  assert.deepEqual((await again.ok("history")).items.map(({ rated }: never) => rated), [
    true,
    false,
  ]);
  assert.equal((await again.ok("profile")).ratings[0].matches, 1);
});

Deno.test("one who has left a running match may watch it, but not join it again", async () => {
  await using parlor = await TestParlor.start();
  const [a, b] = await parlor.match("treasure", ONE_DOOR);
  await b.ok("leave");
  assert.match((await b.refused("room_full", "join", { room: "r" })).message, /have left/);
  await b.ok("watch", { room: "r" });
  await b.refused("room_full", "join", { room: "r" });
  assert.equal(a.state.players.length, 2);
});

Deno.test("a drain is told to those who wait for a match, not to those who play one", async () => {
  await using parlor = await TestParlor.start();
  const [playing] = await parlor.match("tictactoe");
  const waiting = await parlor.player("waiting");
  await waiting.ok("play", { game: "dara" });
  parlor.system.send(parlor.core.services.rooms, { type: "drain" });
  await parlor.clock.settle();
  assert.deepEqual([noticesOf(waiting), noticesOf(playing)], [["draining"], []]);
});
