/** A process that commits moves to a folder and prints each `seq` that is safe, until it is killed. */
import { setImmediate } from "node:timers/promises";
import { openSqliteStore } from "../../../server/store/sqlite/mod.ts";
import { moves, opening } from "./records.ts";

const MOST_MOVES = 200_000;

const limits = { logBytes: 4000, tailEntries: 30, stepBytes: 1000 };
const store = await openSqliteStore(Deno.args[0], { limits });
await store.commit([opening("a"), opening("b")]);
for (let seq = 1; seq <= MOST_MOVES; seq++) {
  await store.commit([moves("a", seq - 1, seq), moves("b", seq - 1, seq)]);
  console.log(String(seq));
  // Checkpoints need the event loop to turn.
  await setImmediate();
}
