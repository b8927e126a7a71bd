/** Guests, accounts and their tokens, and which node runs each player. */
import { randomInt } from "node:crypto";
import type { Identity, IdentityStore, KnownPlayer } from "../../actors/store.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { nameKey } from "../../protocol/names.ts";
import { lookAlikeOf, skeletonOf } from "./look_alikes.ts";
import type { Sql, SqlBoolean } from "./sql.ts";

/** An account has a token for each device. */
export const TOKEN_TABLES = `
  CREATE TABLE parlor.tokens (
    hash text PRIMARY KEY,
    player text NOT NULL REFERENCES parlor.identities ON DELETE CASCADE,
    created_at float8 NOT NULL
  );
  CREATE INDEX tokens_by_player ON parlor.tokens (player)`;

const PRUNE_STEP = 50;

export const OWNED = "node IN (SELECT id FROM parlor.nodes)";
/** Why an identity's name is not free for another to take, or null. */
export const HOLD = `CASE WHEN password_hash IS NOT NULL THEN 'registered'
  WHEN EXISTS (SELECT 1 FROM parlor.seats WHERE player = identities.id) THEN 'seated'
  WHEN ${OWNED} THEN 'online' END`;
const IDENTITY = "id, name, lang, views, password_hash IS NOT NULL AS registered, generation";

type IdentityRow =
  & Omit<Identity, "views" | "registered">
  & Record<"views" | "registered", SqlBoolean>;

function identityOf({ id, name, lang, views, registered, generation }: IdentityRow): Identity {
  return { id, name, lang, views: !!views, registered: !!registered, generation };
}

export function identityStore(sql: Sql): IdentityStore {
  const { node } = sql;
  const addToken = `INSERT INTO parlor.tokens (hash, player, created_at)
    SELECT $2, id, $3 FROM parlor.identities WHERE id = $1`;
  return {
    async claimName({ id, name, lang, views, tokenHash }, date) {
      const key = nameKey(name);
      const looksLike = await lookAlikeOf(sql, name, `${HOLD} IS NOT NULL`);
      if (looksLike !== null) return { looksLike };
      for (;;) {
        const [made] = await sql.unsynced<IdentityRow>(
          `INSERT INTO parlor.identities (id, key, name, lang, views, generation, node, seen_at, skeleton)
           VALUES ($1, $2, $3, $4, $5, 1, $6, $7, $8) ON CONFLICT (key) DO NOTHING RETURNING ${IDENTITY}`,
          ...[id, key, name, lang, views, node, date, skeletonOf(name)],
        );
        if (made) {
          await sql.unsynced(`${addToken} RETURNING 1`, id, tokenHash, date);
          return identityOf(made);
        }
        const [owner] = await sql.query<{ hold: "online" | "seated" | "registered" | null }>(
          `SELECT ${HOLD} AS hold FROM parlor.identities WHERE key = $1`,
          key,
        );
        if (owner?.hold) return owner.hold;
        await giveWay(sql, key);
      }
    },

    async findIdentity(key) {
      const [found] = await sql.query<KnownPlayer>(
        `SELECT id, name, password_hash AS "passwordHash" FROM parlor.identities WHERE key = $1`,
        key,
      );
      return found ? { ...found } : null;
    },

    async playerOfToken(tokenHash) {
      const select = "SELECT player FROM parlor.tokens WHERE hash = $1";
      return (await sql.query<{ player: string }>(select, tokenHash))[0]?.player ?? null;
    },

    async tokensOf(id) {
      const rows = await sql.query<{ hash: string; created_at: number }>(
        "SELECT hash, created_at FROM parlor.tokens WHERE player = $1 ORDER BY created_at DESC",
        id,
      );
      return rows.map(({ hash, created_at: createdAt }) => ({ hash, createdAt }));
    },

    addToken: (id, tokenHash, beside, date) =>
      sql.together([
        `DELETE FROM parlor.tokens WHERE player = $1 AND hash NOT IN (
           SELECT hash FROM parlor.tokens WHERE player = $1 ORDER BY created_at DESC LIMIT $4
         )`,
        `${addToken} AND password_hash IS NOT NULL`,
      ], ...[id, tokenHash, date, beside ? LIMITS.devices - 1 : 0]),

    async takeOver(id, tokenHash, { replaces, lang, views }, date) {
      const [row] = await sql.unsynced<IdentityRow & { previous: string | null }>(
        `UPDATE parlor.identities
         SET previous_node = CASE WHEN ${OWNED} AND node <> $3 THEN node END, node = $3, seen_at = $4,
             generation = generation + $5, lang = coalesce($6, lang), views = coalesce($7, views)
         WHERE id = $1 AND EXISTS (SELECT 1 FROM parlor.tokens WHERE hash = $2 AND player = $1)
         RETURNING ${IDENTITY}, previous_node AS previous`,
        ...[id, tokenHash, node, date, Number(replaces), lang ?? null, views ?? null],
      );
      return row ? { identity: identityOf(row), previousNode: row.previous } : null;
    },

    async claim(id) {
      const [row] = await sql.unsynced<IdentityRow & { node: string }>(
        `UPDATE parlor.identities SET node = CASE WHEN ${OWNED} THEN node ELSE $2 END
         WHERE id = $1 RETURNING ${IDENTITY}, node`,
        ...[id, node],
      );
      return row ? { identity: identityOf(row), owner: row.node === node ? null : row.node } : null;
    },

    async release(id, date) {
      await sql.unsynced(
        // An operator's order starts the actor of an account that has never signed in, too.
        `UPDATE parlor.identities SET node = NULL, seen_at = CASE seen_at WHEN 0 THEN seen_at ELSE $3 END
         WHERE id = $1 AND node = $2 RETURNING 1`,
        ...[id, node, date],
      );
    },

    async ownedPlayers() {
      const select = "SELECT id FROM parlor.identities WHERE node = $1";
      return (await sql.query<{ id: string }>(select, node)).map(({ id }) => id);
    },

    async seatsOf(id) {
      const select = "SELECT room_key FROM parlor.seated WHERE player = $1 ORDER BY number DESC";
      return (await sql.query<{ room_key: string }>(select, id)).map((row) => row.room_key);
    },

    async setPassword(id, passwordHash) {
      const update = "UPDATE parlor.identities SET password_hash = $2 WHERE id = $1";
      const forget = ["ratings", "histories"].map((table) =>
        `DELETE FROM parlor.${table} WHERE player = $1`
      );
      const always = ["DELETE FROM parlor.player_keys WHERE player = $1", update];
      await sql.together(passwordHash === null ? [...forget, ...always] : always, id, passwordHash);
    },

    async replaceHash(id, old, passwordHash) {
      await sql.unsynced(
        `UPDATE parlor.identities SET password_hash = $3 WHERE id = $1 AND password_hash = $2
         RETURNING 1`,
        ...[id, old, passwordHash],
      );
    },

    async setLanguage(id, lang) {
      await sql.unsynced(
        "UPDATE parlor.identities SET lang = $2 WHERE id = $1 RETURNING 1",
        id,
        lang,
      );
    },

    signOut: (id, tokenHash) =>
      sql.together([
        `DELETE FROM parlor.identities WHERE id = $1 AND password_hash IS NULL AND NOT EXISTS (
           SELECT 1 FROM parlor.tokens WHERE player = $1 AND hash <> coalesce($2, hash)
         )`,
        "DELETE FROM parlor.tokens WHERE player = $1 AND hash = coalesce($2, hash)",
      ], ...[id, tokenHash]),
  };
}

