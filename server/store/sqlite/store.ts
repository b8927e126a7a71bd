// deno-lint-ignore-file require-await -- `async` turns a throw into the rejection that callers expect.
/** The asynchronous `Store` over one synchronous connection. */
import { setImmediate } from "node:timers/promises";
import { type Store, UnknownOutcomeError } from "../../../actors/store.ts";
import { numberedBelow, pageOf } from "../paging.ts";
import type { Checkpointer } from "./checkpointer.ts";
import type { Database } from "./database.ts";
import { leaderboard, listMatches, pruneMatches, ratingsOf, readMatch } from "./history.ts";
import { identityStore, pruneGuests } from "../identities.ts";
import { sqliteSql } from "./sql.ts";
import type { Journal } from "./journal.ts";

/** `normal` survives the death of the process; `full` also that of the machine. */
export type Durability = "normal" | "full";

interface RecordRow {
  readonly number: number;
  readonly record: string;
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

interface Parts {
  readonly db: Database;
  readonly journal: Journal;
  readonly checkpointer: Checkpointer;
  readonly durability: Durability;
  close(): Promise<void>;
}

export function sqliteStore({ db, journal, checkpointer, durability, close }: Parts): Store {
  /** For writes that come in floods. The next commit's sync covers them, as the log is one file. */
  function unsynced<Outcome>(write: () => Outcome): Outcome {
    checkpointer.countWrite();
    if (durability === "normal") return write();
    db.exec("PRAGMA synchronous = NORMAL");
    try {
      return write();
    } finally {
      db.exec("PRAGMA synchronous = FULL");
    }
  }

  const sql = sqliteSql(db, unsynced);

  return {
    async commit(batches) {
      checkpointer.countWrite();
      try {
        return journal.commit(batches);
      } catch (cause) {
        if (!mayHaveCommitted(cause)) throw cause;
        throw new UnknownOutcomeError(cause.message, { cause });
      }
    },
    async hasCommitted(batch) {
      // The next write goes over whatever the failed one left, which settles it.
      journal.commit([]);
      return journal.has(batch);
    },
    probe: async () => void journal.commit([]),
    openRooms: async () => journal.openRooms(),
    openRoom: async (id) => journal.openRoom(id),

    ...identityStore(sql),

    match: async (id) => readMatch(db, id),
    matches: async (query) => listMatches(db, query),
    leaderboard: async (game, query) => leaderboard(db, game, query),
    ratings: async (player) => ratingsOf(db, player),
    async prune({ matches, guests }) {
      const steps = pruneMatches(db, matches);
      while (db.connection.isOpen && !unsynced(() => steps.next().done)) await setImmediate();
      while (db.connection.isOpen && await pruneGuests(sql, guests)) await setImmediate();
    },

    async sanctions() {
      return db.rows<RecordRow>("SELECT record FROM sanctions ORDER BY number")
        .map(({ record }) => JSON.parse(record));
    },
    async addSanction(sanction) {
      db.run(
        "INSERT INTO sanctions (id, record) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET record = ?2",
        sanction.id,
        JSON.stringify(sanction),
      );
    },
    removeSanction: async (id) => db.run("DELETE FROM sanctions WHERE id = ?", id) > 0,
    async addAudit(entry) {
      db.run("INSERT INTO audit (record) VALUES (?)", JSON.stringify(entry));
    },
    async audit(query) {
      const rows = db.rows<RecordRow>(
        "SELECT * FROM audit WHERE number < ? ORDER BY number DESC LIMIT ?",
        numberedBelow(query),
        query.limit + 1,
      );
      return pageOf(rows, query, (row) => row.number, (row) => JSON.parse(row.record));
    },

    close,
  };
}
