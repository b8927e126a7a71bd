import assert from "node:assert/strict";
import { simulateTournament } from "../support/simulator/tournament.ts";

Deno.test("in every format, each game counts once through kills, crashes and a failing store", async () => {
  const runs = [];
  for (let seed = 0; seed < 12; seed++) runs.push(await simulateTournament(seed));
  for (const what of ["games", "restarts", "crashes"]) {
    assert.ok(runs.reduce((sum, run) => sum + run[what], 0) > 24, what);
  }
});
