import { randomInt } from "node:crypto";
import { renameSync, rmSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Database } from "./database.ts";

/** A look costs as much as a commit, so those that follow closely share one. */
const LOOK_EVERY_MS = 250;
/** Where the file's header has `schema_version`, which only has to differ after a change. */
const STAMP_OFFSET = 40;
/** An operator who adds an index or runs `VACUUM` raises it by one, and that is no copy. */
const MOST_SCHEMA_CHANGES = 1000;

/**
 * Watches that a database and its log are still the files that were opened. The system lets a
 * process write on to one that was deleted, replaced or copied over, and no restart would find any
 * of it. Dispose of it after the database: closing any descriptor of a file ends SQLite's locks.
 */
export class Presence implements Disposable {
  readonly #paths: readonly string[];
  readonly #opened: readonly (string | undefined)[];
  readonly #file: Deno.FsFile;
  /** The second is the file's for as long as a reader or a full disk keeps the first in the log. */
  readonly #stamps: readonly number[];
  #lookedAt = -Infinity;
  #trouble: string | undefined;

  constructor(private readonly db: Database) {
    // A copy keeps the file's identity, so this run marks the contents as its own.
    const stamp = randomInt(2 ** 20, 2 ** 30);
    db.connection.enableDefensive(false);
    try {
      db.exec(`PRAGMA schema_version = ${stamp}; PRAGMA wal_checkpoint(PASSIVE)`);
    } catch {
      // A server starts on a full disk too.
    }
    db.connection.enableDefensive(true);
    this.#paths = [db.path, `${db.path}-wal`].map((path) => resolve(path));
    this.#opened = this.#paths.map(identityOf);
    this.#file = Deno.openSync(db.path);
    this.#stamps = [stamp, this.#stampInFile()];
  }

  /** Throws if what is written now would be lost. */
  require(): void {
    if (performance.now() - this.#lookedAt >= LOOK_EVERY_MS) this.look();
    if (this.#trouble) throw new Error(this.#trouble);
  }

  look(): void {
    if (!this.db.connection.isOpen) return;
    this.#lookedAt = performance.now();
    const gone = this.#paths.find((path, index) => identityOf(path) !== this.#opened[index]);
    this.#trouble = gone && `${gone} was deleted, moved or replaced while the server ran`;
    const found = this.#stampInFile();
    if (gone || this.#stamps.some((own) => found >= own && found <= own + MOST_SCHEMA_CHANGES)) {
      return;
    }
    this.#trouble = `${this.#paths[0]} was overwritten while the server ran. Restart the server`;
    this.#abandon();
  }

  [Symbol.dispose](): void {
    this.#file[Symbol.dispose]();
  }

  #stampInFile(): number {
    const bytes = new DataView(new ArrayBuffer(4));
    this.#file.seekSync(STAMP_OFFSET, Deno.SeekMode.Start);
    const read = this.#file.readSync(new Uint8Array(bytes.buffer));
    return read === 4 ? bytes.getInt32(0) : NaN;
  }

  /** The log is of the former contents, and would damage the new ones at a close or a start. */
  #abandon(): void {
    const [path, log] = this.#paths;
    renameSync(log, `${log}.old`);
    rmSync(`${path}-shm`, { force: true });
    // SQLite merges no log into a file that has moved.
    const aside = `${path}.overwritten`;
    renameSync(path, aside);
    try {
      this.db[Symbol.dispose]();
    } finally {
      renameSync(aside, path);
    }
  }
}

function identityOf(path: string): string | undefined {
  const file = statSync(path, { bigint: true, throwIfNoEntry: false });
  return file && `${file.dev}:${file.ino}`;
}
