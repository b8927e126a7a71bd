/** A room restarts or is overloaded, and what each client is told still matches what happened. */
import assert from "node:assert/strict";
import { StoreError } from "../../actors/store.ts";
import type { Address, Context } from "../../actors/runtime/mod.ts";
import { type Request, roomAddress } from "../../actors/room/messages.ts";
import { ControlledStore } from "../support/controlled_store.ts";
import type { JsonClient } from "../support/json_client.ts";
import { mark, ONE_DOOR } from "../support/moves.ts";
import { TestParlor } from "../support/parlor.ts";

const ROOM = roomAddress("r");
const ENTER = { type: "act", action: { type: "enter" } };
const MAX_HELD = 20_000;
const ANSWER_CHECK_MS = 8000;

const notices = (client: JsonClient) => client.all("notice").map(({ code }) => code);

async function crashRoom(parlor: TestParlor) {
  (parlor.system.route(ROOM) as unknown as Context<never>).pipe(
    Promise.reject(new Error("planted")),
  );
  await parlor.clock.settle();
  assert.deepEqual(parlor.crashes.splice(0).map(({ address }) => address), [ROOM]);
}

/** Puts `offer` between the connections and the room. `pass` is the way that it replaces. */
function intercept(
  { system }: TestParlor,
  offer: (request: Request, pass: (request: Request) => boolean) => boolean,
) {
  const route = system.route(ROOM);
  const pass = route.offer.bind(route);
  route.offer = (message) => message.type === "request" ? offer(message, pass) : pass(message);
}

/** Sends requests that go into one commit, and crashes the room before it hears of that. */
async function crashBeforeAnswers(
  parlor: TestParlor,
  store: ControlledStore,
  client: JsonClient,
  requests: { type: string }[],
) {
  const releaseFirst = store.hold();
  const ids = requests.map((request) => client.send(request));
  await parlor.clock.settle();
  releaseFirst();
  const release = store.hold();
  await parlor.clock.settle();
  assert.deepEqual(client.messages.filter(({ id }) => ids.includes(id)), []);
  await crashRoom(parlor);
  release();
  await parlor.clock.settle();
  return Promise.all(ids.map((id) => client.answer(id)));
}

async function fillHeld(parlor: TestParlor) {
  for (let count = 0; count < MAX_HELD; count++) parlor.system.send(ROOM, { type: "due" });
  await parlor.clock.settle();
}

Deno.test("a room that crashes while its node drains still starts no match", async () => {
  await using parlor = await TestParlor.start();
  const [host, guest] = [await parlor.player("host"), await parlor.player("guest")];
  await host.ok("create", { game: "tictactoe", room: "r" });
  await parlor.run(parlor.core.drain());
  await crashRoom(parlor);
  await guest.refused("draining", "join", { room: "r" });
  assert.equal(host.state.status, "waiting");
});

Deno.test("knocks that were refused just before a crash are answered so", async () => {
  const store = new ControlledStore();
  await using parlor = await TestParlor.start({ store });
  const [a, b] = await parlor.match("treasure", ONE_DOOR);
  await a.ok("act", ENTER);
  const [{ message }, { seq }] = [await b.refused("occupied", "act", ENTER), b.state];
  const wait = { type: "act", action: { type: "wait" } };
  const answers = await crashBeforeAnswers(parlor, store, b, [ENTER, ENTER, wait]);
  assert.deepEqual(answers.map((answer) => answer.message), [message, message, undefined]);
  assert.deepEqual([b.state.seq, b.state.view.rooms[0].line], [seq + 5, [1]]);
});

Deno.test("a refused knock that is repeated by its n is refused again, or said to be too old to tell", async () => {
  await using parlor = await TestParlor.start();
  const [a, b] = await parlor.match("treasure", ONE_DOOR);
  await a.ok("act", { ...ENTER, n: 1 });
  // Enough for the first to be read back from a snapshot.
  for (let n = 1; n <= 60; n++) await b.refused("occupied", "act", { ...ENTER, n });
  await b.act({ type: "wait" }, 61);
  await parlor.restart();
  const [a2, b2] = [await parlor.resume(a), await parlor.resume(b)];
  const { seq } = b2.state;
  for (const n of [32, 60]) await b2.refused("occupied", "act", { ...ENTER, n });
  await b2.refused("timeout", "act", { ...ENTER, n: 1 });
  await b2.ok("act", { action: { type: "wait" }, n: 61 });
  await a2.ok("act", { ...ENTER, n: 1 });
  assert.equal(b2.state.seq, seq);
});

