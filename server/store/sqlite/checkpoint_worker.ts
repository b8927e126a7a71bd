/** The thread of a `Checkpointer`. Each message names a database, and is answered with any error. */
import { Database } from "./database.ts";

/** Each pass copies what was written during the one before, so each is shorter. */
const PASSES = 3;

self.onmessage = ({ data: path }: MessageEvent<string>): void => {
  try {
    // Had the file been moved away, opening would put an empty database in its place.
    Deno.statSync(path);
    using db = new Database(path);
    for (let pass = 0; pass < PASSES; pass++) db.exec("PRAGMA wal_checkpoint(PASSIVE)");
    self.postMessage(null);
  } catch (error) {
    self.postMessage(String(error));
  }
};
