/** Names that would pass for another's, by Unicode's table of confusables (UTS 39). */
import unhomoglyph from "unhomoglyph";
import { nameKey } from "../../protocol/names.ts";
import type { Sql, SqlBoolean } from "./sql.ts";

export const LOOK_ALIKE_TABLES = `
  ALTER TABLE parlor.identities ADD skeleton text;
  CREATE INDEX identities_by_skeleton ON parlor.identities (skeleton)`;

const ASCII = /^[ -~]*$/;

function shapeOf(name: string): string {
  return unhomoglyph(name.normalize("NFKD").replaceAll("\u2800", " "));
}

/** The same for all names that may look alike, in any case: `I` is both an `i` and an `l`. */
export function skeletonOf(name: string): string {
  return nameKey(shapeOf(nameKey(shapeOf(name)))).replaceAll("i", "l");
}

/**
 * The name that this one would pass for, among the identities for which `held` is true. Names in
 * plain ASCII may differ by as little as `l`, `I` and `1`, unless the other is an account's.
 */
export async function lookAlikeOf(sql: Sql, name: string, held: string): Promise<string | null> {
  const skeleton = skeletonOf(name);
  const rows = await sql.query<
    { id: string; name: string; skeleton: string | null; held: SqlBoolean; account: SqlBoolean }
  >(
    `SELECT id, name, skeleton, ${held} AS held, password_hash IS NOT NULL AS account
     FROM parlor.identities WHERE skeleton = $skeleton OR skeleton IS NULL AND password_hash IS NOT NULL`,
    { skeleton },
  );
  // SQL cannot work a skeleton out, so an account that came without one gets it here.
  for (const row of rows.filter(({ skeleton }) => skeleton === null)) {
    await sql.unsynced(
      "UPDATE parlor.identities SET skeleton = $skeleton WHERE id = $id RETURNING 1",
      { id: row.id, skeleton: row.skeleton = skeletonOf(row.name) },
    );
  }
  const alike = rows.filter((other) => other.held && other.skeleton === skeleton);
  if (alike.some((other) => nameKey(other.name) === nameKey(name))) return null;
  return alike.find((other) =>
    !ASCII.test(name + other.name) || other.account && shapeOf(other.name) === shapeOf(name)
  )?.name ?? null;
}
