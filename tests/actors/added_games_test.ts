import assert from "node:assert/strict";
import { pbkdf2Sync } from "node:crypto";
import process from "node:process";
import { z } from "zod";
import { roomAddress } from "../../actors/room/messages.ts";
import { ControlledStore } from "../support/controlled_store.ts";
import { Catalog } from "../../games/engine/catalog.ts";
import { measure } from "../../games/guard/plain_data.ts";
import { nim } from "../games/toy_games.ts";
import { addedNim, type Nim, onThree, spin, withTimer } from "../support/faulty_games.ts";
import type { JsonClient } from "../support/json_client.ts";
import { mark } from "../support/moves.ts";
import { TestParlor } from "../support/parlor.ts";

const QUICK = { maxCallMs: 100 };
const REST_MS = 100;
const notices = (client: JsonClient) => client.all("notice").map(({ code }) => code);
const recurse = (): number => recurse() + 1;

const hidingToJson = () => Object.defineProperty({ type: "hid" }, "toJSON", { value: spin });

function onceOnly() {
  let reads = 0;
  return {
    get type() {
      return ++reads > 1 ? spin() : "taken";
    },
  };
}

const ACCIDENTS: [string, Nim, RegExp][] = [
  ["throws", onThree(() => assert.fail("oops")), /^apply threw: oops/],
  ["loops", onThree(spin), /^apply ran for over 100 ms/],
  ["recurses", onThree(recurse), /^apply threw: Maximum call stack/],
  ["is async", onThree((state) => Promise.resolve({ state })), /it is a Promise/],
  ["returns nothing", onThree(() => {}), /^apply must return a refusal or \{ state \}/],
  ["has a Set", onThree((s) => ({ state: { ...s, seen: new Set() } })), /state.seen is a Set/],
  ["is huge", onThree((s) => ({ state: { ...s, x: "x".repeat(5e6) } })), /--max-state-bytes/],
  [
    "has a getter in its state",
    onThree((state) => ({ state: { ...state, last: onceOnly() } })),
    /state.last.type is a getter/,
  ],
  ["has a Proxy", onThree((state) => ({ state: new Proxy(state, {}) })), /is a Proxy/],
  [
    "hides a toJSON",
    onThree((state) => ({ state: { ...state, last: hidingToJson() } })),
    /toJSON is a Function/,
  ],
  [
    "has a Map in an event",
    onThree((state) => ({ state, events: [new Map()] })),
    /events.0 is a Map/,
  ],
  [
    "has a list with a toJSON",
    onThree((state) => ({ state, events: Object.assign([], { toJSON: spin }) })),
    /events is a list with a toJSON/,
  ],
  ["names no seat", onThree(() => ({ state: { stones: 5, turn: 7 } })), /names a seat beyond/],
  ["has a BigInt in a view", {
    view: (state) => state.stones === 18 ? { ...state, big: 1n } : state,
  }, /big is a BigInt/],
  ["loops in a schema", {
    action: z.object({ take: z.int().refine((take) => take < 3 || spin()) }),
  }, /^a schema ran for over/],
];

for (const [name, changes, message] of ACCIDENTS) {
  Deno.test(`a move in which the game ${name} is refused, and all else goes on`, async () => {
    // The limit is in real time, which a busy machine must not reach where nothing loops.
    const { games, problems } = addedNim(
      changes,
      /^loops/.test(name) ? QUICK : { maxCallMs: 30_000 },
    );
    await using parlor = await TestParlor.start({ games });
    const [a, b] = await parlor.match("nim");
    const [c] = await parlor.match("tictactoe", {}, 2, "other");
    await a.refused("internal_error", "act", { action: { take: 3 } });
    await c.act(mark(0, 0));
    await parlor.clock.advance(REST_MS);
    await a.act({ take: 1 });
    assert.equal(b.state.view.stones, 20);
    assert.match(problems[0].message, message);
    assert.deepEqual([problems[0].game, problems[0].room], ["nim", "r"]);
  });
}

