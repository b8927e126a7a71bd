import assert from "node:assert/strict";
import type { BotLevel, Game } from "../../games/contract/game.ts";
import { genericMove } from "../../games/engine/generic_bot.ts";
import { conclude } from "../../games/testing/playout.ts";
import { seededRandom } from "../../games/contract/random.ts";
import { nim } from "./toy_games.ts";

function thought(game: Game, stones: number, level: BotLevel, stream = 0) {
  const state = { stones, turn: 1 };
  const context = { seat: 1, level, options: {}, random: seededRandom("generic", stream) };
  return genericMove(game, state, nim.legal(state, 1, 0), context);
}

function takes(game: Game, stones: number, level: BotLevel) {
  const moves = Array.from({ length: 20 }, (_, i) => conclude(thought(game, stones, level, i)));
  return [...new Set(moves.map((move) => move?.take))].sort();
}

Deno.test("normal and hard take a win, and do not hand one over", () => {
  for (const level of ["normal", "hard"] as const) {
    assert.deepEqual([2, 3, 5, 6, 7].map((n) => takes(nim, n, level)), [[2], [3], [1], [2], [3]]);
  }
});

Deno.test("hard prefers the line that random games favour", () => {
  const race: typeof nim = {
    ...nim,
    // Only the first move counts, and that shows ten moves later.
    apply: ({ stones, turn }, { take }) => ({
      state: { stones: stones === 99 ? take * 100 + 10 : stones - 1, turn: 1 - turn },
    }),
    result: ({ stones }) => stones % 100 ? null : { winners: [stones === 200 ? 1 : 0], reason: "" },
  };
  assert.deepEqual(takes(race, 99, "hard"), [2]);
});

Deno.test("easy plays at random, and so does hard when the view is not the state", () => {
  const secretive = { ...nim, viewIsState: false, apply: () => assert.fail("it looked ahead") };
  assert.deepEqual(takes(nim, 3, "easy"), [1, 2, 3]);
  assert.deepEqual(takes(secretive, 3, "hard"), [1, 2, 3]);
});

Deno.test("with nothing legal it does nothing", () => {
  assert.equal(conclude(thought(nim, 0, "hard")), null);
});

Deno.test("its work is bounded and sliced, even in a game with no end", () => {
  let tries = 0;
  const endless: typeof nim = { ...nim, apply: (state) => (tries++, { state }) };
  let atLastSlice = 0;
  for (const _ of thought(endless, 9, "hard")) {
    assert(tries - atLastSlice <= 32);
    atLastSlice = tries;
  }
  assert(tries > 7000 && tries <= 8200, `${tries} tries`);
});

Deno.test("slow rules get half a second, in slices, and waiting between them is free", () => {
  let [clock, tries] = [0, 0];
  const slow: typeof nim = { ...nim, apply: (state) => (clock += 2, tries++, { state }) };
  const state = { stones: 9, turn: 1 };
  const context = { seat: 1, level: "hard", options: {}, random: seededRandom("slow") } as const;
  let atLastSlice = 0;
  for (const _ of genericMove(slow, state, nim.legal(state, 1, 0), context, () => clock)) {
    assert(tries - atLastSlice <= 1);
    atLastSlice = tries;
    clock += 1000;
  }
  assert(tries >= 250 && tries <= 252, `${tries} tries`);
});
