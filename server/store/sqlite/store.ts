// deno-lint-ignore-file require-await -- `async` turns a throw into the rejection that callers expect.
/** The asynchronous `Store` over one synchronous connection. */
import { setTimeout as delay } from "node:timers/promises";
import { type Batch, type Store, UnknownOutcomeError } from "../../../actors/store.ts";
import { withUsers } from "../embedding.ts";
import { pruneGuests } from "../identities.ts";
import { recordStores, throwingStoreErrors } from "../records.ts";
import { letOthersRun } from "../slices.ts";
import { sqlOver, type SqlValue, type SqlValues } from "../sql.ts";
import { beginLog } from "./checkpoint.ts";
import { Checkpointer } from "./checkpointer.ts";
import type { Database } from "./database.ts";
import { Disk, LogFile, type Sync } from "./disk.ts";
import { pruneMatches, readMatch } from "./history.ts";
import { type JournalLimits, SqliteJournal } from "./journal.ts";
import { Presence } from "./presence.ts";
import { recover, type Recovered, roomNames } from "./recovery.ts";
import { migrate } from "./schema.ts";

export interface SqliteOptions {
  /** `normal` survives the death of the process; `full`, the default, also that of the machine. */
  readonly durability?: "normal" | "full";
  /** Lets a test be the disk of a database in memory. */
  readonly sync?: Sync;
  /** Lets a test reach folding with few entries. */
  readonly limits?: JournalLimits;
  /** The most that the database may grow to, past which it acts as on a full disk. */
  readonly maxPages?: number;
}

const SQLITE_IOERR_WRITE = 778;
const RETRY_MS = 500;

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

const WRITES = /\b(INSERT|UPDATE|DELETE|REPLACE)\b/;

/** The players, names, rooms and tournaments that a statement is about. */
function subjectsOf(values: SqlValues = {}): SqlValue[] {
  return Object.keys(values).filter((name) => /^(id|player\d*|key|room)$/.test(name))
    .map((name) => values[name]).filter(Boolean);
}

function subjectsOfBatch({ seating, news, finished }: Batch): string[] {
  if (!seating && !news && !finished) return [];
  const matches = finished?.flatMap(({ id, members }) => [id, ...members.map(({ id }) => id)]);
  return [...seating ?? [], ...news ?? []].map(({ player }) => player).concat(matches ?? []);
}

/** The store on an open database, which may be one in memory. `release` closes that. */
export function storeOn(
  db: Database,
  { durability = "full", sync, limits, maxPages }: SqliteOptions,
  release: () => Promise<void>,
  recovered: Recovered | null = null,
): Store {
  migrate(db);
  if (maxPages) db.exec(`PRAGMA max_page_count = ${maxPages}`);
  const journal = new SqliteJournal(db, recovered ?? recover(db), limits);
  const presence = db.inMemory ? null : new Presence(db);
  try {
    beginLog(db);
  } catch {
    // A server starts on a full disk too.
  }
  const logFile = db.inMemory || durability === "normal" ? null : new LogFile(`${db.path}-wal`);
  const disk = new Disk(sync ?? logFile?.sync);
  const checkpointer = new Checkpointer(db, disk, presence);

  /** The work must change all or nothing, since it may be tried twice. */
  function write<Outcome>(work: () => Outcome, subjects?: readonly SqlValue[]): Promise<Outcome> {
    return disk.write(() => writeNow(work), subjects);
  }

  /** Only the journal can ask later how a write came out, so any other waits until that is known. */
  async function writeRecord<Outcome>(work: () => Outcome, subjects: SqlValue[]): Promise<Outcome> {
    let outcome!: Outcome;
    try {
      await write(() => outcome = work(), subjects);
    } catch (error) {
      if (!logFile || !(error instanceof UnknownOutcomeError)) throw error;
      while (await disk.write(() => false).catch(() => true)) {
        if (!db.connection.isOpen) throw error;
        await delay(RETRY_MS);
      }
    }
    return outcome;
  }

  function writeNow<Outcome>(work: () => Outcome): Outcome {
    presence?.require();
    checkpointer.countWrite();
    try {
      return work();
    } catch (error) {
      if (!isDiskFull(error) || !checkpointer.makeRoom()) throw error;
      return work();
    }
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
  function query<Row>(statement: string, values?: SqlValues): Promise<Row[]> {
    const run = (): Row[] => db.rows(statement, values);
    const subjects = subjectsOf(values);
    return WRITES.test(statement) ? writeRecord(run, subjects) : disk.read(run, subjects);
  }
  const sql = sqlOver({
    node,
    query,
    read: query,
    // A flood of writes shares its syncs anyway.
    unsynced: query,
    together: (statements, values) =>
      writeRecord(
        () => db.transaction(() => statements.forEach((each) => db.run(each, values))),
        subjectsOf(values),
      ),
  });
  const commit = (batches: readonly Batch[]): Promise<string[]> =>
    write(() => journal.commit(batches), batches.flatMap(subjectsOfBatch));

  return throwingStoreErrors<Store>({
    async commit(batches) {
      try {
        return await commit(batches);
      } catch (cause) {
        if (!mayHaveCommitted(cause)) throw cause;
        throw new UnknownOutcomeError(cause.message, { cause });
      }
    },
    async hasCommitted(batch) {
      // The next write goes over whatever the failed one left, which settles it.
      await commit([]);
      return journal.has(batch);
    },
    probe: async () => void await commit([]),
    openRooms: async () => roomNames(db),
    wakeRoom: (key) => write(() => journal.wakeRoom(key)),
    openRoom: async (id) => journal.openRoom(id),
    entries: async (id, after, upTo) => journal.entries(id, after, upTo),

    ...recordStores(sql),

    async match(id, take) {
      const match = await disk.read(() => {}, [id]).then(() => readMatch(db, id, take));
      return match && withUsers(query, match);
    },
    async prune({ matches, guests, sparesUnreported }, date) {
      while (await mayGoOn() && await write(() => pruneMatches(db, matches, sparesUnreported))) {
        await letOthersRun();
      }
      while (await mayGoOn() && await pruneGuests(sql, guests, date)) await letOthersRun();
      if (db.inMemory) return;
      for (const step of journal.emptyingSteps()) {
        if (!await mayGoOn()) return;
        await write(step);
        await letOthersRun();
      }
      await checkpointer.empty();
    },

    async close() {
      await checkpointer[Symbol.asyncDispose]();
      await disk.alone(() => Promise.resolve()).catch(() => {});
      try {
        // Closing merges the log into the file, which must still be the log's own.
        presence?.look();
      } finally {
        await release();
        logFile?.[Symbol.dispose]();
        presence?.[Symbol.dispose]();
      }
    },
  });
}
