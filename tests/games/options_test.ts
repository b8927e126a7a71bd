import assert from "node:assert/strict";
import { battleship } from "../../games/battleship/game.ts";
import { refuse } from "../../games/contract/game.ts";
import { describeOptions, resolveOptions } from "../../games/engine/options.ts";
import { tictactoe } from "../../games/tictactoe/game.ts";

Deno.test("options lie over a preset, which lies over the defaults", () => {
  assert.deepEqual(resolveOptions(battleship, "skirmish", { size: 30, seed: 7 }), {
    options: {
      ...{ size: 30, shots: 20, fleet: "full", turns: false, sonar: true, timeLimitMs: 600_000 },
      ...{ seed: 7, turnMs: 300_000, seats: 50 },
    },
  });
});

Deno.test("a refusal names the option or preset, and what would do", () => {
  const bad = (why: string, values: Record<string, string>) => refuse("bad_request", why, values);
  assert.deepEqual(
    resolveOptions(tictactoe, "toString"),
    bad("unknown_preset", { preset: "toString", known: "classic" }),
  );
  assert.deepEqual(
    resolveOptions({ ...tictactoe, presets: undefined }, "blitz"),
    bad("no_presets", { preset: "blitz", known: "" }),
  );
  assert.deepEqual(
    resolveOptions(tictactoe, undefined, { seats: 2 }),
    bad("unknown_option", { option: "seats", known: "rounds, seed, turnMs, bankMs, incrementMs" }),
  );
  for (const rounds of [0, 1001, 1.5, "3", null]) {
    assert.deepEqual(
      resolveOptions(tictactoe, undefined, { rounds }),
      bad("bad_option", { option: "rounds", range: "1..1000" }),
    );
  }
  assert.deepEqual(
    resolveOptions(battleship, undefined, { seats: 51 }),
    bad("bad_option", { option: "seats", range: "2..50" }),
  );
});

Deno.test("options describe their ranges and defaults", () => {
  const lines = describeOptions(battleship).map((it) => `${it.name} ${it.range} ${it.default}`);
  for (const line of ["size 5..100 100", "fleet full|small full", "turns true|false false"]) {
    assert(lines.includes(line), line);
  }
});
