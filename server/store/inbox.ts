/** A player's news and blocks, and the one read that gives a player's actor all that it owns. */
import type {
  Holdings,
  InboxStore,
  Letter,
  Posting,
  Recipient,
  StoredNews,
} from "../../actors/player/store.ts";
import type { FinishedMatch } from "../../actors/store.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { nameKey } from "../../protocol/names.ts";
import { HOLD, OWNED } from "./holds.ts";
import { numberedBelow, pageOf } from "./paging.ts";
import type { Sql, SqlBoolean, SqlValues } from "./sql.ts";

/** Of a player's tournaments, so many that have changed last. */
const ENTRIES_SHOWN = 16;

const PLAYER = "player text NOT NULL REFERENCES parlor.identities ON DELETE CASCADE";

/** As format 2 made them. */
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

/**
 * Format 3. A row of `news` is a result if it has a `match`, and otherwise a letter. An invitation
 * has the key of its `room`. A block is of an id, or of `#` and a name that nobody had any more.
 */
export const NEWS_TABLES = `
  CREATE TABLE parlor.news (
    number bigserial PRIMARY KEY,
    ${PLAYER},
    sender text,
    room text,
    match text,
    letter text,
    time float8 NOT NULL,
    unread boolean NOT NULL
  );
  CREATE INDEX news_by_player ON parlor.news (player, number);
  CREATE INDEX standing_invitations ON parlor.news (room) WHERE unread AND room IS NOT NULL;
  INSERT INTO parlor.news (player, match, time, unread)
  SELECT player, id, ended_at, true FROM parlor.unseen_results JOIN parlor.matches ON id = match
  ORDER BY number;
  INSERT INTO parlor.news (player, sender, room, letter, time, unread)
  SELECT player, sender, room_key, record, 0, room_key IS NULL OR EXISTS (
    SELECT 1 FROM parlor.seated WHERE seated.player = sender AND seated.room_key = letters.room_key
  ) FROM parlor.letters ORDER BY number;
  DROP TABLE parlor.letters;
  DROP TABLE parlor.unseen_results;
  ALTER TABLE parlor.blocks RENAME COLUMN key TO blocked;
  UPDATE parlor.blocks
  SET blocked = coalesce((SELECT id FROM parlor.identities WHERE key = blocked), '#' || blocked)`;

export const INSERT_NEWS =
  `INSERT INTO parlor.news (player, sender, room, match, letter, time, unread)
  SELECT id, $sender, $room, $match, $letter, $time, true FROM parlor.identities WHERE id = $player
  AND NOT EXISTS (SELECT 1 FROM parlor.blocks WHERE player = $player AND blocked = $sender)`;

/** Takes a `newsRow`. What is unread stays. Nothing refuses what has no sender, so that has a bound. */
export const ADD_NEWS: readonly string[] = [
  `DELETE FROM parlor.news WHERE player = $player AND (NOT unread AND number <= (
     SELECT number FROM parlor.news WHERE player = $player
     ORDER BY number DESC LIMIT 1 OFFSET ${LIMITS.letters - 1}
   ) OR sender IS NULL AND CAST($sender AS text) IS NULL AND number <= (
     SELECT number FROM parlor.news WHERE player = $player AND unread AND sender IS NULL
     ORDER BY number DESC LIMIT 1 OFFSET ${LIMITS.unreadResults - 1}
   ))`,
  INSERT_NEWS,
  // A guest has a day to come for it.
  "UPDATE parlor.identities SET seen_at = $time WHERE id = $player AND password_hash IS NULL",
];

export const LAPSE_INVITATIONS =
  "UPDATE parlor.news SET unread = false WHERE room = $room AND unread";

export function newsRow({ player, sender, match, letter, time }: Posting): SqlValues {
  const room = letter?.type === "invitation" ? nameKey(letter.room) : null;
  const text = letter ? JSON.stringify(letter) : null;
  return { player, sender: sender ?? null, room, match: match ?? null, letter: text, time };
}

/** A result goes when retention takes its match. */
const NEWS = `SELECT news.number, coalesce(letter, record) AS record, time, unread
  FROM parlor.news LEFT JOIN parlor.matches ON matches.id = match
  WHERE player = $player AND coalesce(letter, record) IS NOT NULL`;

interface NewsRow {
  readonly number: number;
  readonly record: string;
  readonly time: number;
  readonly unread: SqlBoolean;
}

function itemOf({ number: item, record, time, unread }: NewsRow, player: string): StoredNews {
  const stored: Letter | FinishedMatch = JSON.parse(record);
  const stamp = { item, time, read: !unread };
  if ("type" in stored) return { ...stored, ...stamp };
  const { id: match, room, game, members, result } = stored;
  const seat = members.findIndex(({ id }) => id === player);
  const names = members.map(({ name }) => name);
  return { type: "result", room, game, match, seat, result, names, ...stamp };
}

