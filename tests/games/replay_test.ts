import assert from "node:assert/strict";
import * as fc from "fast-check";
import type { Game } from "../../games/contract/game.ts";
import { Replay } from "../../games/engine/replay.ts";
import { nim, type Pile } from "./toy_games.ts";

const STONES = 700;

/** A match in which the stones go one by one, and a count of the inputs played. */
function longReplay() {
  const cost = { inputs: 0 };
  const counting: typeof nim = {
    ...nim,
    apply: (...move) => (cost.inputs++, nim.apply(...move)),
  };
  const options = { stones: STONES };
  const setup = { seed: "", options, wishes: [null, null], arrivals: [0, 1], previous: null };
  const inputs = Array.from(
    { length: STONES },
    (_, at) => ({ type: "action", seat: at % 2, action: { take: 1 }, at }) as const,
  );
  return { cost, replay: new Replay(counting as Game, { setup, inputs }) };
}

Deno.test("a step forward costs one input, and the same step again none", () => {
  const { cost, replay } = longReplay();
  for (let step = 0; step <= STONES; step++) {
    replay.at(step);
    replay.at(step);
    assert.equal(cost.inputs, step);
  }
});

Deno.test("steps in any order show the right position, each at a bounded cost", async () => {
  const { cost, replay } = longReplay();
  replay.at(STONES);
  await fc.assert(
    fc.property(fc.nat(STONES + 50), (step) => {
      cost.inputs = 0;
      assert.equal((replay.at(step).match.state as Pile).stones, Math.max(0, STONES - step));
      assert(cost.inputs < 256);
    }),
    { seed: 1 },
  );
});
