/** Each player's latest refused requests, a row for each batch. */
import type { RefusalStore } from "../../actors/player/store.ts";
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
const LATEST = "(SELECT coalesce(max(upto), 0) FROM parlor.refusals WHERE player = $player)";

export function refusalStore({ column, runUnsynced }: Sql): RefusalStore {
  return {
    async addRefusals(player, refusals) {
      await runUnsynced(
        `INSERT INTO parlor.refusals (player, upto, batch)
         SELECT id, ${LATEST} + $length, $refusals FROM parlor.identities WHERE id = $player`,
        { player, length: refusals.length, refusals: JSON.stringify(refusals) },
      );
      await runUnsynced(
        `DELETE FROM parlor.refusals WHERE player = $player AND upto <= ${LATEST} - $refusalsKept`,
        { player, refusalsKept: LIMITS.refusalsKept },
      );
    },

    async refusalsOf(player) {
      const select = "SELECT batch FROM parlor.refusals WHERE player = $player ORDER BY upto";
      const batches = await column<string>(select, { player });
      return batches.flatMap((batch) => JSON.parse(batch)).slice(-LIMITS.refusalsKept).reverse();
    },
  };
}
