// deno-lint-ignore-file no-explicit-any
/** What the hidden parts of the contract do for those who may know. `hidden_test.ts` has the others. */
import assert from "node:assert/strict";
import werewolf from "../../examples/werewolf/game.ts";
import { guardGame } from "../../games/guard/mod.ts";
import { gameSuite } from "../../games/testing/suite.ts";
import { shapeFaults } from "../../server/node/game_shape.ts";
import { nim } from "../games/toy_games.ts";
import { masks, ROUND_MS } from "../support/masks_game.ts";
import { TestParlor } from "../support/parlor.ts";

const [peek, pass, wave] = ["peek", "pass", "wave"].map((does) => ({ action: { does } }));
const spies = (changes = {}) => masks(changes, () => [0, 1]);

function start(game: any, problems: unknown[] = []) {
  const onProblem = (problem: unknown) => problems.push(problem);
  return TestParlor.start({ games: [guardGame(game, { maxCallMs: 60_000, onProblem })] });
}

for (const { name, run } of gameSuite(masks())) Deno.test(name, run);

Deno.test("each seat of a list has its own clock, and an action off turn moves none", async () => {
  await using parlor = await start(spies({ secretTurn: false, on: undefined }));
  const [a, b, c] = await parlor.match("masks", { bankMs: 9000, incrementMs: 100 }, 3);
  assert.deepEqual([a, b, c].map(({ state }) => state.turn), [0, 1, 0]);
  assert.deepEqual(c.state.turns, [0, 1]);
  await c.refused("not_your_turn", "act", peek);
  assert.deepEqual((await c.ok("look")).state.legal, [wave.action]);
  await parlor.clock.advance(1000);
  for (const player of [c, b]) await player.ok("act", wave);
  await a.ok("act", pass);
  assert.deepEqual([a.state.turn, a.state.turns], [1, [1]]);
  await parlor.clock.advance(2000);
  const { turns, banksMs, turnMsLeft } = (await c.ok("look")).state;
  assert.deepEqual([turns, banksMs, turnMsLeft], [[1], [8100, 6000, 9000], 6000]);
  await parlor.clock.advance(6000);
  assert.deepEqual(c.state.players.map(({ out }: any) => !!out), [false, true, false]);
});

Deno.test("a secret turn is told to its seat alone, with its warning, and ends on time", async () => {
  await using parlor = await start(spies());
  const players = await parlor.match("masks", { turnMs: 3000 }, 3);
  const each = (read: (player: any) => unknown) => players.map(read);
  assert.deepEqual(each(({ state }) => state.turn), [0, 1, undefined]);
  await players[0].ok("act", pass);
  await parlor.clock.advance(3000);
  const warned = each((one) => one.all("notice").some(({ code }: any) => code === "turn_warning"));
  assert.deepEqual(warned, [false, true, false]);
  assert.deepEqual(each(({ state }) => state.turn), [undefined, undefined, undefined]);
  await players[2].refused("bad_request", "abort");
  await players[2].ok("leave");
  const { message } = await players[2].request({
    type: "create",
    game: "masks",
    options: { bankMs: 5000 },
  });
  assert.match(message, /keeps its turns secret/);
});

Deno.test("a seat's seq has no gaps, and names its moves, across a restart and a rematch", async () => {
  await using parlor = await start(spies());
  const [a, b, c] = await parlor.match("masks", {}, 3);
  await b.ok("act", peek);
  const { seq } = await a.ok("act", { ...peek, n: 1 });
  assert.deepEqual([a.state.seq, c.state.seq], [seq, seq - 1]);
  await parlor.clock.advance(ROUND_MS);
  await b.ok("act", peek);
  const told = a.all("update").filter(({ events }) => events?.length)
    .map(({ seq, events }) => ({ seq, events }));
  await parlor.restart();
  const players = [await parlor.resume(a), await parlor.resume(b), await parlor.resume(c)];
  assert.deepEqual((await players[0].ok("moves")).items, told);
  assert.equal((await players[0].ok("act", { ...peek, n: 1 })).seq, seq);
  await parlor.clock.advance(3 * ROUND_MS);
  for (const player of players.slice(1)) await player.ok("rematch");
  for (const { messages } of players) {
    let last = 0;
    for (const { type, seq, state } of messages) {
      if (type === "update") assert.equal(seq, ++last);
      else if (type === "state") last = state.seq;
    }
  }
  assert.deepEqual(players.map(({ state }) => state.seat), [null, 0, 1]);
});

