/**
 * The little of SQL that SQLite and PostgreSQL share, over which the rules of storage are written
 * once. Statements name tables as `parlor.<table>` and parameters as `$name`.
 * Columns are `text`, `integer`, `bigint`, `float8` (dates), `boolean` or `bigserial PRIMARY KEY`.
 */
export type SqlValue = string | number | boolean | null;

/** A statement's parameters, by name. It may use only some of them. */
export type SqlValues<Value = SqlValue> = Readonly<Record<string, Value>>;

/** SQLite gives booleans as 0 and 1. */
export type SqlBoolean = boolean | number;

/** Runs one statement. */
export type Query = <Row>(statement: string, values?: SqlValues) => Promise<Row[]>;

/** What each database provides. */
export interface Driver {
  /** The name of this process in the table `nodes`, which lists those that are alive. */
  readonly node: string;
  /** Statements take effect in the order that they were made. */
  readonly query: Query;
  /** For a long read, which holds up no other statement, and may overtake a write that is not done. */
  readonly read: Query;
  /**
   * For a write that comes in floods, and ends with `RETURNING`. It need not wait for the
   * disk: the next commit's sync covers it, as there is one log.
   */
  readonly unsynced: Query;
  /** Writes that do not depend on each other, all or none. They share the values. */
  together(statements: readonly string[], values?: SqlValues): Promise<void>;
}

export interface Sql extends Driver {
  /** The first column of each row of a `query`. */
  column<Value>(statement: string, values?: SqlValues): Promise<Value[]>;
  /** The same of its first row, if it has one. */
  value<Value>(statement: string, values?: SqlValues): Promise<Value | null>;
  /** Whether a `query` gives a row. */
  anyRow(statement: string, values?: SqlValues): Promise<boolean>;
  /** A `query` that gives nothing. */
  run(statement: string, values?: SqlValues): Promise<void>;
  /** An `unsynced` write that gives nothing, and so has no `RETURNING`. */
  runUnsynced(statement: string, values?: SqlValues): Promise<void>;
}

export function sqlOver(driver: Driver): Sql {
  const { query, unsynced } = driver;
  const column = async <Value>(statement: string, values?: SqlValues): Promise<Value[]> =>
    (await query<Record<string, Value>>(statement, values)).map((row) => Object.values(row)[0]);
  return {
    ...driver,
    column,
    value: async <Value>(statement: string, values?: SqlValues) =>
      (await column<Value>(statement, values))[0] ?? null,
    anyRow: async (statement, values) => (await query(statement, values)).length > 0,
    run: async (statement, values) => void await query(statement, values),
    runUnsynced: async (write, values) => void await unsynced(`${write} RETURNING 1`, values),
  };
}

/** The table `pairs (key, value)`, from a parameter that is a JSON object of strings. */
export function pairsOf(parameter: string): string {
  return `json_each_text(${parameter}::text::json) AS pairs`;
}

/** A statement with its parameters numbered, after `sign`, as a database takes it. */
export function numbered(statement: string, sign: "$" | "?"): { text: string; names: string[] } {
  const names = [...new Set(statement.match(/(?<=\$)[a-z]\w*/g))];
  const text = statement.replace(/\$([a-z]\w*)/g, (_, name) => sign + (names.indexOf(name) + 1));
  return { text, names };
}
