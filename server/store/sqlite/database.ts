/** One SQLite connection, with its statements prepared once. */
import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";

/** How long to wait for another process, which blocks only while it opens or closes the file. */
const BUSY_TIMEOUT_MS = 2000;

export class Database implements Disposable {
  readonly connection: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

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
  run(sql: string, ...values: SQLInputValue[]): number {
    return Number(this.#prepared(sql).run(...values).changes);
  }

  rows<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  row<Row>(sql: string, ...values: SQLInputValue[]): Row | null {
    // `all` runs a statement to its end, so a RETURNING write has committed or thrown by then.
    return this.rows<Row>(sql, ...values)[0] ?? null;
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...values: SQLInputValue[]): Value | null {
    const row = this.row<Record<string, Value>>(sql, ...values);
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

  [Symbol.dispose](): void {
    this.#statements.clear();
    if (this.connection.isOpen) this.connection.close();
  }

  #prepared(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, statement = this.connection.prepare(sql));
    return statement;
  }
}
