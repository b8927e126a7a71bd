/** Copying a database while its server runs. */
import { existsSync, rmSync } from "node:fs";
import { UserError } from "../../node/user_error.ts";
import { copyRows } from "./copy.ts";
import { checkWholly } from "./damage.ts";
import { Database } from "./database.ts";
import { isFileTrouble, readFolder } from "./folder.ts";
import { logLine, parseLogRow } from "./log_row.ts";
import { readRoom, recover } from "./recovery.ts";
import { formatOf } from "./schema.ts";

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
  return await readFolder(folder, (source) => {
    try {
      using file = Deno.openSync(draft, { createNew: true, write: true, mode: 0o600 });
      checkWholly(source);
      const summary = copy(source, draft);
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

function copy(source: Database, path: string): BackupSummary {
  using db = new Database(path);
  // A draft that fails is thrown away, so it needs no journal on disk.
  db.exec("PRAGMA journal_mode = MEMORY; PRAGMA foreign_keys = OFF; PRAGMA secure_delete = ON");
  db.transaction(() => {
    copyRows(source, db);
    // The log of format 1 must stay as its own Parlor reads it.
    if (formatOf(db) > 1) dropFolded(db);
  });
  checkWholly(db);
  for (const room of recover(db).rooms) readRoom(db, room);
  const counts = db.row<Omit<BackupSummary, "bytes">>(
    `SELECT (SELECT count(key) FROM rooms) AS rooms, (SELECT count(*) FROM matches) AS matches,
            (SELECT count(password_hash) FROM identities) AS accounts`,
  )!;
  return { ...counts, bytes: Deno.statSync(path).size };
}

/** The log still has lines that were folded, among them those of deleted rooms and matches. */
function dropFolded(db: Database): void {
  const rows = db.rows<{ position: number; batches: string }>("SELECT * FROM log");
  db.run("DELETE FROM log");
  for (const { position, batches } of rows) {
    const text = parseLogRow(batches).filter(({ room, seq }) =>
      db.value("SELECT 1 FROM rooms WHERE number = $room AND folded_seq < $seq", { room, seq })
    ).map(logLine).join("");
    db.run("INSERT INTO log VALUES ($position, $text)", { position, text });
  }
}
