/** The users of an app that Parlor is part of, and the results that it has yet to be told. */
import { NO_PASSWORD } from "../../actors/embedding/contract.ts";
import type { EmbeddingStore } from "../../actors/store.ts";
import { nameKey } from "../../protocol/names.ts";
import type { Sql } from "./sql.ts";

/**
 * A list, where a cursor would not do: in a cluster, matches are not committed in the order of
 * their numbers. `result_takers` has a row once an app has asked for results.
 */
export const EMBEDDING_TABLES = `
  CREATE TABLE parlor.result_takers (name text PRIMARY KEY);
  CREATE TABLE parlor.unreported (match bigint PRIMARY KEY, node text)`;

export const NOTE_RESULT = `INSERT INTO parlor.unreported (match)
  SELECT $1 FROM parlor.result_takers WHERE true ON CONFLICT DO NOTHING`;

const CLAIMABLE = "(node IS NULL OR node = $1 OR node NOT IN (SELECT id FROM parlor.nodes))";

export function embeddingStore(sql: Sql): EmbeddingStore {
  return {
    async putAppUser(id, name, lang, date) {
      const key = nameKey(name);
      await sql.query(
        `UPDATE parlor.identities SET key = '#' || id, name = '#' || substr(id, 1, 8)
         WHERE key = $2 AND id <> $1 RETURNING 1`,
        ...[id, key],
      );
      await sql.query(
        `INSERT INTO parlor.identities (id, key, name, lang, views, generation, password_hash, seen_at)
         VALUES ($1, $2, $3, $4, false, 0, $6, $5)
         ON CONFLICT (id) DO UPDATE SET key = $2, name = $3,
           skeleton = CASE WHEN identities.name = $3 THEN identities.skeleton END RETURNING 1`,
        ...[id, key, name, lang, date, NO_PASSWORD],
      );
    },

    async keepResults() {
      await sql.query(
        "INSERT INTO parlor.result_takers VALUES ('app') ON CONFLICT DO NOTHING RETURNING 1",
      );
    },

    async claimResult(after) {
      const [claimed] = await sql.unsynced<{ match: number }>(
        `UPDATE parlor.unreported SET node = $1 WHERE ${CLAIMABLE} AND match = (
           SELECT min(match) FROM parlor.unreported WHERE match > $2 AND ${CLAIMABLE}
         ) RETURNING match`,
        ...[sql.node, after],
      );
      if (!claimed) return null;
      const number = Number(claimed.match);
      const select = "SELECT record FROM parlor.matches WHERE number = $1";
      const [row] = await sql.query<{ record: string }>(select, number);
      return { number, match: row ? JSON.parse(row.record) : null };
    },

    async markReported(number) {
      await sql.unsynced("DELETE FROM parlor.unreported WHERE match = $1 RETURNING 1", number);
    },
  };
}
