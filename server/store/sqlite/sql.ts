// deno-lint-ignore-file require-await -- `async` turns a throw into the rejection that callers expect.
import type { Sql, SqlValue } from "../sql.ts";
import type { Database } from "./database.ts";

/** Shared SQL on one connection. `unsynced` runs a write without waiting for the disk. */
export function sqliteSql(db: Database, unsynced: <Outcome>(write: () => Outcome) => Outcome): Sql {
  const translated = new Map<string, { readonly text: string; readonly values: number }>();
  // One process uses a folder at a time, so whoever was listed before is gone.
  const node = crypto.randomUUID().slice(0, 8);
  db.exec(`CREATE TEMP TABLE IF NOT EXISTS nodes (id TEXT); DELETE FROM nodes`);
  db.run("INSERT INTO nodes VALUES (?)", node);

  function run<Row>(statement: string, given: SqlValue[]): Row[] {
    const { text, values } = translated.getOrInsertComputed(statement, () => ({
      text: statement.replaceAll("parlor.", "").replaceAll("$", "?"),
      values: Math.max(0, ...statement.match(/(?<=\$)\d+/g)?.map(Number) ?? []),
    }));
    return db.rows(
      text,
      ...given.slice(0, values).map((v) => typeof v === "boolean" ? Number(v) : v),
    );
  }

  return {
    node,
    query: async (statement, ...values) => run(statement, values),
    unsynced: async (statement, ...values) => unsynced(() => run(statement, values)),
    together: async (statements, ...values) =>
      db.transaction(() => statements.forEach((statement) => run(statement, values))),
  };
}
