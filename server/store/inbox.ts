/** Whispers, invitations, unseen results and blocks. */
import type { InboxStore, Recipient, StoredLetter } from "../../actors/player/inbox_store.ts";
import { nameKey } from "../../protocol/names.ts";
import { HOLD, OWNED } from "./identities.ts";
import type { Sql, SqlBoolean } from "./sql.ts";

const PLAYER = "player text NOT NULL REFERENCES parlor.identities ON DELETE CASCADE";

/** The journal writes `unseen_results`, in the commit that ends a match. */
export const INBOX_TABLES = `
  CREATE TABLE parlor.letters (
    number bigserial PRIMARY KEY,
    ${PLAYER},
    sender text NOT NULL,
    sender_key text NOT NULL,
    room_key text,
    record text NOT NULL
  );
  CREATE INDEX letters_by_player ON parlor.letters (player);
  CREATE TABLE parlor.unseen_results (${PLAYER}, match text NOT NULL, PRIMARY KEY (player, match));
  CREATE TABLE parlor.blocks (
    ${PLAYER},
    key text NOT NULL,
    name text NOT NULL,
    PRIMARY KEY (player, key)
  );
  CREATE TABLE parlor.watched (${PLAYER}, room text NOT NULL, PRIMARY KEY (player))`;

/** An invitation whose sender has left its room. */
const LAPSED = `room_key IS NOT NULL AND NOT EXISTS (
  SELECT 1 FROM parlor.seated WHERE seated.player = sender AND seated.room_key = letters.room_key
)`;
const LETTER = "number, sender, record";

interface LetterRow {
  readonly number: number;
  readonly sender: string;
  readonly record: string;
}

type Flag = "online" | "expected" | "blocksSender";

function letterOf({ number, sender, record }: LetterRow): StoredLetter {
  return { number, sender, letter: JSON.parse(record) };
}

export function inboxStore(sql: Sql): InboxStore {
  return {
    async recipient(key, sender) {
      const waiting = `SELECT CAST(count(*) AS integer) FROM parlor.letters
        WHERE player = identities.id AND NOT (${LAPSED})`;
      const [row] = await sql.query<Omit<Recipient, Flag> & Record<Flag, SqlBoolean>>(
        `SELECT id, name, ${OWNED} AS online, ${HOLD} IS NOT NULL AS expected,
           EXISTS (SELECT 1 FROM parlor.blocks WHERE player = identities.id AND blocks.key = $3)
             AS "blocksSender",
           (${waiting}) AS waiting, (${waiting} AND sender = $2) AS "waitingFromSender"
         FROM parlor.identities WHERE key = $1`,
        ...[key, sender.id, nameKey(sender.name)],
      );
      if (!row) return null;
      const { online, expected, blocksSender } = row;
      return { ...row, online: !!online, expected: !!expected, blocksSender: !!blocksSender };
    },

    addLetter(player, sender, letter) {
      const room = letter.type === "invitation" ? nameKey(letter.room) : null;
      return sql.together([
        `DELETE FROM parlor.letters WHERE player = $1 AND (room_key = $4 OR ${LAPSED})`,
        `INSERT INTO parlor.letters (player, sender, sender_key, room_key, record)
         SELECT id, $2, $3, $4, $5 FROM parlor.identities WHERE id = $1`,
      ], ...[player, sender, nameKey(letter.from), room, JSON.stringify(letter)]);
    },

    async takeLetters(player) {
      const rows = await sql.query<LetterRow & { room_key: string | null }>(
        `SELECT ${LETTER}, room_key FROM parlor.letters WHERE player = $1 AND NOT (${LAPSED})`,
        player,
      );
      const standing = rows.filter(({ room_key }) => room_key !== null);
      const taken = standing.length === rows.length ? [] : await sql.query<LetterRow>(
        `DELETE FROM parlor.letters WHERE player = $1 AND room_key IS NULL RETURNING ${LETTER}`,
        player,
      );
      return [...standing, ...taken].map(letterOf).sort((a, b) => a.number - b.number);
    },

    async takeInvitation(player, roomKey) {
      const [row] = await sql.query<LetterRow>(
        `DELETE FROM parlor.letters WHERE player = $1 AND room_key = $2 AND NOT (${LAPSED})
         RETURNING ${LETTER}`,
        ...[player, roomKey],
      );
      return row ? letterOf(row) : null;
    },

    async takeResults(player) {
      const rows = await sql.query<{ record: string | null }>(
        `DELETE FROM parlor.unseen_results WHERE player = $1
         RETURNING (SELECT record FROM parlor.matches WHERE id = unseen_results.match) AS record`,
        player,
      );
      return rows.flatMap(({ record }) => record ? [JSON.parse(record)] : [])
        .sort((a, b) => a.endedAt - b.endedAt);
    },

    async blocks(player) {
      const select = "SELECT name FROM parlor.blocks WHERE player = $1 ORDER BY key";
      return (await sql.query<{ name: string }>(select, player)).map(({ name }) => name);
    },

    setBlock: (player, name, blocked) =>
      blocked
        ? sql.together([
          "INSERT INTO parlor.blocks (player, key, name) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
          "DELETE FROM parlor.letters WHERE player = $1 AND sender_key = $2",
        ], ...[player, nameKey(name), name])
        : sql.together(
          ["DELETE FROM parlor.blocks WHERE player = $1 AND key = $2"],
          ...[player, nameKey(name)],
        ),

    async watched(player) {
      const select = "SELECT room FROM parlor.watched WHERE player = $1";
      return (await sql.query<{ room: string }>(select, player))[0]?.room ?? null;
    },

    async setWatched(player, room) {
      if (room === null) {
        await sql.unsynced("DELETE FROM parlor.watched WHERE player = $1 RETURNING 1", player);
        return;
      }
      await sql.unsynced(
        `INSERT INTO parlor.watched (player, room) SELECT id, $2 FROM parlor.identities WHERE id = $1
         ON CONFLICT (player) DO UPDATE SET room = $2 RETURNING 1`,
        ...[player, room],
      );
    },
  };
}
