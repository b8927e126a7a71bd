/** Copying a database while its server runs. */
import { existsSync, rmSync } from "node:fs";
import { backup } from "node:sqlite";
import { UserError } from "../../node/user_error.ts";
import { checkWholly } from "./damage.ts";
import { Database } from "./database.ts";
import { isFileTrouble, readFolder } from "./folder.ts";
import { readRoom, recover } from "./recovery.ts";

export interface BackupSummary {
  readonly rooms: number;
  readonly matches: number;
  readonly accounts: number;
  readonly bytes: number;
}

/** Writes the folder's database, as of one moment, to a new file, and checks all of the copy. */
export async function backUp(folder: string, target: string): Promise<BackupSummary> {
  if (existsSync(target)) {
    throw new UserError(`${target} exists already. Choose another name, or delete it first.`);
  }
  // Only a whole, checked copy gets the real name.
  const draft = `${target}.${Deno.pid}.partial`;
  return await readFolder(folder, async (source) => {
    try {
      using file = Deno.openSync(draft, { createNew: true, write: true, mode: 0o600 });
      // Inside one read, the server's commits neither show in the copy nor make it start over.
      source.row("SELECT 1 FROM sqlite_schema");
      await backup(source.connection, draft);
      source.exec("COMMIT");
      const summary = verify(draft);
      file.syncSync();
      Deno.renameSync(draft, target);
      return summary;
    } catch (cause) {
      rmSync(draft, { force: true });
      if (!isFileTrouble(cause)) throw cause;
      throw new UserError(`Cannot back ${folder} up to ${target}: ${cause.message}`, { cause });
    }
  });
}

function verify(path: string): BackupSummary {
  using db = new Database(path);
  // Out of WAL mode, the copy stays one file and can be read on a read-only disk.
  db.exec("PRAGMA journal_mode = DELETE");
  checkWholly(db);
  for (const room of recover(db).rooms) readRoom(db, room);
  const counts = db.row<Omit<BackupSummary, "bytes">>(
    `SELECT (SELECT count(key) FROM rooms) AS rooms, (SELECT count(*) FROM matches) AS matches,
            (SELECT count(password_hash) FROM identities) AS accounts`,
  )!;
  return { ...counts, bytes: Deno.statSync(path).size };
}