/** Frees the name of a guest who is away. One who has played becomes, say, `Gina-48213`. */
async function giveWay(sql: Sql, key: string): Promise<void> {
  const idle = `key = $1 AND ${HOLD} IS NULL`;
  const played = "EXISTS (SELECT 1 FROM parlor.histories WHERE player = identities.id)";
  const [kept] = await sql.query<{ name: string }>(
    `SELECT name FROM parlor.identities WHERE ${idle} AND ${played}`,
    key,
  );
  if (!kept) {
    await sql.unsynced(
      `DELETE FROM parlor.identities WHERE ${idle} AND NOT ${played} RETURNING 1`,
      key,
    );
    return;
  }
  // If that name is taken too, nothing changes, and the caller comes round again.
  const suffix = `-${randomInt(10_000, 100_000)}`;
  const name = [...kept.name].slice(0, LIMITS.nameLength - suffix.length).join("") + suffix;
  await sql.unsynced(
    `UPDATE parlor.identities SET key = $2, name = $3, skeleton = $4
     WHERE ${idle} AND NOT EXISTS (SELECT 1 FROM parlor.identities WHERE key = $2) RETURNING 1`,
    ...[key, nameKey(name), name, skeletonOf(name)],
  );
}

/** Deletes a few of the guests who have no seat and were last seen before a date. False if none was left. */
export async function pruneGuests(sql: Sql, before: number): Promise<boolean> {
  const idle = `password_hash IS NULL AND seen_at < $1 AND ${HOLD} IS NULL`;
  const gone = await sql.unsynced(
    `DELETE FROM parlor.identities WHERE ${idle} AND id IN (
       SELECT id FROM parlor.identities WHERE ${idle} LIMIT ${PRUNE_STEP}
     ) RETURNING 1`,
    before,
  );
  return gone.length > 0;
}
