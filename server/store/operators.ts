/** Accounts as an operator sees and makes them, and the dashboard's ended sessions. */
import type { OperatorStore } from "../../actors/store.ts";
import { pageOf } from "./paging.ts";
import { paced, search } from "./slices.ts";
import { pairsOf, type Sql, type SqlBoolean } from "./sql.ts";

export const OPERATOR_TABLES = `
  CREATE TABLE parlor.ended_sessions (id text PRIMARY KEY, ends_at float8 NOT NULL)`;

interface AccountRow {
  readonly key: string;
  readonly name: string;
  readonly seen_at: number;
  readonly registered: SqlBoolean;
}

export function operatorStore({ query, read, together, unsynced }: Sql): OperatorStore {
  return {
    async accounts(part, page) {
      const rows = await search<AccountRow>(
        page.limit + 1,
        (last, size) =>
          read(
            `SELECT key, name, seen_at, password_hash IS NOT NULL AS registered
             FROM parlor.identities WHERE key > $after ORDER BY key LIMIT $size`,
            { after: last?.key ?? page.cursor ?? "", size },
          ),
        ({ key, registered }) => !!registered && key.includes(part),
      );
      return pageOf(
        rows,
        page,
        ({ key }) => key,
        ({ name, seen_at }) => ({ name, seenAt: seen_at || null }),
      );
    },

    async registerAll(guests) {
      for await (const { id } of paced(guests)) {
        await unsynced("DELETE FROM parlor.tokens WHERE player = $id RETURNING 1", { id });
      }
      await query(
        `UPDATE parlor.identities SET password_hash = pairs.value, node = NULL, seen_at = 0
         FROM ${pairsOf("$hashes")} WHERE identities.id = pairs.key`,
        { hashes: JSON.stringify(Object.fromEntries(guests.map(({ id, hash }) => [id, hash]))) },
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