Deno.test("a sleeping slow match calls only those on turn, and tells only them the time", async () => {
  const setup = () => ({ state: { round: 1, spies: [0, 1], due: [0, 1], endsAt: 0, waves: 0 } });
  await using parlor = await start(spies({ setup }));
  const players = [await parlor.player("a"), await parlor.player("b"), await parlor.player("c")];
  await players[0].ok("create", { game: "masks", room: "r", slow: true, options: { seats: 3 } });
  for (const player of players.slice(1)) await player.ok("join", { room: "r" });
  for (const player of players) await player.ok("park");
  await parlor.clock.advance(60_000);
  assert.ok(await parlor.store.sleeper("r"));
  const seats = [];
  for (const player of players) seats.push((await player.ok("seats")).items[0]);
  assert.deepEqual(seats.map((one) => [one.yourTurn, "turnMsLeft" in one]), [[true, true], [
    true,
    true,
  ], [false, false]]);
  await players[0].ok("tell", { name: "c", text: "psst" });
  assert.deepEqual(players[2].all("whisper"), []);
});

Deno.test("hears holds for chat, stored chat and whispers, until the match is over", async () => {
  await using parlor = await start(spies());
  const [a, b, c] = await parlor.match("masks", {}, 3);
  const [watcher, stranger] = [await parlor.player("watcher"), await parlor.player("stranger")];
  await watcher.ok("watch", { room: "r" });
  await a.ok("say", { text: "psst" });
  await c.ok("say", { text: "hello" });
  for (const name of ["r1", "r2", "watcher", "stranger"]) {
    await a.ok("tell", { name, text: "psst" });
  }
  assert.deepEqual([b, c, watcher, stranger].map((one) => one.all("whisper").length), [1, 0, 0, 1]);
  const shown = (lines: any[]) => lines.map(({ line, text }) => `${line} ${text}`);
  const heard = [["1 psst", "2 hello"], ["1 hello"]];
  assert.deepEqual([b, watcher].map((one) => shown(one.all("chat"))), heard);
  await parlor.restart();
  const back = [await parlor.resume(a), await parlor.resume(b), await parlor.resume(c)];
  const recent = async (one: any) => shown((await one.ok("recent_chat")).lines);
  assert.deepEqual([await recent(back[1]), await recent(back[2])], heard);
  await parlor.clock.advance(3 * ROUND_MS);
  await back[0].ok("say", { text: "over" });
  assert.deepEqual(await recent(back[2]), ["1 hello", "2 over"]);
});

Deno.test("hears holds for whispers to onlookers whom a restarted room has not seen yet", async () => {
  await using parlor = await start(spies());
  const tv = await parlor.player("tv");
  await tv.ok("create", { game: "masks", room: "r", screen: true, options: { seats: 2 } });
  const guests = [];
  for (const name of ["spy", "fellow", "late", "watcher"]) {
    guests.push(await parlor.player(name));
    const type = name === "watcher" ? "watch" : "join";
    await guests.at(-1)!.ok(type, { room: "r", ...name === "late" && { wait: true } });
  }
  await tv.ok("start");
  await parlor.restart();
  const [spy, watcher] = [await parlor.resume(guests[0]), await parlor.resume(guests[3])];
  for (const name of ["tv", "fellow", "late", "watcher"]) {
    await spy.ok("tell", { name, text: "psst" });
  }
  const back = [];
  for (const one of [tv, guests[1], guests[2]]) back.push(await parlor.resume(one));
  assert.deepEqual([...back, watcher].map((one) => one.all("whisper").length), [0, 1, 0, 0]);
});

Deno.test("a player who has left a match whispers from their seat until it is over", async () => {
  await using parlor = await start(spies());
  const [a, b, c] = await parlor.match("masks", {}, 3);
  const [watcher, stranger] = [await parlor.player("watcher"), await parlor.player("stranger")];
  await watcher.ok("watch", { room: "r" });
  await a.ok("leave");
  const heard = () => [b, c, watcher, stranger].map((one) => one.all("whisper").length);
  for (const name of ["r1", "r2", "watcher", "stranger"]) await a.ok("tell", { name, text: "hi" });
  assert.deepEqual(heard(), [1, 0, 0, 1]);
  await stranger.ok("tell", { name: "r2", text: "hi" });
  assert.deepEqual(heard(), [1, 1, 0, 1]);
  await parlor.clock.advance(3 * ROUND_MS);
  await a.ok("tell", { name: "r2", text: "hi" });
  assert.deepEqual(heard(), [1, 2, 0, 1]);
});

