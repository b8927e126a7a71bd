/** Finding damage in a database, and telling it from other trouble. */
import type { Database } from "./database.ts";

/** Stored data contradicts itself. */
export class DamageError extends Error {
  override readonly name = "DamageError";
}

/** Deno's SQLite errors carry no result code, so they are known by their text. */
const SQLITE_DAMAGE = /malformed|not a database|corrupt|no such (table|column|index)|file format/;

export function isDamage(error: unknown): error is Error {
  if (error instanceof DamageError || error instanceof SyntaxError) return true;
  return error instanceof Error && SQLITE_DAMAGE.test(error.message);
}

/** Up to this size a check of every page adds too little to the start to notice. */
const SMALL_FILE_BYTES = 4 * 2 ** 20;

/** Checks what can be checked in a time that does not grow with the database. */
export function checkQuickly(db: Database): void {
  if (Deno.statSync(db.path).size <= SMALL_FILE_BYTES) return checkWholly(db, "quick_check");
  const tables = db.rows<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'");
  for (const { name } of tables) {
    db.row(`SELECT 1 FROM "${name.replaceAll('"', '""')}" NOT INDEXED LIMIT 1`);
  }
}

/** Reads every page, and by default compares every index with its table. */
export function checkWholly(db: Database, pragma = "integrity_check"): void {
  const verdict = db.value<string>(`PRAGMA ${pragma}(1)`) ?? "no verdict";
  if (verdict !== "ok") throw new DamageError(verdict.split("\n").at(-1));
}
