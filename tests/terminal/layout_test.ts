import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import * as fc from "fast-check";
import { clip, pad, table, widthOf, wrap } from "../../terminal/layout.ts";

Deno.test("text wraps at spaces, and between CJK characters but not before their stops", () => {
  assert.deepEqual(wrap("one two three\nfour", 9, 2), ["one two", "  three", "four"]);
  assert.deepEqual(wrap("三子连线。好", 8), ["三子连", "线。好"]);
  assert.deepEqual(wrap("abcdefg", 3), ["abc", "def", "g"]);
});

Deno.test("each wrapped or clipped line carries its own colour", () => {
  const red = "\x1b[31mab cd\x1b[39m";
  assert.deepEqual(wrap(red, 3), ["\x1b[31mab\x1b[0m", "\x1b[31mcd\x1b[39m\x1b[0m"]);
  assert.equal(clip(red, 2), "\x1b[31mab\x1b[0m");
});

Deno.test("clipping, padding and tables count columns", () => {
  assert.equal(clip("井字棋", 5, "~"), "井字~");
  assert.equal(pad("井", 4, "right"), "  井");
  assert.deepEqual(table([["井字", "aa bb"], ["x", "c"]], 12), [
    "  井字  aa",
    "      bb",
    "  x     c",
  ]);
});

Deno.test("wrapping loses nothing but spaces, and every line fits", async () => {
  const unit = fc.constantFrom("a", "word", " ", "中", "。", "e\u0301", "👍🏽", "\x1b[1m", "(");
  const bare = (text: string) => stripVTControlCharacters(text).replaceAll(" ", "");
  await fc.assert(
    fc.asyncProperty(fc.string({ unit, size: "medium" }), fc.integer({ min: 4, max: 30 }), (
      text,
      columns,
    ) => {
      const lines = wrap(text, columns, 2);
      assert.equal(bare(lines.join("")), bare(text));
      return Promise.resolve(lines.every((line) => widthOf(line) <= columns));
    }),
    { seed: 80 },
  );
});
