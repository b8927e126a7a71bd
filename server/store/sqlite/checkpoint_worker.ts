/** The thread of a `Checkpointer`. */
import { workOn } from "../../node/thread_work.ts";
import { Database } from "./database.ts";

/** Each pass copies what was written during the one before, so each is shorter. */
const PASSES = 3;

workOn((path: string): void => {
  // Had the file been moved away, opening would put an empty database in its place.
  Deno.statSync(path);
  using db = new Database(path);
  for (let pass = 0; pass < PASSES; pass++) db.exec("PRAGMA wal_checkpoint(PASSIVE)");
});
