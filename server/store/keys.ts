import { hashToken } from "../../actors/player/sign_in.ts";
import type { KeyStore } from "../../actors/player/store.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Sql } from "./sql.ts";

export const KEY_TABLES = `
  CREATE TABLE parlor.host_keys (kind text PRIMARY KEY, secret text NOT NULL);
  CREATE TABLE parlor.player_keys (
    player text NOT NULL REFERENCES parlor.identities ON DELETE CASCADE,
    fingerprint text NOT NULL,
    created_at float8 NOT NULL,
    PRIMARY KEY (player, fingerprint)
  )`;

export function keyStore(sql: Sql): KeyStore {
  return {
    async hostKey(proposed) {
      const [{ secret }] = await sql.query<{ secret: string }>(
        `INSERT INTO parlor.host_keys VALUES ('ssh', $proposed)
         ON CONFLICT (kind) DO UPDATE SET secret = host_keys.secret RETURNING secret`,
        { proposed },
      );
      return secret;
    },

    keysOf: (player) =>
      sql.query(
        `SELECT fingerprint, created_at AS "createdAt" FROM parlor.player_keys WHERE player = $player`,
        { player },
      ),

    rememberKey: (player, fingerprint, tokenHash, date) =>
      sql.together([
        `DELETE FROM parlor.player_keys WHERE player = $player AND fingerprint <> $fingerprint AND fingerprint NOT IN (
           SELECT fingerprint FROM parlor.player_keys WHERE player = $player
           ORDER BY created_at DESC LIMIT ${LIMITS.devices - 1}
         )`,
        "INSERT INTO parlor.player_keys VALUES ($player, $fingerprint, $date) ON CONFLICT DO NOTHING",
        `UPDATE parlor.tokens SET fingerprint = $fingerprint WHERE player = $player AND fingerprint IS NULL
           AND (hash = $tokenHash OR client = $client)`,
      ], { player, fingerprint, tokenHash, date, client: hashToken(fingerprint) }),

    forgetKey: (player, fingerprint) =>
      sql.together(
        ["player_keys", "tokens"].map((table) =>
          `DELETE FROM parlor.${table} WHERE player = $player AND fingerprint = $fingerprint`
        ),
        { player, fingerprint },
      ),
  };
}
