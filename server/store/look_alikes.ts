/** Names that would pass for another's, by Unicode's table of confusables (UTS 39). */
import unhomoglyph from "unhomoglyph";
import type { Named } from "../../actors/player/store.ts";
import { nameKey } from "../../protocol/names.ts";
import { pairsOf, type Sql, type SqlBoolean, type SqlValues } from "./sql.ts";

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

/** SQL cannot work a skeleton out. An upgrade reads these names, and stores their {@link skeletons}. */
export const WITHOUT_SKELETON =
  "SELECT id, name FROM parlor.identities WHERE skeleton IS NULL LIMIT 5000";
export const SET_SKELETONS = `UPDATE parlor.identities SET skeleton = pairs.value
  FROM ${pairsOf("$skeletons")} WHERE identities.id = pairs.key`;

export function skeletons(players: readonly Named[]): SqlValues {
  const pairs = players.map(({ id, name }) => [id, skeletonOf(name)]);
  return { skeletons: JSON.stringify(Object.fromEntries(pairs)) };
}

/**
 * The name that this one would pass for, among the identities for which `held` is true. Names in
 * plain ASCII may differ by as little as `l`, `I` and `1`, unless the other is an account's.
 */
export async function lookAlikeOf(sql: Sql, name: string, held: string): Promise<string | null> {
  const alike = await sql.query<{ name: string; account: SqlBoolean }>(
    `SELECT name, password_hash IS NOT NULL AS account FROM parlor.identities
     WHERE skeleton = $skeleton AND ${held}`,
    { skeleton: skeletonOf(name) },
  );
  if (alike.some((other) => nameKey(other.name) === nameKey(name))) return null;
  return alike.find((other) =>
    !ASCII.test(name + other.name) || other.account && shapeOf(other.name) === shapeOf(name)
  )?.name ?? null;
}
