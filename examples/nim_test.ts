import assert from "node:assert/strict";
import { gameSuite } from "parlor";
import game from "./nim.ts";

// What every game must pass, on seeded random matches.
for (const { name, run } of gameSuite(game)) Deno.test(name, run);

// Rules are pure functions, so tests of your own need no server.
Deno.test("whoever took the last stone wins", () => {
  assert.equal(game.result({ stones: 1, turn: 1 }), null);
  assert.deepEqual(game.result({ stones: 0, turn: 1 })?.winners, [0]);
});

Deno.test("no more can be taken than are left", () => {
  assert.deepEqual(game.legal({ stones: 2, turn: 0 }, 0, 0).map(({ count }) => count), [1, 2]);
});
