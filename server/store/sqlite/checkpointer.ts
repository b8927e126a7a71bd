import { statfsSync } from "node:fs";
import { getLogger } from "@logtape/logtape";
import { Thread } from "../../node/thread.ts";
import { checkpoint, type CheckpointTask } from "./checkpoint.ts";
import type { Database } from "./database.ts";
import type { Disk } from "./disk.ts";
import type { Presence } from "./presence.ts";

const log = getLogger(["parlor", "store"]);

const WORKER = import.meta.resolve("./checkpoint_worker.ts");
/** The length of the write-ahead log, in pages, at which it is copied into the database. */
const DUE_PAGES = 2000;
const MIN_DUE_PAGES = 8;
const PAGE_BYTES = 4096;
/** At this many times that length, SQLite does so itself, on the event loop. */
const OVERDUE = 4;
/** The most of a disk's free space that an overdue log takes. Copying it may need as much again. */
const SHARE_OF_DISK = 1 / 3;
const WRITES_PER_LOOK = 16;
/** In older versions, a checkpoint beside another connection's commit can damage the database. */
const SAFE_SINCE = "3.51.3";

function newThread(): Thread<CheckpointTask, void> {
  return new Thread(WORKER, (task) => Promise.try(checkpoint, task));
}

/**
 * Copies the write-ahead log into the database on another thread, so that its syncs hold up no read.
 * Writes wait meanwhile, since the log starts over only once all of it is copied.
 */
export class Checkpointer implements AsyncDisposable {
  readonly #thread = newThread();
  #enabled: boolean;
  #copying: Promise<void> | null = null;
  #writes = 0;
  #duePages = DUE_PAGES;
  /** What a reader in another process kept in the log the last time. */
  #leftPages = 0;

  constructor(
    private readonly db: Database,
    private readonly disk: Disk,
    private readonly presence: Presence | null = null,
  ) {
    const version = db.value<string>("SELECT sqlite_version()")!;
    this.#enabled = !db.inMemory && version.localeCompare(SAFE_SINCE, "en", { numeric: true }) >= 0;
    if (!db.inMemory) this.#fitToDisk();
  }

  /** Resolves once no checkpoint is under way. */
  get settled(): Promise<void> {
    return this.#copying ?? Promise.resolve();
  }

  /** Call it for each write, outside any transaction. It never throws. */
  countWrite(): void {
    if (++this.#writes < WRITES_PER_LOOK || this.#copying || !this.#enabled) return;
    this.#writes = 0;
    this.#start(() => this.#copyIfDue());
  }

  /** Copies the log and gives its space back. False if that cannot be done. */
  makeRoom(): boolean {
    try {
      const { log, checkpointed } = this.#checkpoint("PASSIVE");
      if (log <= 0 || checkpointed < log) return false;
      // Waiting for a reader in another process would hold up every match.
      const { busy } = this.db.withoutWaiting(() => this.#checkpoint("TRUNCATE"));
      this.#fitToDisk();
      return !busy;
    } catch {
      return false;
    }
  }

  /** Empties the log, whose older pages hold what has been deleted since. */
  async empty(): Promise<void> {
    await this.settled;
    if (!this.#enabled) return;
    await this.#start(async () => {
      // A quiet server does not keep a thread for one job an hour.
      await using thread = newThread();
      await this.#copy(thread, "TRUNCATE");
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#enabled = false;
    await this.settled;
    await this.#thread[Symbol.asyncDispose]();
  }

  #start(copy: () => Promise<void>): Promise<void> {
    return this.#copying ??= copy()
      // What was committed stays in the log, and a disk that fails will fail a commit too.
      .catch((error) => log.debug("A checkpoint failed: {error}", { error }))
      .finally(() => this.#copying = null);
  }

  async #copyIfDue(): Promise<void> {
    const { log } = this.#checkpoint("NOOP");
    if (log < this.#leftPages) this.#leftPages = 0;
    if (log >= this.#leftPages + this.#duePages) await this.#copy(this.#thread, "PASSIVE");
  }

  async #copy(thread: Thread<CheckpointTask, void>, mode: "PASSIVE" | "TRUNCATE"): Promise<void> {
    // No write waits for the thread to start.
    await thread.run(null);
    await this.disk.alone(() => {
      // The thread goes by the path, and this log would damage a database that was put there meanwhile.
      this.presence?.look();
      this.presence?.require();
      return thread.run({ path: this.db.path, mode });
    });
    this.#leftPages = this.#checkpoint("NOOP").log;
    this.#fitToDisk();
  }

  #checkpoint(
    mode: "NOOP" | "PASSIVE" | "TRUNCATE",
  ): Record<"busy" | "log" | "checkpointed", number> {
    return this.db.row(`PRAGMA wal_checkpoint(${mode})`)!;
  }

  /** A log that has filled the disk can no longer be copied, so on a small disk it is kept short. */
  #fitToDisk(): void {
    const pages = Math.floor(freeBytes(this.db.path) * SHARE_OF_DISK / OVERDUE / PAGE_BYTES);
    this.#duePages = Math.max(MIN_DUE_PAGES, Math.min(DUE_PAGES, pages));
    // A reader in another process makes the log grow. It is cut back afterwards.
    this.db.exec(`
      PRAGMA wal_autocheckpoint = ${this.#duePages * (this.#enabled ? OVERDUE : 1)};
      PRAGMA journal_size_limit = ${2 * this.#duePages * PAGE_BYTES};
    `);
  }
}

function freeBytes(path: string): number {
  try {
    const { bavail, bsize } = statfsSync(path);
    return bavail * bsize;
  } catch {
    // A program that embeds the server may have no leave to ask.
    return Infinity;
  }
}
