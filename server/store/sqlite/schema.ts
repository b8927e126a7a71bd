/** The database's format, as the steps that build it. */
import { FORMAT_2_TABLES, FORMAT_3_TABLES } from "../records.ts";
import { upgradeRecords } from "../upgrade.ts";
import { type Database, inSqlite } from "./database.ts";

/** "PRLR", in the file's header. */
export const APPLICATION_ID = 0x50524c52;

/** Step `n` brings format `n` to format `n + 1`. A step that was released is never edited. */
export const MIGRATIONS: readonly string[] = [
  `
  PRAGMA application_id = ${APPLICATION_ID};

  -- One row per commit: [[room number, seq, entries], ...].
  CREATE TABLE log (position INTEGER PRIMARY KEY, batches TEXT NOT NULL);

  -- A closed room has no key or snapshot, and stays for as long as one of its matches does.
  CREATE TABLE rooms (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL,
    key TEXT,
    folded_seq INTEGER NOT NULL,
    snapshot_seq INTEGER,
    snapshot TEXT
  );
  CREATE UNIQUE INDEX open_rooms ON rooms (key) WHERE key IS NOT NULL;

  -- A run of one room's entries, moved out of the log.
  CREATE TABLE chunks (room INTEGER NOT NULL, last_seq INTEGER NOT NULL, entries TEXT NOT NULL);
  CREATE UNIQUE INDEX chunks_by_room ON chunks (room, last_seq);

  CREATE TABLE seats (player TEXT PRIMARY KEY, room INTEGER NOT NULL);
  CREATE INDEX seats_by_room ON seats (room);

  CREATE TABLE matches (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    room INTEGER NOT NULL,
    room_key TEXT NOT NULL,
    game TEXT NOT NULL,
    began_seq INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    record TEXT NOT NULL
  );
  CREATE INDEX matches_by_room ON matches (room, began_seq);
  CREATE INDEX matches_by_room_key ON matches (room_key);
  CREATE INDEX matches_by_game ON matches (game);
  CREATE INDEX matches_by_end ON matches (ended_at);

  CREATE TABLE histories (
    player TEXT NOT NULL,
    match INTEGER NOT NULL,
    PRIMARY KEY (player, match)
  ) WITHOUT ROWID;

  CREATE TABLE identities (
    id TEXT PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    lang TEXT NOT NULL,
    views INTEGER NOT NULL,
    token_hash TEXT UNIQUE,
    password_hash TEXT,
    generation INTEGER NOT NULL,
    holder TEXT NOT NULL,
    seen_at INTEGER NOT NULL
  );

  CREATE TABLE ratings (
    player TEXT NOT NULL,
    game TEXT NOT NULL,
    rating INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (player, game)
  );
  CREATE INDEX leaderboards ON ratings (game, rating, player);

  CREATE TABLE sanctions (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, record TEXT NOT NULL);
  CREATE TABLE audit (number INTEGER PRIMARY KEY, record TEXT NOT NULL);
  `,
  `
  CREATE TEMP TABLE identities_1 AS SELECT * FROM identities;
  DROP TABLE identities;
  CREATE TABLE identities (
    id TEXT PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    lang TEXT NOT NULL,
    views INTEGER NOT NULL,
    password_hash TEXT,
    generation INTEGER NOT NULL,
    node TEXT,
    previous_node TEXT,
    seen_at INTEGER NOT NULL
  );
  CREATE INDEX idle_guests ON identities (seen_at) WHERE password_hash IS NULL;
  INSERT INTO identities
  SELECT id, key, name, lang, views, password_hash, generation, NULL, NULL, seen_at FROM identities_1;

  -- A player has several seats.
  ALTER TABLE seats RENAME TO seats_1;
  CREATE TABLE seats (
    number INTEGER PRIMARY KEY,
    player TEXT NOT NULL,
    room INTEGER NOT NULL,
    UNIQUE (player, room)
  );
  INSERT INTO seats (player, room) SELECT player, room FROM seats_1;
  DROP TABLE seats_1;
  CREATE INDEX seats_by_room ON seats (room);
  CREATE VIEW seated AS
  SELECT seats.number, player, key AS room_key FROM seats JOIN rooms ON rooms.number = room;

  ${inSqlite(FORMAT_2_TABLES)};
  CREATE INDEX awake_rooms ON rooms (number) WHERE key IS NOT NULL AND wake_ms IS NULL;
  INSERT INTO tokens (hash, player, created_at)
  SELECT token_hash, id, seen_at FROM identities_1 WHERE token_hash IS NOT NULL;
  DROP TABLE identities_1;
  `,
  `${inSqlite(FORMAT_3_TABLES)};
  CREATE INDEX rooms_by_id ON rooms (id)`,
];

export const FORMAT_VERSION: number = MIGRATIONS.length;

export function formatOf(db: Database): number {
  return db.value<number>("PRAGMA user_version") ?? 0;
}

/** Brings a database to the last format, wholly or not at all. */
export function migrate(db: Database, migrations: readonly string[] = MIGRATIONS): void {
  const format = formatOf(db);
  const steps = migrations.slice(format);
  if (steps.length === 0) return;
  db.transaction(() => {
    for (const step of steps) db.exec(step);
    const work = upgradeRecords(format);
    for (let next = work.next(); !next.done;) next = work.next(db.rows(...next.value));
    db.exec(`PRAGMA user_version = ${migrations.length}`);
  });
}
