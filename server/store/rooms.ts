/** What is read of rooms beside their journals: how many there are, which sleep, and the downtime. */
import type { SleepStore } from "../../actors/room/sleep/sleeper.ts";
import type { Store } from "../../actors/store.ts";
import type { Sql } from "./sql.ts";

/** The journal fills the two columns of a room, which are null unless it is asleep. */
export const SLEEP_TABLES = `
  ALTER TABLE parlor.rooms ADD wake_ms float8;
  ALTER TABLE parlor.rooms ADD sleeper text;
  CREATE INDEX sleeping_rooms ON parlor.rooms (wake_ms) WHERE wake_ms IS NOT NULL;
  CREATE TABLE parlor.uptime (id integer PRIMARY KEY, down_ms float8 NOT NULL, seen_at float8 NOT NULL)`;

const HAS_QUEUE = `sleeper LIKE '%"queue":%'`;

/**
 * Format 3. The journal fills the first two, and empties them when the room closes. A room that a player made
 * has the `network` whose limit it counts against, which is empty if it is not known.
 * `unreadable_seq` is -1 while a room cannot be read, and then the `seq` at which it was read again.
 */
export const ROOM_COLUMNS = `
  ALTER TABLE parlor.rooms ADD chat text;
  ALTER TABLE parlor.rooms ADD network text;
  ALTER TABLE parlor.rooms ADD unreadable_seq bigint;
  UPDATE parlor.rooms SET network = '' WHERE key IS NOT NULL AND snapshot NOT LIKE '%"creator":null%';
  CREATE INDEX rooms_by_network ON parlor.rooms (network) WHERE network IS NOT NULL;
  CREATE INDEX sleeping_queues ON parlor.rooms (wake_ms) WHERE ${HAS_QUEUE}`;

export function roomStore(sql: Sql): SleepStore & Pick<Store, "roomCounts"> {
  const { anyRow, read, run, value } = sql;
  return {
    roomCounts: () =>
      read(
        `SELECT network, CAST(count(*) AS integer) AS count FROM parlor.rooms
         WHERE network IS NOT NULL GROUP BY network`,
      ),

    async sleeper(key) {
      const select = "SELECT sleeper FROM parlor.rooms WHERE key = $key AND wake_ms IS NOT NULL";
      const [row] = await read<{ sleeper: string }>(select, { key });
      return row ? JSON.parse(row.sleeper) : null;
    },
    async sleepersFor(queue, limit) {
      const rows = await read<{ sleeper: string }>(
        `SELECT sleeper FROM parlor.rooms WHERE ${HAS_QUEUE} AND replace(sleeper, $quoted, '') <> sleeper
         ORDER BY wake_ms DESC LIMIT $limit`,
        { quoted: JSON.stringify(queue), limit },
      );
      return rows.map(({ sleeper }) => JSON.parse(sleeper).room);
    },
    nextToWake: (limit) =>
      read(
        `SELECT key, wake_ms AS "wakeMs" FROM parlor.rooms WHERE wake_ms IS NOT NULL
         ORDER BY wake_ms LIMIT $limit`,
        { limit },
      ),
    noteUnreadable: (key) =>
      run("UPDATE parlor.rooms SET unreadable_seq = -1 WHERE key = $key", { key }),
    noteRead(key, seq) {
      const update = `UPDATE parlor.rooms SET unreadable_seq = $seq
        WHERE key = $key AND unreadable_seq IN (-1, $seq) RETURNING key`;
      return anyRow(update, { key, seq });
    },
    countDowntime: (date) =>
      run("INSERT INTO parlor.uptime VALUES (1, 0, $date) ON CONFLICT DO NOTHING", { date }),
    heartbeat: (beat) =>
      value(
        `UPDATE parlor.uptime SET seen_at = CASE WHEN seen_at < $date THEN $date ELSE seen_at END,
           down_ms = down_ms + CASE
             WHEN $first AND seen_at < $date AND (SELECT count(*) FROM parlor.nodes) = 1 THEN $date - seen_at
             WHEN $date - seen_at > $graceMs
               THEN $date - CASE WHEN seen_at < $ranUntil THEN $ranUntil ELSE seen_at END
             ELSE 0 END
         RETURNING down_ms`,
        { ...beat },
      ),
  };
}
