import { getLogger } from "@logtape/logtape";
import { Thread } from "../../node/thread.ts";
import type { Database } from "./database.ts";

const log = getLogger(["parlor", "store"]);

const WORKER = import.meta.resolve("./checkpoint_worker.ts");
/** The length of the write-ahead log, in pages, at which it is copied into the database. */
const DUE_PAGES = 2000;
/** The length at which SQLite does so itself, on the event loop, should the thread fall behind. */
const OVERDUE_PAGES = 8000;
const WRITES_PER_LOOK = 16;
/** In older versions, a checkpoint beside another connection's commit can damage the database. */
const SAFE_SINCE = "3.51.3";

/**
 * Copies the write-ahead log into the database on another thread, since syncing megabytes would
 * hold up every match. The log starts over only once all of it is copied, which that thread cannot
 * reach while commits go on; so the last few pages are copied here.
 */
export class Checkpointer implements AsyncDisposable {
  readonly #db: Database;
  /** If it cannot run, all is left for the last step. */
  readonly #thread = new Thread<string, void>(WORKER, () => Promise.resolve());
  #enabled: boolean;
  #copying: Promise<void> | null = null;
  #writes = 0;

  constructor(db: Database) {
    const version = db.value<string>("SELECT sqlite_version()")!;
    this.#db = db;
    this.#enabled = isAtLeast(version, SAFE_SINCE);
    if (this.#enabled) db.exec(`PRAGMA wal_autocheckpoint = ${OVERDUE_PAGES}`);
  }

  /** Resolves once no checkpoint is under way. */
  get settled(): Promise<void> {
    return this.#copying ?? Promise.resolve();
  }

  /** Call it for each write, outside any transaction. It never throws. */
  countWrite(): void {
    if (++this.#writes < WRITES_PER_LOOK || this.#copying || !this.#enabled) return;
    this.#writes = 0;
    this.#copying = this.#copyIfDue()
      // What was committed stays in the log, and a disk that fails will fail a commit too.
      .catch((error) => log.debug("A checkpoint failed: {error}", { error }))
      .finally(() => this.#copying = null);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#enabled = false;
    await this.settled;
    await this.#thread[Symbol.asyncDispose]();
  }

  get #due(): boolean {
    return this.#db.row<{ log: number }>("PRAGMA wal_checkpoint(NOOP)")!.log >= DUE_PAGES;
  }

  async #copyIfDue(): Promise<void> {
    if (this.#due) await this.#thread.run(this.#db.path);
    if (this.#due) this.#db.exec("PRAGMA wal_checkpoint(PASSIVE)");
  }
}

function isAtLeast(version: string, least: string): boolean {
  const [ours, theirs] = [version, least].map((text) => text.split(".").map(Number));
  return (ours.map((part, at) => part - theirs[at]).find((gap) => gap !== 0) ?? 0) >= 0;
}
