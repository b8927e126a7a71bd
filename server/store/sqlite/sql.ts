// deno-lint-ignore-file require-await -- `async` turns a throw into the rejection that callers expect.
import type { Query, Sql, SqlValue } from "../sql.ts";
import type { Database } from "./database.ts";

const translated = new Map<string, { readonly text: string; readonly values: number }>();

/** Shared SQL in SQLite's own words. */
export function inSqlite(shared: string): string {
  return shared.replaceAll("parlor.", "").replaceAll(/\$(?=\d)/g, "?")
    .replaceAll("bigserial PRIMARY KEY", "INTEGER PRIMARY KEY AUTOINCREMENT");
}

export function runShared<Row>(db: Database, statement: string, given: SqlValue[]): Row[] {
  const { text, values } = translated.getOrInsertComputed(statement, () => ({
    text: inSqlite(statement),
    values: Math.max(0, ...statement.match(/(?<=\$)\d+/g)?.map(Number) ?? []),
  }));
  return db.rows(
    text,
    ...given.slice(0, values).map((v) => typeof v === "boolean" ? Number(v) : v),
  );
}

export function queryOn(db: Database): Query {
  return async (statement, ...values) => runShared(db, statement, values);
}

/** Runs a piece of work on the database, with whatever must come before and after it. */
export type Runner = <Outcome>(work: () => Outcome) => Outcome;

/** Shared SQL on one connection. `unsynced` does not wait for the disk. */
export function sqliteSql(db: Database, synced: Runner, unsynced: Runner): Sql {
  // One process uses a folder at a time, so whoever was listed before is gone.
  const node = crypto.randomUUID().slice(0, 8);
  db.exec(`CREATE TEMP TABLE IF NOT EXISTS nodes (id TEXT); DELETE FROM nodes`);
  db.run("INSERT INTO nodes VALUES (?)", node);
  return {
    node,
    query: async (statement, ...values) => synced(() => runShared(db, statement, values)),
    read: queryOn(db),
    unsynced: async (statement, ...values) => unsynced(() => runShared(db, statement, values)),
    together: async (statements, ...values) =>
      synced(() => db.transaction(() => statements.forEach((each) => runShared(db, each, values)))),
  };
}
