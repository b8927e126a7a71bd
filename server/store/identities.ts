/** Guests, accounts and their tokens, and which node runs each player. */
import { randomInt } from "node:crypto";
import type { Identity, IdentityStore, KnownPlayer, NameHold } from "../../actors/player/store.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { nameKey, withSuffix } from "../../protocol/names.ts";
import { HOLD, OWNED } from "./holds.ts";
import { INSERT_NEWS, newsRow } from "./inbox.ts";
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

/** Tokens that came by one SSH key, or to one client, are one device. */
export const DEVICE_COLUMNS = `
  ALTER TABLE parlor.tokens ADD fingerprint text;
  ALTER TABLE parlor.tokens ADD client text;
  ALTER TABLE parlor.tokens ADD label text;
  ALTER TABLE parlor.tokens ADD ends_at float8`;

/** What goes with an account, though its owner stays as a guest. */
const ACCOUNT_TABLES = ["ratings", "histories", "news", "blocks", "refusals", "students"];

const PRUNE_STEP = 4;

const IDENTITY = "id, name, lang, views, password_hash IS NOT NULL AS registered, generation, app";

type IdentityRow =
  & Omit<Identity, "views" | "registered" | "app">
  & { readonly app: string | null }
  & Record<"views" | "registered", SqlBoolean>;

function identityOf({ views, registered, app, ...row }: IdentityRow): Identity {
  return { ...row, views: !!views, registered: !!registered, ...app && { app: JSON.parse(app) } };
}

export function identityStore(sql: Sql): IdentityStore {
  const { node } = sql;
  const addToken = `INSERT INTO parlor.tokens (hash, player, created_at)
    SELECT $tokenHash, id, $date FROM parlor.identities WHERE id = $id`;
  return {
    async claimName({ id, name, lang, views, tokenHash }, date) {
      const key = nameKey(name);
      const looksLike = await lookAlikeOf(sql, name, `${HOLD} IS NOT NULL`);
      if (looksLike !== null) return { looksLike };
      for (;;) {
        const [made] = await sql.unsynced<IdentityRow>(
          `INSERT INTO parlor.identities (id, key, name, lang, views, generation, node, seen_at, skeleton)
           VALUES ($id, $key, $name, $lang, $views, 1, $node, $date, $skeleton) ON CONFLICT (key) DO NOTHING RETURNING ${IDENTITY}`,
          { id, key, name, lang, views, node, date, skeleton: skeletonOf(name) },
        );
        if (made) {
          await sql.runUnsynced(addToken, { id, tokenHash, date });
          return identityOf(made);
        }
        const [owner] = await sql.query<{ id: string; name: string; hold: NameHold | null }>(
          `SELECT id, name, ${HOLD} AS hold FROM parlor.identities WHERE key = $key`,
          { key },
        );
        if (owner?.hold) return owner.hold;
        if (owner) await giveWay(sql, owner, date);
      }
    },

    async findIdentity(key) {
      const [found] = await sql.query<KnownPlayer>(
        `SELECT id, name, password_hash AS "passwordHash" FROM parlor.identities WHERE key = $key`,
        { key },
      );
      return found ? { ...found } : null;
    },

    async nameBeginning(start) {
      // A collation may sort a few other keys in between.
      const next = await sql.query<{ key: string; name: string }>(
        "SELECT key, name FROM parlor.identities WHERE key >= $start ORDER BY key LIMIT 50",
        { start },
      );
      return next.find(({ key }) => key.startsWith(start))?.name ?? null;
    },

    ownerOf: (id) =>
      sql.value(`SELECT node FROM parlor.identities WHERE id = $id AND ${OWNED}`, { id }),

    playerOfToken: (hash) =>
      sql.value("SELECT player FROM parlor.tokens WHERE hash = $hash", { hash }),

    tokensOf: (id) =>
      sql.query(
        `SELECT hash, created_at AS "createdAt", fingerprint, client, label, ends_at AS "endsAt"
         FROM parlor.tokens WHERE player = $id ORDER BY created_at DESC`,
        { id },
      ),

    addToken(id, tokenHash, beside, date, fingerprint) {
      // Each key has its own allowance, so that frequent visits by SSH sign no browser out.
      // Tokens that name no device go first, so that a robot's many runs sign none out either.
      const rivals = `player = $id${beside ? " AND coalesce(fingerprint, '') = $fingerprint" : ""}`;
      return sql.together([
        `DELETE FROM parlor.tokens WHERE ${rivals} AND hash NOT IN (
           SELECT hash FROM parlor.tokens WHERE ${rivals}
           ORDER BY client IS NULL, created_at DESC LIMIT $kept
         )`,
        fingerprint === undefined
          ? `${addToken} AND password_hash IS NOT NULL`
          : `INSERT INTO parlor.tokens (hash, player, created_at, fingerprint)
             SELECT $tokenHash, player, $date, fingerprint FROM parlor.player_keys
             WHERE player = $id AND fingerprint = $fingerprint`,
      ], {
        id,
        tokenHash,
        date,
        fingerprint: fingerprint ?? "",
        kept: beside ? LIMITS.devices - 1 : 0,
      });
    },

    describeToken: (tokenHash, client, label) =>
      sql.runUnsynced(
        `UPDATE parlor.tokens SET client = $client, label = $label
         WHERE hash = $tokenHash AND label IS NULL`,
        { tokenHash, client, label },
      ),

    setTokenEnd(hash, endsAt) {
      const update = "UPDATE parlor.tokens SET ends_at = $endsAt WHERE hash = $hash";
      return sql.runUnsynced(update, { hash, endsAt });
    },

    async takeOver(id, tokenHash, { replaces, lang = null, views = null }, date) {
      const [row] = await sql.unsynced<IdentityRow & { previous: string | null }>(
        `UPDATE parlor.identities
         SET previous_node = CASE WHEN ${OWNED} AND node <> $node THEN node END, node = $node, seen_at = $date,
             generation = generation + $replaces, lang = coalesce($lang, lang), views = coalesce($views, views)
         WHERE id = $id AND EXISTS (SELECT 1 FROM parlor.tokens WHERE hash = $tokenHash AND player = $id)
         RETURNING ${IDENTITY}, previous_node AS previous`,
        { id, tokenHash, node, date, replaces: Number(replaces), lang, views },
      );
      if (!row) return null;
      const { previous: previousNode, ...identity } = row;
      return { identity: identityOf(identity), previousNode };
    },

    async claim(id) {
      const [row] = await sql.unsynced<IdentityRow & { node: string }>(
        `UPDATE parlor.identities SET node = CASE WHEN ${OWNED} THEN node ELSE $node END
         WHERE id = $id RETURNING ${IDENTITY}, node`,
        { id, node },
      );
      if (!row) return null;
      const { node: owner, ...identity } = row;
      return { identity: identityOf(identity), owner: owner === node ? null : owner };
    },

    release: (id, date) =>
      sql.runUnsynced(
        // An operator's order starts the actor of an account that has never signed in, too.
        `UPDATE parlor.identities SET node = NULL, seen_at = CASE seen_at WHEN 0 THEN seen_at ELSE $date END
         WHERE id = $id AND node = $node`,
        { id, node, date },
      ),

    ownedPlayers: () => sql.column("SELECT id FROM parlor.identities WHERE node = $node", { node }),

    seatsOf(id) {
      const select = "SELECT room_key FROM parlor.seated WHERE player = $id ORDER BY number DESC";
      return sql.column(select, { id });
    },

    async setPassword(id, passwordHash, renewal) {
      const forgotten = [
        "player_keys",
        ...passwordHash === null ? ACCOUNT_TABLES : [],
        ...renewal ? ["tokens"] : [],
      ];
      await sql.together([
        ...forgotten.map((table) => `DELETE FROM parlor.${table} WHERE player = $id`),
        ...renewal ? [addToken] : [],
        `UPDATE parlor.identities SET password_hash = $passwordHash${
          passwordHash ? "" : ", app = NULL"
        } WHERE id = $id`,
      ], { id, passwordHash, ...renewal });
    },

    replaceHash: (id, old, passwordHash) =>
      sql.runUnsynced(
        `UPDATE parlor.identities SET password_hash = $passwordHash WHERE id = $id AND password_hash = $old`,
        { id, old, passwordHash },
      ),

    setLanguage: (id, lang) =>
      sql.runUnsynced("UPDATE parlor.identities SET lang = $lang WHERE id = $id", { id, lang }),

    signOut: (id, tokenHash) =>
      sql.together([
        `DELETE FROM parlor.identities WHERE id = $id AND password_hash IS NULL AND NOT EXISTS (
           SELECT 1 FROM parlor.tokens WHERE player = $id AND hash <> coalesce($tokenHash, hash)
         )`,
        "DELETE FROM parlor.tokens WHERE player = $id AND hash = coalesce($tokenHash, hash)",
      ], { id, tokenHash }),
  };
}

