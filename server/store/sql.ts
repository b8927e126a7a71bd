/**
 * The little of SQL that SQLite and PostgreSQL share, over which the rules of storage are written
 * once. Statements name tables as `parlor.<table>` and parameters as `$1`, `$2` and so on.
 */
export type SqlValue = string | number | boolean | null;

/** SQLite gives booleans as 0 and 1. */
export type SqlBoolean = boolean | number;

export interface Sql {
  /** The name of this process in the table `nodes`, which lists those that are alive. */
  readonly node: string;
  /** Runs one statement. Those of one `Sql` take effect in the order that they were made. */
  query<Row>(statement: string, ...values: SqlValue[]): Promise<Row[]>;
  /**
   * The same for a write that comes in floods, and ends with `RETURNING`. It does not wait for the
   * disk: the next commit's sync covers it, as there is one log.
   */
  unsynced<Row>(statement: string, ...values: SqlValue[]): Promise<Row[]>;
  /** Writes that do not depend on each other, all or none. They share the values. */
  together(statements: readonly string[], ...values: SqlValue[]): Promise<void>;
}