Deno.test("what a game has put in an event never runs outside the guard", async () => {
  const events = () => [onceOnly(), new Proxy(onceOnly(), {}), hidingToJson()];
  const { games, problems } = addedNim(onThree((state) => ({ state, events: events() })));
  await using parlor = await TestParlor.start({ games });
  const [a, b] = await parlor.match("nim");
  await a.act({ take: 3 });
  assert.deepEqual(b.all("update").at(-1).events.map(({ type }) => type), [
    "taken",
    "taken",
    "hid",
  ]);
  assert.deepEqual(problems, []);
});

Deno.test("a game that writes each view into one object shows every change", () => {
  const shown = { piles: [0] };
  const { games } = addedNim({ view: ({ stones }) => (shown.piles[0] = stones, shown) });
  const views = [21, 20].map((stones) => games[0].view({ stones, turn: 0 }, { seat: 0 }));
  assert.deepEqual(views, [{ piles: [21] }, { piles: [20] }]);
});

Deno.test("a measure is kept unseen, also for what the game has frozen itself", () => {
  for (const state of [{ piles: [1, 2] }, Object.freeze({ piles: Object.freeze([1, 2]) })]) {
    measure(state);
    assert.equal(measure(state), measure(state));
    assert.deepEqual(Reflect.ownKeys(state), ["piles"]);
    assert.ok(Object.isFrozen(state.piles));
    assert.notEqual(measure({ ...state, piles: [] }).digest, measure(state).digest);
  }
});

Deno.test("the report of a throw or a loop names its line", async () => {
  const source = Deno.readTextFileSync(new URL(import.meta.url)).split("\n");
  const { games, problems } = addedNim({
    apply(_, { take }) {
      if (take === 1) throw new Error("thrown here");
      for (let count = 0;; count++) Math.sqrt(count); // loops here
    },
  }, QUICK);
  await using parlor = await TestParlor.start({ games });
  const [a] = await parlor.match("nim");
  for (const take of [1, 2]) await a.refused("internal_error", "act", { action: { take } });
  const lines = problems.map(({ line }) => source[Number(line!.split(":").at(-1)) - 1]);
  assert.match(lines.join("\n"), /thrown here.*\n.*loops here/);
});

Deno.test("a game that is interrupted again and again loses its match", async () => {
  await using parlor = await TestParlor.start(addedNim(onThree(spin), QUICK));
  const [a, b] = await parlor.match("nim");
  for (let count = 0; count < 3; count++) {
    await a.refused("internal_error", "act", { action: { take: 3 } });
    await parlor.clock.advance(REST_MS);
  }
  assert.equal(b.state.result.reason, "game_fault");
});

Deno.test("a call that cannot be interrupted is tried once, and ends its match", async () => {
  let tries = 0;
  // Like the filling of a huge array, this is one long step of the engine's, but it needs no memory.
  const stall = () => (tries++, pbkdf2Sync("", "", rounds, 32, "sha256"), spin());
  const before = process.threadCpuUsage();
  pbkdf2Sync("", "", 300_000, 32, "sha256");
  const rounds = Math.ceil(300_000 * 900_000 / process.threadCpuUsage(before).user);
  await using parlor = await TestParlor.start(addedNim(onThree(stall), QUICK));
  const [a, b] = await parlor.match("nim");
  await a.refused("internal_error", "act", { action: { take: 3 } });
  assert.deepEqual([tries, b.state.result.reason], [1, "game_fault"]);

  await using other = await TestParlor.start(addedNim({ bot: { think: stall } }, QUICK));
  const c = await other.player("c");
  await c.ok("create", { game: "nim" });
  await c.ok("bot");
  await c.act({ take: 1 });
  await other.clock.advance(10_000);
  assert.deepEqual([tries, c.state.result.reason], [2, "game_fault"]);
});

