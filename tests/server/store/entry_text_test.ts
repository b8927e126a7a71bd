import assert from "node:assert/strict";
import * as fc from "fast-check";
import type { Entry } from "../../../actors/room/stored/entries.ts";
import { entriesText, parseEntries } from "../../../server/store/sqlite/entry_text.ts";

Deno.test("entries read back as plain JSON would have kept them", () => {
  const entry = fc.record({
    type: fc.constantFrom("action", "ready"),
    at: fc.nat(),
    seat: fc.nat(49),
    action: fc.jsonValue(),
    ref: fc.nat(2),
    n: fc.nat(2),
  }, { requiredKeys: ["type", "at", "seat"] });
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 4 }), (entries) => {
      const read = parseEntries(`[${entriesText(entries as Entry[])}]`);
      assert.deepEqual(read, JSON.parse(JSON.stringify(entries)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("a move is stored without its keys", () => {
  const move = { type: "action", at: 700, seat: 1, action: { type: "pass" } } as const;
  assert.equal(
    entriesText([{ ...move, ref: 4, by: "c" }, { ...move, n: 0, digest: 9 }]),
    '[700,1,{"type":"pass"},4,null,"c"],[700,1,{"type":"pass"},null,0,null,9]',
  );
});
