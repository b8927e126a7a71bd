// deno-lint-ignore-file require-await -- `async` turns a throw into the rejection that callers expect.
/** The asynchronous `Store` over one synchronous connection. */
import { setImmediate } from "node:timers/promises";
import { type Batch, type Store, UnknownOutcomeError } from "../../../actors/store.ts";
import { pruneGuests } from "../identities.ts";
import { loadRater, needsRater } from "../ratings.ts";
import { recordStores } from "../records.ts";
import type { Checkpointer } from "./checkpointer.ts";
import type { Database } from "./database.ts";
import { pruneMatches, readMatchInSlices } from "./history.ts";
import { roomNames } from "./recovery.ts";
import { sqliteSql } from "./sql.ts";
import type { Journal } from "./journal.ts";

/** `normal` survives the death of the process; `full` also that of the machine. */
export type Durability = "normal" | "full";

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

interface Parts {
  readonly db: Database;
  readonly journal: Journal;
  readonly checkpointer: Checkpointer;
  readonly durability: Durability;
  requirePresent(): void;
  close(): Promise<void>;
}

export function sqliteStore(parts: Parts): Store {
  const { db, journal, checkpointer, durability, requirePresent, close } = parts;

  /** The work must change all or nothing, since it may be tried twice. */
  function synced<Outcome>(work: () => Outcome): Outcome {
    requirePresent();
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

  const sql = sqliteSql(db, synced, unsynced);
  const commit = (batches: readonly Batch[]): string[] => synced(() => journal.commit(batches));

  return {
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

    match: (id, take) => readMatchInSlices(db, id, take),
    async prune({ matches, guests }) {
      while (db.connection.isOpen && unsynced(() => pruneMatches(db, matches))) {
        await setImmediate();
      }
      while (db.connection.isOpen && await pruneGuests(sql, guests)) await setImmediate();
    },

    close,
  };
}