const tick = { type: "setTimer", key: "tick", afterMs: 0 } as const;
const FATAL: Record<string, Nim> = {
  "a timer that throws": withTimer(10, () => assert.fail("oops")),
  "a timer that loops": withTimer(10, spin),
  "a timer of 0 ms, again and again": withTimer(0, (state) => ({ state, effects: [tick] })),
};

for (const [name, changes] of Object.entries(FATAL)) {
  Deno.test(`${name} ends the match unrated, and it can be replayed`, async () => {
    const { games, problems } = addedNim(changes, QUICK);
    await using parlor = await TestParlor.start({ games });
    const [a, b] = [await parlor.player("a"), await parlor.player("b")];
    for (const player of [a, b]) await player.ok("register", { password: "long enough" });
    await a.ok("create", { game: "nim", room: "r" });
    await b.ok("join", { room: "r" });
    await a.act({ take: 2 });
    await parlor.clock.advance(1000);
    assert.deepEqual(b.state.result, { winners: [], reason: "game_fault" });
    assert.deepEqual([notices(b), problems.length], [["game_fault"], 1]);
    await parlor.restart();
    const back = await parlor.resume(a);
    const frame = await back.ok("replay", { match: b.state.match, step: 1e6 });
    assert.deepEqual([frame.rated, frame.view.stones], [false, 19]);
    assert.ok(frame.steps < 700);
  });
}

Deno.test("a timer of 30 days fires then", async () => {
  const days = 30 * 86_400_000;
  const added = addedNim(withTimer(days, (state) => ({ state: { ...state, stones: 1 } })));
  await using parlor = await TestParlor.start(added);
  const [a] = await parlor.match("nim", { turnMs: 0 });
  await a.act({ take: 1 });
  parlor.clock.jump(days - 1);
  assert.equal((await a.ok("look")).state.view.stones, 20);
  await parlor.clock.advance(1);
  assert.equal(a.state.view.stones, 1);
});

const BOTS = {
  loops: function* () {
    yield spin();
  },
  "never ends": function* () {
    for (;;) yield;
  },
};

for (const [name, think] of Object.entries(BOTS)) {
  Deno.test(`a bot that ${name} keeps nobody waiting`, async () => {
    const { games, problems } = addedNim({ bot: { think: think as never } }, { maxCallMs: 15 });
    await using parlor = await TestParlor.start({ games });
    const a = await parlor.player("a");
    await a.ok("create", { game: "nim", room: "r" });
    await a.ok("bot");
    await a.act({ take: 1 });
    await parlor.clock.advance(10_000);
    assert.equal(a.state.result.reason, "game_fault");
    assert.ok(problems.some(({ message, room }) => /^bot.think/.test(message) && room === "r"));
  });
}

Deno.test("a view that fails for spectators sends them away, and the move is played", async () => {
  await using parlor = await TestParlor.start(addedNim({
    openInformation: false,
    view: (state, { seat }) => seat === null && state.stones < 21 ? assert.fail("oops") : state,
  }));
  const [a, b] = await parlor.match("nim");
  const watcher = await parlor.player("watcher");
  await watcher.ok("watch", { room: "r" });
  await a.act({ take: 1 });
  assert.deepEqual([b.state.view.stones, notices(watcher)], [20, ["no_spectators", "room_closed"]]);
});

Deno.test("an earlier position whose view fails is refused, and its reader stays", async () => {
  await using parlor = await TestParlor.start(addedNim({
    openInformation: false,
    view: (state, { seat }) => seat === null && state.stones === 21 ? assert.fail("oops") : state,
  }));
  const [a] = await parlor.match("nim");
  await a.act({ take: 1 });
  const watcher = await parlor.player("watcher");
  await watcher.ok("watch", { room: "r" });
  await watcher.refused("internal_error", "position", { seq: 0 });
  assert.equal((await watcher.ok("look")).state.view.stones, 20);
});

