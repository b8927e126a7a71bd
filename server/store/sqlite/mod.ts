/** The default store: one SQLite file in the data folder. */
import type { Store } from "../../../actors/store.ts";
import { Checkpointer } from "./checkpointer.ts";
import { checkQuickly } from "./damage.ts";
import { Database } from "./database.ts";
import { claimFolder, createIfMissing, databasePath, explain, openUntouched } from "./folder.ts";
import { Journal, type JournalLimits } from "./journal.ts";
import { watchPresence } from "./presence.ts";
import { recover, type Recovered } from "./recovery.ts";
import { FORMAT_VERSION, formatOf, migrate } from "./schema.ts";
import { type Durability, sqliteStore } from "./store.ts";

export type { Durability };

export interface SqliteOptions {
  /** `normal` by default. */
  readonly durability?: Durability;
  /** Lets a test reach folding with few entries. */
  readonly limits?: JournalLimits;
  /** The most that the database may grow to, past which it acts as on a full disk. */
  readonly maxPages?: number;
}

/**
 * Opens the store in a folder, making both if need be. A database that is in use, damaged, foreign
 * or of a newer format is refused with a `UserError`, and is not changed.
 */
export async function openSqliteStore(folder: string, options: SqliteOptions = {}): Promise<Store> {
  const { durability } = options;
  const path = databasePath(folder);
  const held = new AsyncDisposableStack();
  try {
    held.use(claimFolder(folder));
    createIfMissing(path);
    const recovered = inspect(path);

    const db = held.use(new Database(path));
    db.exec(`
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = ${durability === "full" ? "FULL" : "NORMAL"};
      PRAGMA temp_store = MEMORY;
    `);
    return storeOn(db, options, () => held.disposeAsync(), recovered);
  } catch (error) {
    await held.disposeAsync();
    throw explain(error, folder);
  }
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
  const journal = new Journal(db, recovered ?? recover(db), limits);
  const checkpointer = new Checkpointer(db);
  const close = (): Promise<void> => checkpointer[Symbol.asyncDispose]().then(release);
  const requirePresent = db.inMemory ? () => {} : watchPresence(db.path);
  return sqliteStore({ db, journal, checkpointer, durability, requirePresent, close });
}

/** Vets the database before anything can write to it. Null if it must be migrated to be read. */
function inspect(path: string): Recovered | null {
  using db = openUntouched(path);
  checkQuickly(db);
  return formatOf(db) === FORMAT_VERSION ? recover(db) : null;
}
