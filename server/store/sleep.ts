/** Sleeping rooms, and the downtime that their deadlines leave out. */
import type { SleepStore } from "../../actors/room/sleep/store.ts";
import type { Sql } from "./sql.ts";

/** The journal fills the two columns of a room, which are null unless it is asleep. */
export const SLEEP_TABLES = `
  ALTER TABLE parlor.rooms ADD wake_ms float8;
  ALTER TABLE parlor.rooms ADD sleeper text;
  CREATE INDEX sleeping_rooms ON parlor.rooms (wake_ms) WHERE wake_ms IS NOT NULL;
  CREATE TABLE parlor.uptime (id integer PRIMARY KEY, down_ms float8 NOT NULL, seen_at float8 NOT NULL)`;

export function sleepStore({ query, read }: Sql): SleepStore {
  return {
    async sleeper(key) {
      const select = "SELECT sleeper FROM parlor.rooms WHERE key = $1 AND wake_ms IS NOT NULL";
      const [row] = await read<{ sleeper: string }>(select, key);
      return row ? JSON.parse(row.sleeper) : null;
    },
    nextToWake: (limit) =>
      read(
        `SELECT key, wake_ms AS "wakeMs" FROM parlor.rooms WHERE wake_ms IS NOT NULL
         ORDER BY wake_ms LIMIT $1`,
        limit,
      ),
    async countDowntime(date) {
      await query("INSERT INTO parlor.uptime VALUES (1, 0, $1) ON CONFLICT DO NOTHING", date);
    },
    async heartbeat({ date, graceMs, first }) {
      const [row] = await query<{ down_ms: number }>(
        `UPDATE parlor.uptime SET seen_at = CASE WHEN seen_at < $1 THEN $1 ELSE seen_at END,
           down_ms = down_ms + CASE
             WHEN $3 AND seen_at < $1 AND (SELECT count(*) FROM parlor.nodes) = 1 THEN $1 - seen_at
             WHEN $1 - seen_at > $2 THEN $1 - seen_at - $2
             ELSE 0 END
         RETURNING down_ms`,
        ...[date, graceMs, first],
      );
      return row?.down_ms ?? null;
    },
  };
}