Deno.test("a knock that was let in just before a crash is answered so", async () => {
  const store = new ControlledStore();
  await using parlor = await TestParlor.start({ store });
  const [a, b] = await parlor.match("treasure", ONE_DOOR);
  await a.ok("act", ENTER);
  await b.refused("occupied", "act", ENTER);
  await a.act({ type: "exit" });
  const [answer] = await crashBeforeAnswers(parlor, store, b, [ENTER]);
  assert.deepEqual([answer.type, b.state.view.rooms[0].visitor], ["ok", 1]);
});

Deno.test("an act that reaches a restarted room behind its player's other device is played", async () => {
  await using parlor = await TestParlor.start();
  const [x] = await parlor.match("tictactoe");
  const y = parlor.connect();
  await y.ok("resume", { token: x.token, share: true });
  let act: Request | undefined;
  let overtaken = false;
  // The room gets X's attach, Y's act, and only then what Y sends for the restart.
  intercept(parlor, (request, pass) => {
    if (request.body.type === "act") act = request;
    else if (request.from === act!.from) pass(request);
    else overtaken = pass(request) && pass(act!);
    return true;
  });
  const id = y.send({ type: "act", action: mark(0, 0) });
  await parlor.clock.settle();
  await crashRoom(parlor);
  assert.ok(overtaken);
  assert.deepEqual([(await y.answer(id)).type, x.state.view.board[0]], ["ok", "X.."]);
});

Deno.test("an act that a full mailbox turns down is not sent again after a restart", async () => {
  await using parlor = await TestParlor.start();
  const [a] = await parlor.match("tictactoe");
  intercept(parlor, (request, pass) => {
    if (request.body.type !== "act") return pass(request);
    parlor.system.send(request.from as Address<unknown>, { type: "restarted", address: ROOM });
    return false;
  });
  await a.refused("busy", "act", { action: mark(0, 0) });
  assert.equal((await a.ok("look")).state.view.board[0], "...");
});

Deno.test("a room that holds all it can says busy only to what it has not played", async () => {
  const store = new ControlledStore();
  await using parlor = await TestParlor.start({ store });
  const [a, b] = await parlor.match("tictactoe");
  await parlor.clock.advance(2 * ANSWER_CHECK_MS);
  const release = store.hold();
  a.send({ type: "act", action: mark(0, 0) });
  await parlor.clock.settle();
  // When the first of these times out, the second is sent again.
  b.send({ type: "act", action: mark(0, 0) });
  await parlor.clock.advance(1000);
  const played = b.send({ type: "act", action: mark(1, 1) });
  await parlor.clock.settle();
  await fillHeld(parlor);
  await a.refused("busy", "act", { action: mark(2, 2) });
  await parlor.clock.advance(ANSWER_CHECK_MS - 1000);
  assert.equal((await b.answer(played)).code, "timeout");
  release();
  assert.deepEqual((await b.ok("look")).state.view.board, ["X..", ".O.", "..."]);
});

Deno.test("a room that holds all it can still lets a player back in", async () => {
  const store = new ControlledStore();
  await using parlor = await TestParlor.start({ store });
  const [a] = await parlor.match("tictactoe");
  const release = store.hold();
  const id = a.send({ type: "act", action: mark(0, 0) });
  await parlor.clock.settle();
  await fillHeld(parlor);
  await parlor.clock.advance(2 * ANSWER_CHECK_MS);
  assert.equal((await a.answer(id)).code, "timeout");
  release();
  await parlor.clock.settle();
  assert.deepEqual([notices(a), a.state.view.board[0]], [[], "X.."]);
});

for (const failing of ["commit", "matches"] as const) {
  Deno.test(`a room that keeps crashing is closed, though the store's ${failing} fails at first`, async () => {
    const store = new ControlledStore();
    await using parlor = await TestParlor.start({ store });
    const [a] = await parlor.match("tictactoe");
    for (let count = 0; count < 3; count++) {
      await crashRoom(parlor);
      await parlor.clock.advance(500);
    }
    const well: (query: never) => Promise<unknown> = store[failing];
    let tries = 0;
    // It gives in at last, so that a retry with no pause fails the test and does not hang it.
    store[failing] = ((query: never) =>
      ++tries > 100
        ? well.call(store, query)
        : Promise.reject(new StoreError("not well"))) as never;
    await crashRoom(parlor);
    await parlor.clock.advance(10_000);
    assert.deepEqual(notices(a), ["room_closed"]);
    assert.ok(tries > 0 && tries < 30, `${tries} tries`);
    assert.equal((await store.openRooms()).length, 1);
    store[failing] = well as never;
    await parlor.clock.advance(10_000);
    assert.deepEqual(await store.openRooms(), []);
    await a.ok("create", { game: "dara", room: "r" });
  });
}
