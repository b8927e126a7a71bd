/** Each player's latest refused requests, a row for each batch. */
import type { RefusalStore } from "../../actors/player/refusals_actor.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Sql } from "./sql.ts";

export const REFUSAL_TABLES = `
  CREATE TABLE parlor.refusals (
    player text NOT NULL REFERENCES parlor.identities ON DELETE CASCADE,
    upto bigint NOT NULL,
    batch text NOT NULL,
    PRIMARY KEY (player, upto)
  )`;

/** `upto` counts a player's refusals, to the end of that batch. */
const LATEST = "(SELECT coalesce(max(upto), 0) FROM parlor.refusals WHERE player = $1)";

export function refusalStore({ query, unsynced }: Sql): RefusalStore {
  return {
    async addRefusals(player, refusals) {
      await unsynced(
        `INSERT INTO parlor.refusals (player, upto, batch)
         SELECT id, ${LATEST} + $2, $3 FROM parlor.identities WHERE id = $1 RETURNING 1`,
        ...[player, refusals.length, JSON.stringify(refusals)],
      );
      await unsynced(
        `DELETE FROM parlor.refusals WHERE player = $1 AND upto <= ${LATEST} - $2 RETURNING 1`,
        ...[player, LIMITS.refusalsKept],
      );
    },

    async refusalsOf(player) {
      const select = "SELECT batch FROM parlor.refusals WHERE player = $1 ORDER BY upto";
      const rows = await query<{ batch: string }>(select, player);
      return rows.flatMap(({ batch }) => JSON.parse(batch)).slice(-LIMITS.refusalsKept).reverse();
    },
  };
}
