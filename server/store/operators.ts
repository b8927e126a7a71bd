/** Accounts as an operator sees and makes them, and the dashboard's ended sessions. */
import type { OperatorStore } from "../../actors/store.ts";
import type { Sql } from "./sql.ts";

export const OPERATOR_TABLES = `
  CREATE TABLE parlor.ended_sessions (id text PRIMARY KEY, ends_at float8 NOT NULL)`;

export function operatorStore({ query, read, together }: Sql): OperatorStore {
  return {
    async accounts(part, { limit, cursor }) {
      const rows = await read<{ key: string; name: string; seen_at: number }>(
        `SELECT key, name, seen_at FROM parlor.identities
         WHERE password_hash IS NOT NULL AND key > $cursor AND key LIKE $pattern ESCAPE '!'
         ORDER BY key LIMIT $limit`,
        { cursor: cursor ?? "", pattern: `%${part.replace(/[!%_]/g, "!$&")}%`, limit: limit + 1 },
      );
      const items = rows.slice(0, limit).map(({ name, seen_at }) => ({
        name,
        seenAt: seen_at || null,
      }));
      return { items, next: rows.length > limit ? rows[limit - 1].key : null };
    },

    async registerAll(guests) {
      if (guests.length === 0) return;
      const ids = guests.map((_, index) => `$id${index}`);
      const hashes = ids.map((id, index) => `WHEN ${id} THEN $hash${index}`);
      await together(
        [
          `UPDATE parlor.identities
         SET password_hash = CASE id ${hashes.join(" ")} END, node = NULL, seen_at = 0
         WHERE id IN (${ids})`,
          `DELETE FROM parlor.tokens WHERE player IN (${ids})`,
        ],
        Object.fromEntries(
          guests.flatMap(({ id, hash }, at) => [[`id${at}`, id], [`hash${at}`, hash]]),
        ),
      );
    },

    endSession: (id, endsAt, date) =>
      together([
        "DELETE FROM parlor.ended_sessions WHERE ends_at < $date",
        "INSERT INTO parlor.ended_sessions (id, ends_at) VALUES ($id, $endsAt) ON CONFLICT DO NOTHING",
      ], { id, endsAt, date }),

    async hasSessionEnded(id) {
      return (await query("SELECT 1 FROM parlor.ended_sessions WHERE id = $id", { id })).length > 0;
    },
  };
}
