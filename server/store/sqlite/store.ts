// deno-lint-ignore-file require-await -- `async` turns a throw into the rejection that callers expect.
/** The asynchronous `Store` over one synchronous connection. */
import { type Batch, type Store, UnknownOutcomeError } from "../../../actors/store.ts";
import { pruneGuests } from "../identities.ts";
import { loadRater, needsRater } from "../ratings.ts";
import { recordStores, throwingStoreErrors } from "../records.ts";
import { letOthersRun } from "../slices.ts";
import type { Sql } from "../sql.ts";
import { Checkpointer } from "./checkpointer.ts";
import type { Database } from "./database.ts";
import { pruneMatches, readMatch } from "./history.ts";
import { type JournalLimits, SqliteJournal } from "./journal.ts";
import { Presence } from "./presence.ts";
import { recover, type Recovered, roomNames } from "./recovery.ts";
import { migrate } from "./schema.ts";

export interface SqliteOptions {
  /** `normal`, the default, survives the death of the process; `full` also that of the machine. */
  readonly durability?: "normal" | "full";
  /** Lets a test reach folding with few entries. */
  readonly limits?: JournalLimits;
  /** The most that the database may grow to, past which it acts as on a full disk. */
  readonly maxPages?: number;
}

const SQLITE_IOERR_WRITE = 778;

/**
 * After a failed sync a commit is not visible, but a restart might find it in the file. A failed
 * write, as past a quota, leaves no such doubt: the frame that commits is written last.
 */
function mayHaveCommitted(error: unknown): error is Error {
  return error instanceof Error && error.message.includes("disk I/O error") &&
    !("errcode" in error && error.errcode === SQLITE_IOERR_WRITE);
}

function isDiskFull(error: unknown): boolean {
  return error instanceof Error && error.message.includes("disk is full");
}

/** The store on an open database, which may be one in memory. `release` closes that. */
export function storeOn(
  db: Database,
  { durability = "normal", limits, maxPages }: SqliteOptions,
  release: () => Promise<void>,
  recovered: Recovered | null = null,
): Store {
  migrate(db);
  if (maxPages) db.exec(`PRAGMA max_page_count = ${maxPages}`);
  const journal = new SqliteJournal(db, recovered ?? recover(db), limits);
  const checkpointer = new Checkpointer(db);
  const presence = db.inMemory ? null : new Presence(db);

  /** The work must change all or nothing, since it may be tried twice. */
  function synced<Outcome>(work: () => Outcome): Outcome {
    presence?.require();
    checkpointer.countWrite();
    try {
      return work();
    } catch (error) {
      if (!isDiskFull(error) || !checkpointer.makeRoom()) throw error;
      return work();
    }
  }

  /** For writes that come in floods. The next commit's sync covers them, as the log is one file. */
  function unsynced<Outcome>(write: () => Outcome): Outcome {
    if (durability === "normal") return synced(write);
    return synced(() => {
      db.exec("PRAGMA synchronous = NORMAL");
      try {
        return write();
      } finally {
        db.exec("PRAGMA synchronous = FULL");
      }
    });
  }

  /** A sweep waits for a checkpoint, or all that it wrote meanwhile would be copied on the event loop. */
  async function mayGoOn(): Promise<boolean> {
    await checkpointer.settled;
    return db.connection.isOpen;
  }

  // One process uses a folder at a time, so whoever was listed before is gone.
  const node = crypto.randomUUID().slice(0, 8);
  db.exec(`CREATE TEMP TABLE IF NOT EXISTS nodes (id TEXT); DELETE FROM nodes`);
  db.run("INSERT INTO nodes VALUES ($node)", { node });
  const sql: Sql = {
    node,
    query: async (statement, values) => synced(() => db.rows(statement, values)),
    read: async (statement, values) => db.rows(statement, values),
    unsynced: async (statement, values) => unsynced(() => db.rows(statement, values)),
    together: async (statements, values) =>
      synced(() => db.transaction(() => statements.forEach((each) => db.run(each, values)))),
  };
  const commit = (batches: readonly Batch[]): string[] => synced(() => journal.commit(batches));

  return throwingStoreErrors<Store>({
    async commit(batches) {
      if (needsRater(batches)) await loadRater();
      try {
        return commit(batches);
      } catch (cause) {
        if (!mayHaveCommitted(cause)) throw cause;
        throw new UnknownOutcomeError(cause.message, { cause });
      }
    },
    async hasCommitted(batch) {
      // The next write goes over whatever the failed one left, which settles it.
      commit([]);
      return journal.has(batch);
    },
    probe: async () => void commit([]),
    openRooms: async () => roomNames(db),
    wakeRoom: async (key) => synced(() => journal.wakeRoom(key)),
    openRoom: async (id) => journal.openRoom(id),
    entries: async (id, after, upTo) => journal.entries(id, after, upTo),

    ...recordStores(sql),

    match: (id, take) => readMatch(db, id, take),
    async prune({ matches, guests }, date) {
      while (await mayGoOn() && unsynced(() => pruneMatches(db, matches))) await letOthersRun();
      while (await mayGoOn() && await pruneGuests(sql, guests, date)) await letOthersRun();
      if (db.inMemory) return;
      for (const step of journal.emptyingSteps()) {
        if (!await mayGoOn()) return;
        unsynced(step);
        await letOthersRun();
      }
      await checkpointer.empty();
    },

    async close() {
      await checkpointer[Symbol.asyncDispose]();
      try {
        // Closing merges the log into the file, which must still be the log's own.
        presence?.look();
      } finally {
        await release();
        presence?.[Symbol.dispose]();
      }
    },
  });
}
