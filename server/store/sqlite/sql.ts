// deno-lint-ignore-file require-await -- `async` turns a throw into the rejection that callers expect.
import type { Query, SqlValue } from "../sql.ts";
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
