import assert from "node:assert/strict";
import { type Random, seededRandom } from "../../games/contract/random.ts";

const words = (random: Random) => [1, 2, 3].map(() => random.int(2 ** 32));

Deno.test("the numbers that recorded matches depend on never change", () => {
  assert.deepEqual(words(seededRandom("parlor")), [1142163379, 2561662694, 1375190982]);
  assert.deepEqual(words(seededRandom("parlor", 1)), [2510013959, 2226917009, 462241297]);
  assert.equal(seededRandom("骰子").shuffle([..."abcdefgh"]).join(""), "bfedchga");
});

Deno.test("the first shuffle of each stream gives every order about as often", () => {
  const orders = Array.from({ length: 6000 }, (_, i) => seededRandom("s", i).shuffle([1, 2, 3]));
  const counts = [...Map.groupBy(orders, String).values()].map(({ length }) => length);
  assert.equal(counts.length, 6);
  assert(counts.every((count) => Math.abs(count - 1000) < 120), String(counts));
});

Deno.test("picking from nothing is an error", () => {
  assert.throws(() => seededRandom("").pick([]), /empty list/);
});
