/** The data folder: finding, locking, making and vetting its database. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../node/user_error.ts";
import { DamageError, isDamage } from "./damage.ts";
import { Database } from "./database.ts";
import { APPLICATION_ID, FORMAT_VERSION, formatOf, migrate } from "./schema.ts";

export function databasePath(folder: string): string {
  return join(folder, "parlor.db");
}

/**
 * Makes the folder if need be and claims it for this server, until the claim is disposed of. The
 * system gives it up when the process ends, however it ends.
 */
export function claimFolder(folder: string): Disposable {
  Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  using held = new DisposableStack();
  // Anyone may delete the file, so the folder is locked too where it can be. Older versions lock only the file.
  const locks = [
    held.use(Deno.openSync(join(folder, "parlor.lock"), { create: true, write: true })),
    ...Deno.build.os === "windows" ? [] : [held.use(Deno.openSync(folder))],
  ];
  if (locks.every((lock) => lock.tryLockSync(true))) return held.move();
  throw new UserError(
    `Another Parlor server is using ${folder}. Stop it, or give this one its own --data folder.`,
  );
}

/** Builds the database aside, so that a file by the real name is always a whole one. */
export function createIfMissing(path: string): void {
  if (existsSync(path)) return;
  if (existsSync(`${path}-wal`)) {
    throw new UserError(
      `${path} is missing, but its log ${path}-wal is there. Put the database back, or move ` +
        "the log away to start with an empty one.",
    );
  }
  const draft = `${path}.new`;
  Deno.writeFileSync(draft, new Uint8Array(), { mode: 0o600 });
  {
    using db = new Database(draft);
    migrate(db);
  }
  Deno.renameSync(draft, path);
}

/** Opens one of Parlor's databases, of this format or an older, in a way that cannot change it. */
export function openUntouched(path: string): Database {
  if (!existsSync(path)) {
    throw new UserError(`There is no database at ${path}. Name the server's folder with --data.`);
  }
  // SQLite would take an empty file for a new database, and delete its log.
  if (Deno.statSync(path).size === 0) throw new DamageError("the file is empty");
  // On closing, a writable connection merges a log into the file; a read-only one leaves an empty
  // log behind where there was none. Each is chosen where it does neither.
  const db = new Database(path, { readOnly: existsSync(`${path}-wal`) });
  try {
    db.exec("PRAGMA query_only = ON");
    requireOurs(db);
    return db;
  } catch (error) {
    db[Symbol.dispose]();
    throw error;
  }
}

/**
 * Reads from a folder's database, whether or not a server is using it, and explains a failure. It
 * may be of an older format, but every format keeps its matches alike.
 */
export async function readFolder<Found>(
  folder: string,
  read: (db: Database) => Found | Promise<Found>,
): Promise<Found> {
  try {
    using db = openUntouched(databasePath(folder));
    // One transaction, since the server may commit and prune meanwhile.
    db.exec("BEGIN");
    return await read(db);
  } catch (error) {
    throw explain(error, folder);
  }
}

function requireOurs(db: Database): void {
  if (db.value("PRAGMA application_id") !== APPLICATION_ID) {
    throw new UserError(
      `${db.path} is some other program's database. Move it away, or choose another --data folder.`,
    );
  }
  const format = formatOf(db);
  if (format > FORMAT_VERSION) {
    throw new UserError(
      `${db.path} was written by a newer Parlor (format ${format}; this one reads up to ` +
        `${FORMAT_VERSION}). Upgrade Parlor, or restore a backup from before the upgrade.`,
    );
  }
}

/** Turns what went wrong with a folder's files into what to do about it. Bugs pass through. */
export function explain(error: unknown, folder: string): unknown {
  if (error instanceof UserError) return error;
  const path = databasePath(folder);
  if (isDamage(error)) {
    return new UserError(
      `${path} is damaged (${error.message}). It was left as it is. Restore a backup, or move ` +
        "the folder away to start with an empty one.",
      { cause: error },
    );
  }
  if (!isFileTrouble(error)) return error;
  return new UserError(
    `Cannot use the data folder ${folder}: ${error.message}. Check that it is a folder, that ` +
      "you may write in it and that its disk has room, or choose another with --data.",
    { cause: error },
  );
}

/** Errors of the system and of SQLite have a code. */
export function isFileTrouble(error: unknown): error is Error {
  return error instanceof Deno.errors.NotCapable || error instanceof Error && "code" in error;
}
