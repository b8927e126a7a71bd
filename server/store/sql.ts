/**
 * The little of SQL that SQLite and PostgreSQL share, over which the rules of storage are written
 * once. Statements name tables as `parlor.<table>` and parameters as `$1`, `$2` and so on.
 * Columns are `text`, `integer`, `bigint`, `float8` (dates), `boolean` or `bigserial PRIMARY KEY`.
 */
export type SqlValue = string | number | boolean | null;

/** SQLite gives booleans as 0 and 1. */
export type SqlBoolean = boolean | number;

/** Runs one statement. */
export type Query = <Row>(statement: string, ...values: SqlValue[]) => Promise<Row[]>;

export interface Sql {
  /** The name of this process in the table `nodes`, which lists those that are alive. */
  readonly node: string;
  /** Statements take effect in the order that they were made. */
  readonly query: Query;
  /** For a long read, which holds up no other statement, and may overtake a write that is not done. */
  readonly read: Query;
  /**
   * For a write that comes in floods, and ends with `RETURNING`. It does not wait for the
   * disk: the next commit's sync covers it, as there is one log.
   */
  readonly unsynced: Query;
  /** Writes that do not depend on each other, all or none. They share the values. */
  together(statements: readonly string[], ...values: SqlValue[]): Promise<void>;
}
