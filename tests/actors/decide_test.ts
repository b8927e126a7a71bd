// deno-lint-ignore-file no-explicit-any
/** The room's rules as a script of inputs beside what comes out. No actor, clock or socket is here. */
import assert from "node:assert/strict";
import {
  afterRollback,
  decide,
  type Input,
  nextDueAt,
  roomOf,
} from "../../actors/room/decide/mod.ts";
import { openedRoom } from "../../actors/room/stored/state.ts";
import type { Game } from "../../games/contract/game.ts";
import { tictactoe } from "../../games/tictactoe/game.ts";
import { mark } from "../support/moves.ts";

function frozen<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(frozen);
  }
  return value;
}

/** A duel of ana and bo that has begun. A connection is named by its player and generation. */
function duel(game: Game = tictactoe as Game) {
  const spec = { id: "id", name: "den", game: game.id, version: 1, options: { rounds: 1 } };
  const stored = openedRoom({ ...spec, private: false, queue: null, creator: "ana", openedAt: 0 });
  let room = roomOf({ game, secret: "secret", holdMs: 1000, botAfterMs: 0 } as any, stored, 0);
  let lastRef = 0;
  /** The entries and then the answers that an input leads to. */
  function play(input: Input, ms = 0) {
    const { setting: _, ...changing } = room;
    frozen(changing);
    const decision = decide(room, input, { ms, date: ms });
    room = decision.room;
    const answers = decision.outputs.map(({ message }) => message as any).filter((m) =>
      m?.type === "answer"
    );
    return [
      ...decision.entries.map(({ type }) => type),
      ...answers.map((a) => a.outcome.refused ?? "ok"),
    ];
  }
  function request(from: string, body: any, ref = ++lastRef): Input {
    const player = from.slice(0, -1);
    const member = { id: player, name: player, registered: false };
    const as = ["join", "attach"].includes(body.type) &&
      { as: { member, generation: +from.at(-1)!, views: false } };
    return { type: "request", from, player, ref, lang: "en", body: { ...body, ...as } };
  }
  play(request("ana1", { type: "join" }));
  assert.deepEqual(play(request("bo1", { type: "join" })), ["joined", "began", "ok"]);
  return { play, request, room: () => room };
}

Deno.test("a late close unseats nobody", () => {
  const { play, request } = duel();
  assert.deepEqual(play(request("ana2", { type: "attach" })), ["ok"]);
  assert.deepEqual(play(request("ana1", { type: "act", action: mark(0, 0) })), ["replaced"]);
  assert.deepEqual(play({ type: "detach", from: "ana1" }), []);
  assert.deepEqual(play(request("ana2", { type: "act", action: mark(0, 0) })), ["action", "ok"]);
});

Deno.test("a seat is held for as long as it says, and no longer", () => {
  const { play, room } = duel();
  assert.deepEqual(play({ type: "detach", from: "bo1" }, 50), ["dropped"]);
  assert.equal(nextDueAt(room()), 1050);
  assert.deepEqual(play({ type: "due" }, 1049), []);
  assert.deepEqual(play({ type: "due" }, 1050), ["out", "left"]);
});

Deno.test("a request that comes again is confirmed if it took effect, and never played after a later one", () => {
  const { play, request } = duel();
  const early = request("bo1", { type: "act", action: mark(1, 1) });
  const first = request("ana1", { type: "act", action: mark(0, 0) });
  const later = request("bo1", { type: "act", action: mark(2, 2) });
  assert.deepEqual([early, first, first, later, early].map((input) => play(input)), [
    ["not_your_turn"],
    ["action", "ok"],
    ["ok"],
    ["action", "ok"],
    ["interrupted"],
  ]);
});

Deno.test("a repeat that is caught in a rollback is still confirmed, and a new request is not", () => {
  const { play, request } = duel();
  const first = request("ana1", { type: "act", action: mark(0, 0) });
  const second = request("bo1", { type: "act", action: mark(1, 1) });
  play(first);
  play({ type: "storeFailed" });
  const inputs = [request("bo1", { type: "join" }, 2), first, second].map(afterRollback);
  assert.deepEqual(inputs.map((input) => play(input)), [["ok"], ["ok"], ["storage_unavailable"]]);
});

Deno.test("a game that throws has changed nothing", () => {
  const { play, request, room } = duel({ ...tictactoe, apply: () => assert.fail("a bug") } as Game);
  const { stored } = room();
  assert.deepEqual(play(request("ana1", { type: "act", action: mark(0, 0) })), ["internal_error"]);
  assert.equal(room().stored, stored);
});