/** Frees the name of a guest who is away. They become, say, `Gina-48213`, and find that in their news. */
async function giveWay(
  sql: Sql,
  { id, name: old }: { id: string; name: string },
  date: number,
): Promise<void> {
  // If that name is taken too, nothing changes, and the caller comes round again.
  const name = withSuffix(old, String(randomInt(10_000, 1_000_000)));
  const renamed = await sql.unsynced(
    `UPDATE parlor.identities SET key = $key, name = $name, skeleton = $skeleton, node = NULL, seen_at = $date
     WHERE id = $id AND ${HOLD} IS NULL
       AND NOT EXISTS (SELECT 1 FROM parlor.identities WHERE key = $key) RETURNING 1`,
    { id, key: nameKey(name), name, skeleton: skeletonOf(name), date },
  );
  if (renamed.length === 0) return;
  const letter = { type: "renamed", old, name } as const;
  await sql.runUnsynced(INSERT_NEWS, newsRow({ player: id, time: date, letter }));
}

/** Deletes a few of the guests who have no seat and were last seen before a date. False if none was left. */
export async function pruneGuests(sql: Sql, before: number, date: number): Promise<boolean> {
  const idle = `password_hash IS NULL AND seen_at < $before AND ${HOLD} IS NULL`;
  const few = `SELECT id FROM parlor.identities WHERE ${idle} ORDER BY seen_at LIMIT ${PRUNE_STEP}`;
  // Their node died while they were connected, so nobody has noted when they went.
  const spared = await sql.unsynced(
    `UPDATE parlor.identities SET node = NULL, seen_at = $date
     WHERE ${idle} AND node IS NOT NULL AND id IN (${few}) RETURNING 1`,
    { before, date },
  );
  const gone = await sql.unsynced(
    `DELETE FROM parlor.identities WHERE ${idle} AND node IS NULL AND id IN (${few}) RETURNING 1`,
    { before },
  );
  return spared.length + gone.length > 0;
}