Deno.test("a hears or an offTurn that fails refuses its request, and its author is told", async () => {
  const problems: unknown[] = [];
  await using parlor = await start(spies({ hears: () => "yes", offTurn: () => 1 }), problems);
  const [a, b] = await parlor.match("masks");
  await a.refused("internal_error", "say", { text: "psst" });
  await a.refused("internal_error", "tell", { name: "r1", text: "psst" });
  await a.refused("internal_error", "act", wave);
  assert.deepEqual([...b.all("chat"), ...b.all("whisper")], []);
  assert.match(JSON.stringify(problems), /hears.*true or false.*offTurn/);
});

Deno.test("a winner who has left stands only with leaversMayWin, and holdMs holds a seat", async () => {
  for (const leaversMayWin of [true, false]) {
    await using parlor = await start(spies({ leaversMayWin, holdMs: 2000 }));
    const [a, b] = await parlor.match("masks", {}, 3);
    await a.close();
    await parlor.clock.advance(1999);
    assert.ok(!b.state.players[0].out);
    await parlor.clock.advance(1);
    assert.ok(b.state.players[0].out);
    await parlor.clock.advance(3 * ROUND_MS);
    assert.deepEqual(b.state.result.winners, leaversMayWin ? [0, 1] : [1]);
  }
});

Deno.test("forfeit words the end of a duel, and null leaves a plain loss", async () => {
  const forfeit = (_: unknown, seat: number, reason: string) =>
    reason === "resigned" ? null : { winners: [], reason: `${reason} ${seat}` };
  await using parlor = await start({ ...nim, forfeit });
  const ends = [];
  for (
    const [room, options] of Object.entries({ a: { turnMs: 1000 }, b: { bankMs: 1000 }, c: {} })
  ) {
    const [first, second] = await parlor.match("nim", options, 2, room);
    await (room === "c" ? first.ok("resign") : parlor.clock.advance(1000));
    const { winners, reason } =
      (await second.ok("replay", { match: second.state.match, step: 9 })).result;
    ends.push([winners, reason]);
  }
  assert.deepEqual(ends, [[[], "timeout 0"], [[], "timeout 0"], [[1], "resigned"]]);
});

Deno.test("bots play Werewolf to its end", async () => {
  await using parlor = await start(werewolf);
  const host = await parlor.player("Ana");
  await host.ok("create", { game: "werewolf", options: { seats: 8, nightMs: 3000, dayMs: 3000 } });
  for (let bots = 0; bots < 7; bots++) await host.ok("bot");
  assert.equal(host.state.options.turnMs, 0);
  await parlor.clock.advance(120_000);
  assert.match(host.state.result.reason, /wolves|village/);
});

Deno.test("fields that cannot go together stop the start, and the suite finds each fault", () => {
  const duel = { seats: { min: 2, max: 2 }, leaversMayWin: false };
  const faults: [any, RegExp, shape?: true][] = [
    [{ turn: undefined }, /offTurn needs turn.*secretTurn needs turn/, true],
    [{ hides: "nothing" }, /give the turn away/, true],
    [{ forfeit: () => null }, /forfeit is for a duel/, true],
    [{ seats: duel.seats }, /leaversMayWin needs more/, true],
    [{ seats: { min: 2, max: 5, lateJoin: true, dropIn: true } }, /with seats.dropIn/, true],
    [{ holdMs: -1 }, /holdMs .* whole number/, true],
    [{ turn: () => [0, 0] }, /does not name different seats/],
    [{ offTurn: () => undefined }, /offTurn.* not true or false/],
    [{ hears: () => 1 }, /hears.* not true or false/],
    [{ view: ({ due }: any) => ({ turn: due }) }, /has the turn/],
    [{ ...duel, forfeit: () => ({ winners: [2], reason: "draw" }) }, /forfeit.*not all seats/],
    [{ ...duel, forfeit: () => ({ winners: [], reason: "flag" }) }, /"reason.flag" is missing/],
  ];
  for (const [changes, says, shape] of faults) {
    const game = spies(changes);
    if (shape) assert.match(shapeFaults(game).join(), says);
    const checks = gameSuite(game, { matches: 1 })
      .filter(({ name }) => /fields go|matches end|offTurn|secret turn|hears|forfeits/.test(name));
    assert.throws(() => checks.forEach(({ run }) => run()), says);
  }
});
