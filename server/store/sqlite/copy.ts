/**
 * Copies a database by its rows, since its pages also hold what was deleted. `VACUUM INTO` would do
 * the same, but Deno allows that only to a program with every permission.
 */
import type { SQLInputValue } from "node:sqlite";
import type { Database } from "./database.ts";

interface Definition {
  readonly type: string;
  readonly name: string;
  readonly sql: string;
}

/** The target is empty, and both have a transaction open. */
export function copyRows(source: Database, target: Database): void {
  const definitions = source.rows<Definition>(
    "SELECT type, name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite%'",
  );
  const tables = definitions.filter(({ type }) => type === "table");
  for (const { sql } of tables) target.exec(sql);
  // The counters go first, or the rows would start their own.
  for (const name of ["sqlite_sequence", ...tables.map(({ name }) => name)]) {
    const table = `"${name.replaceAll('"', '""')}"`;
    const select = source.connection.prepare(`SELECT * FROM ${table} NOT INDEXED`);
    select.setReturnArrays(true);
    const marks = select.columns().map(() => "?");
    const insert = target.connection.prepare(`INSERT INTO ${table} VALUES (${marks})`);
    for (const row of select.iterate()) insert.run(...row as unknown as SQLInputValue[]);
  }
  for (const { type, sql } of definitions) if (type !== "table") target.exec(sql);
  for (const pragma of ["application_id", "user_version"]) {
    target.exec(`PRAGMA ${pragma} = ${source.value(`PRAGMA ${pragma}`)}`);
  }
}
