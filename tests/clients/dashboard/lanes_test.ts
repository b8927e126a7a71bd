import assert from "node:assert/strict";
import { lanesOf } from "../../../clients/dashboard/lanes.ts";
import type { PlaceEvent } from "../../../protocol/admin.ts";

function events(...lines: string[]) {
  return lines.map((line) => {
    const [at, place, seat, what] = line.split(" ");
    return { at: Number(at), place, seat: Number(seat), what } as PlaceEvent;
  });
}

Deno.test("a lane has visits one after another, and waits that overlap in rows of their own", () => {
  const [lane] = lanesOf(events(
    ...["0 a 0 asked", "1 a 0 granted", "2 a 1 asked", "2 a 1 refused", "3 a 1 queued"],
    ...["4 a 2 queued", "5 a 0 lapsed", "5 a 1 granted", "6 a 0 queued", "7 a 2 released"],
  ));
  assert.deepEqual(lane.holds, [{ seat: 0, from: 1, to: 5 }, { seat: 1, from: 5, to: Infinity }]);
  assert.deepEqual(lane.waits, [
    { seat: 1, from: 3, to: 5, row: 0 },
    { seat: 2, from: 4, to: 7, row: 1 },
    { seat: 0, from: 6, to: Infinity, row: 0 },
  ]);
  assert.deepEqual(lane.refusals, events("2 a 1 refused"));
});

Deno.test("places are in natural order, and an end whose beginning is lost draws nothing", () => {
  const lanes = lanesOf(events("1 10-1 0 lapsed", "2 2-1 1 released"));
  assert.deepEqual(lanes.map(({ place, holds }) => [place, holds]), [["2-1", []], ["10-1", []]]);
});
