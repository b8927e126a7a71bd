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
         WHERE password_hash IS NOT NULL AND key > $1 AND key LIKE $2 ESCAPE '!'
         ORDER BY key LIMIT $3`,
        ...[cursor ?? "", `%${part.replace(/[!%_]/g, "!$&")}%`, limit + 1],
      );
      const items = rows.slice(0, limit).map(({ name, seen_at }) => ({
        name,
        seenAt: seen_at || null,
      }));
      return { items, next: rows.length > limit ? rows[limit - 1].key : null };
    },

    async isAccount(id) {
      const select = "SELECT 1 FROM parlor.identities WHERE id = $1 AND password_hash IS NOT NULL";
      return (await query(select, id)).length > 0;
    },

    async registerAll(guests) {
      if (guests.length === 0) return;
      const ids = guests.map((_, index) => `$${2 * index + 1}`);
      const hashes = ids.map((id, index) => `WHEN ${id} THEN $${2 * index + 2}`);
      await together([
        `UPDATE parlor.identities
         SET password_hash = CASE id ${hashes.join(" ")} END, node = NULL, seen_at = 0
         WHERE id IN (${ids})`,
        `DELETE FROM parlor.tokens WHERE player IN (${ids})`,
      ], ...guests.flatMap(({ id, hash }) => [id, hash]));
    },

    endSession: (id, endsAt, date) =>
      together([
        "DELETE FROM parlor.ended_sessions WHERE ends_at < $3",
        "INSERT INTO parlor.ended_sessions (id, ends_at) VALUES ($1, $2) ON CONFLICT DO NOTHING",
      ], ...[id, endsAt, date]),

    async hasSessionEnded(id) {
      return (await query("SELECT 1 FROM parlor.ended_sessions WHERE id = $1", id)).length > 0;
    },
  };
}