export function inboxStore(sql: Sql): InboxStore {
  return {
    async holdings(player) {
      const rows = await sql.query<NewsRow & { part: keyof Holdings; name: string }>(
        `SELECT 'unread' AS part, '' AS name, unread.* FROM (${NEWS} AND unread) AS unread
         UNION ALL SELECT 'seats', room_key, seated.number, sleeper, 0, false
           FROM parlor.seated JOIN parlor.rooms ON key = room_key WHERE player = $player
         UNION ALL SELECT 'blocks', coalesce(identities.name, blocks.name), 0, blocked, 0, id IS NULL
           FROM parlor.blocks LEFT JOIN parlor.identities ON id = blocked WHERE player = $player
         UNION ALL SELECT 'watched', room, 0, '', 0, false FROM parlor.watched WHERE player = $player
         UNION ALL SELECT 'ratings', game, rating, '', 0, false
           FROM parlor.ratings WHERE player = $player
         UNION ALL SELECT 'entries', tournament, 0, record, changed_at, false FROM (
           SELECT * FROM parlor.tournament_entries WHERE player = $player AND record <> 'null'
           ORDER BY changed_at DESC LIMIT ${ENTRIES_SHOWN}) AS latest
         ORDER BY number, name`,
        { player },
      );
      const parts = Object.groupBy(rows, ({ part }) => part);
      const { unread = [], seats = [], blocks = [], entries = [], ratings = [], watched } = parts;
      return {
        unread: unread.map((row) => itemOf(row, player)),
        seats: seats.map(({ name: key, record }) => ({ key, sleeper: JSON.parse(record) })),
        blocks: blocks.map(({ name, record: id, unread: gone }) =>
          gone ? { id, name, gone: true } : { id, name }
        ),
        entries: entries.map(({ record, time }) => ({ entry: JSON.parse(record), date: time })),
        ratings: Object.fromEntries(ratings.map(({ name, number }) => [name, number])),
        watched: watched?.[0].name ?? null,
      };
    },

    async news(player, page) {
      const rows = await sql.query<NewsRow>(
        `${NEWS} AND news.number < $below ORDER BY news.number DESC LIMIT $limit`,
        { player, below: numberedBelow(page), limit: page.limit + 1 },
      );
      return pageOf(rows, page, ({ number }) => number, (row) => itemOf(row, player));
    },

    post: (posting) => sql.together(ADD_NEWS, newsRow(posting)),

    async markRead(player, items) {
      const marked = await sql.unsynced(
        `UPDATE parlor.news SET unread = false
         WHERE player = $player AND $items LIKE '%,' || number || ',%' RETURNING 1`,
        { player, items: `,${items},` },
      );
      return marked.length;
    },

    async recipient(key, sender) {
      const waiting = `SELECT CAST(count(*) AS integer) FROM parlor.news
        WHERE player = identities.id AND unread AND sender`;
      const [row] = await sql.query<Omit<Recipient, Flag> & Record<Flag, SqlBoolean>>(
        `SELECT id, name, ${OWNED} AS online, ${HOLD} IS NOT NULL AS expected,
           EXISTS (SELECT 1 FROM parlor.blocks WHERE player = identities.id AND blocked = $sender)
             AS "blocksSender",
           (${waiting} IS NOT NULL) AS waiting, (${waiting} = $sender) AS "waitingFromSender"
         FROM parlor.identities WHERE key = $key`,
        { key, sender },
      );
      if (!row) return null;
      const { online, expected, blocksSender } = row;
      return { ...row, online: !!online, expected: !!expected, blocksSender: !!blocksSender };
    },

    setBlock: (player, { id, name }, blocked) =>
      sql.together(
        blocked
          ? [
            // Blocks of those who are gone count against no limit, so this bounds them.
            `DELETE FROM parlor.blocks WHERE player = $player
             AND NOT EXISTS (SELECT 1 FROM parlor.identities WHERE id = blocked)
             AND (SELECT count(*) FROM parlor.blocks WHERE player = $player) >= ${LIMITS.blocks}`,
            "INSERT INTO parlor.blocks VALUES ($player, $id, $name) ON CONFLICT DO NOTHING",
            "DELETE FROM parlor.news WHERE player = $player AND sender = $id",
          ]
          : ["DELETE FROM parlor.blocks WHERE player = $player AND blocked = $id"],
        { player, id, name },
      ),

    setWatched: (player, room) =>
      sql.runUnsynced(
        room === null
          ? "DELETE FROM parlor.watched WHERE player = $player"
          : `INSERT INTO parlor.watched SELECT id, $room FROM parlor.identities WHERE id = $player
             ON CONFLICT (player) DO UPDATE SET room = $room`,
        { player, room },
      ),
  };
}

type Flag = "online" | "expected" | "blocksSender";