Deno.test("a board that cannot be drawn costs only its lines", async () => {
  const text = { ...nim.text, draw: () => assert.fail("oops") };
  await using parlor = await TestParlor.start(addedNim({ text }));
  const [a] = await parlor.match("nim");
  assert.deepEqual((await a.ok("look", { text: true })).lines, [
    "The game could not draw its board.",
  ]);
});

let counter = 0;
const IMPURE: [Nim, RegExp][] = [
  [onThree((s) => ({ state: { ...s, turn: 1, luck: Math.random() } })), /Math.random/],
  [onThree((s) => ({ state: { ...s, turn: 1, at: new Date().getTime() } })), /the date/],
  [onThree((s) => ({ state: { ...s, turn: 1, id: ++counter } })), /two results/],
  [
    onThree((s) => ({ state: Object.assign(s, { stones: s.stones - 3, turn: 1 }) })),
    /changes a value/,
  ],
];

Deno.test("an impure game goes on from what its players saw, and its author is told", async () => {
  for (const [changes, message] of IMPURE) {
    const { games, problems } = addedNim(changes);
    await using parlor = await TestParlor.start({ games });
    const [a] = await parlor.match("nim");
    await a.act({ take: 3 });
    assert.deepEqual(problems.map(({ kind, room }) => [kind, room]), [["impurity", "r"]]);
    assert.match(problems[0].message, message);
    await parlor.restart();
    const back = await parlor.resume(a);
    assert.deepEqual(back.state.view, a.state.view);
    await back.ok("resign");
    assert.deepEqual(
      (await back.ok("replay", { match: a.state.match, step: 1 })).view,
      a.state.view,
    );
  }
});

const EDITED: Nim = {
  apply: ({ stones, turn }, { take }) => ({ state: { stones: stones - 2 * take, turn: 1 - turn } }),
};

Deno.test("a game that was edited is suspended, says why, and goes on once it is back", async () => {
  await using parlor = await TestParlor.start(addedNim());
  const [old] = await parlor.match("nim", {}, 2, "old");
  await old.act({ take: 1 });
  await old.ok("leave");
  const [a, b] = await parlor.match("nim");
  await a.act({ take: 3 });

  await parlor.restart({ catalog: new Catalog(addedNim(EDITED).games) });
  const back = await parlor.resume(a);
  assert.deepEqual([back.resumed.room, notices(back)], [undefined, ["room_suspended"]]);
  await back.refused("room_suspended", "join", { room: "r" });
  await back.refused("room_exists", "create", { game: "nim", room: "r" });
  const { message } = await back.refused("no_such_game", "replay", {
    match: old.state.match,
    step: 1,
  });
  assert.match(message, /raise the version/);

  await parlor.restart();
  await parlor.resume(a);
  assert.deepEqual((await parlor.resume(b)).state.view, { stones: 18, turn: 1 });
});

Deno.test("a digest depends on the data alone, and never changes", () => {
  const { digest } = measure({ a: [1, "x", null], b: true });
  assert.equal(digest, 632914429);
  assert.equal(measure({ c: undefined, b: true, a: [1, "x", undefined] }).digest, digest);
  assert.notEqual(measure({ a: ["x", 1, null], b: true }).digest, digest);
});

Deno.test("while commits fail, the end of a faulty game is tried with backoff, and comes once", async () => {
  const store = new ControlledStore();
  const { games } = addedNim(withTimer(10, () => assert.fail("oops")));
  await using parlor = await TestParlor.start({ games, store });
  const [a, b] = await parlor.match("nim");
  await a.act({ take: 2 });
  store.mode = "full";
  const before = store.commits;
  parlor.system.send(roomAddress("r"), { type: "botFailed" });
  await parlor.clock.advance(20_000);
  assert.ok(b.state.status === "playing" && store.commits - before < 30);
  store.mode = "well";
  await parlor.clock.advance(5000);
  assert.deepEqual([b.state.result.reason, notices(b)], ["game_fault", ["game_fault"]]);
});
