/** One SQLite connection, with its statements prepared once. */
import { DatabaseSync, type StatementSync } from "node:sqlite";
import { numbered, type SqlValue, type SqlValues } from "../sql.ts";

/** How long to wait for another process, which blocks only while it opens or closes the file. */
const BUSY_TIMEOUT_MS = 2000;

interface Prepared {
  readonly statement: StatementSync;
  bind(values?: SqlValues): Exclude<SqlValue, boolean>[];
}

/** Shared SQL in SQLite's own words. */
export function inSqlite(shared: string): string {
  return shared.replaceAll("parlor.", "")
    .replaceAll(/json_each_text\((\$\w+)::text::json\)/g, "json_each($1)")
    .replaceAll("bigserial PRIMARY KEY", "INTEGER PRIMARY KEY AUTOINCREMENT");
}

export class Database implements Disposable {
  readonly connection: DatabaseSync;
  readonly #statements = new Map<string, Prepared>();

  constructor(readonly path: string, options: { readonly readOnly?: boolean } = {}) {
    this.connection = new DatabaseSync(path, options);
    // On macOS, a plain sync leaves the data in the drive's cache.
    this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA fullfsync = ON`);
  }

  get inMemory(): boolean {
    return this.path === ":memory:";
  }

  exec(script: string): void {
    this.connection.exec(script);
  }

  /** Returns how many rows changed. */
  run(sql: string, values?: SqlValues): number {
    const { statement, bind } = this.#prepared(sql);
    return Number(statement.run(...bind(values)).changes);
  }

  rows<Row>(sql: string, values?: SqlValues): Row[] {
    const { statement, bind } = this.#prepared(sql);
    return statement.all(...bind(values)) as Row[];
  }

  row<Row>(sql: string, values?: SqlValues): Row | null {
    // `all` runs a statement to its end, so a RETURNING write has committed or thrown by then.
    return this.rows<Row>(sql, values)[0] ?? null;
  }

  /** The first column of the first row. */
  value<Value>(sql: string, values?: SqlValues): Value | null {
    const row = this.row<Record<string, Value>>(sql, values);
    return row && Object.values(row)[0];
  }

  /** Runs `work` as one transaction, or as part of the one that is open. */
  transaction<Outcome>(work: () => Outcome): Outcome {
    if (this.connection.isTransaction) return work();
    this.run("BEGIN");
    try {
      const outcome = work();
      this.run("COMMIT");
      return outcome;
    } catch (error) {
      // After some errors, a full disk among them, SQLite has already rolled back.
      if (this.connection.isTransaction) this.exec("ROLLBACK");
      throw error;
    }
  }

  /** Runs `work` so that it gives up at once where it would wait for another process. */
  withoutWaiting<Outcome>(work: () => Outcome): Outcome {
    this.exec("PRAGMA busy_timeout = 0");
    try {
      return work();
    } finally {
      this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  [Symbol.dispose](): void {
    this.#statements.clear();
    if (this.connection.isOpen) this.connection.close();
  }

  #prepared(sql: string): Prepared {
    return this.#statements.getOrInsertComputed(sql, () => {
      const { text, names } = numbered(inSqlite(sql), "?");
      return {
        statement: this.connection.prepare(text),
        bind: (values = {}) =>
          names.map((name) => typeof values[name] === "boolean" ? +values[name] : values[name]),
      };
    });
  }
}
