/**
 * The database's format, as the steps that build it. Whatever a node does is one statement, so
 * that it holds no lock while it waits on its own event loop; the longer ones are functions.
 * Records are JSON in `text` columns, since `jsonb` would refuse some strings and reorder keys.
 */
import { UserError } from "../../node/user_error.ts";
import type { Pool, Query } from "./database.ts";

/** "PRLR": the advisory lock under which the format changes. */
const FORMAT_LOCK = 0x50524c52;

const TABLES = `
  CREATE TABLE parlor.nodes (
    id text PRIMARY KEY,
    -- Commits of an earlier epoch are turned down. As part of a key, it waits for those under way.
    epoch integer NOT NULL,
    started_at timestamptz NOT NULL,
    seen_at timestamptz NOT NULL DEFAULT now(),
    -- Since when it has renewed its lease with no gap.
    steady_since timestamptz NOT NULL DEFAULT now(),
    lease interval NOT NULL,
    draining boolean NOT NULL DEFAULT false,
    linked boolean NOT NULL DEFAULT true,
    UNIQUE (id, epoch)
  );

  -- One row.
  CREATE TABLE parlor.cluster (
    lobby_node text REFERENCES parlor.nodes ON DELETE SET NULL,
    admin_token text
  );
  INSERT INTO parlor.cluster DEFAULT VALUES;

  -- A closed room has no key, node or snapshot, and stays for as long as one of its matches does.
  CREATE TABLE parlor.rooms (
    id text PRIMARY KEY,
    key text UNIQUE,
    node text REFERENCES parlor.nodes ON DELETE SET NULL,
    game text,
    version integer,
    seq bigint NOT NULL,
    snapshot_seq bigint,
    snapshot text
  ) WITH (fillfactor = 50);
  CREATE INDEX ON parlor.rooms (node) WHERE node IS NOT NULL;
  CREATE INDEX ON parlor.rooms (id) WHERE node IS NULL AND key IS NOT NULL;

  -- One batch's entries: those after after_seq, up to and with last_seq.
  CREATE TABLE parlor.runs (
    room text NOT NULL,
    after_seq bigint NOT NULL,
    last_seq bigint NOT NULL,
    entries text NOT NULL,
    PRIMARY KEY (room, last_seq)
  );

  CREATE TABLE parlor.seats (player text PRIMARY KEY, room text NOT NULL);
  CREATE INDEX ON parlor.seats (room);

  CREATE TABLE parlor.matches (
    number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id text NOT NULL UNIQUE,
    room text NOT NULL,
    room_key text NOT NULL,
    game text NOT NULL,
    began_seq bigint NOT NULL,
    ended_seq bigint NOT NULL,
    ended_at float8 NOT NULL,
    record text NOT NULL
  );
  CREATE INDEX ON parlor.matches (room, began_seq);
  CREATE INDEX ON parlor.matches (room_key, number);
  CREATE INDEX ON parlor.matches (game, number);
  CREATE INDEX ON parlor.matches (ended_at);

  CREATE TABLE parlor.histories (
    player text NOT NULL,
    match bigint NOT NULL REFERENCES parlor.matches ON DELETE CASCADE,
    PRIMARY KEY (player, match)
  );
  CREATE INDEX ON parlor.histories (match);

  CREATE TABLE parlor.identities (
    id text PRIMARY KEY,
    key text NOT NULL UNIQUE,
    name text NOT NULL,
    lang text NOT NULL,
    views boolean NOT NULL,
    token_hash text UNIQUE,
    password_hash text,
    generation integer NOT NULL,
    holder text,
    -- It is online while this is a row of nodes, so a node's death takes its players offline.
    node text,
    seen_at float8 NOT NULL
  );
  CREATE INDEX ON parlor.identities (node) WHERE node IS NOT NULL;
  CREATE INDEX ON parlor.identities (seen_at) WHERE password_hash IS NULL;

  CREATE TABLE parlor.ratings (
    player text COLLATE "C" NOT NULL,
    game text COLLATE "C" NOT NULL,
    rating integer NOT NULL,
    mu float8 NOT NULL,
    sigma float8 NOT NULL,
    matches integer NOT NULL,
    wins integer NOT NULL,
    PRIMARY KEY (player, game)
  );
  CREATE INDEX ON parlor.ratings (game, rating, player);

  CREATE TABLE parlor.sanctions (
    number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id text NOT NULL UNIQUE,
    record text NOT NULL
  );
  CREATE TABLE parlor.audit (
    number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    record text NOT NULL
  );
`;

/** They hold no data, so each new format replaces them whole. */
const JOURNAL_FUNCTIONS = `
  -- Returns the rooms whose batch is turned down. A batch is a BatchRow of journal.ts.
  CREATE OR REPLACE FUNCTION parlor.commit_batches(writer text, writer_epoch integer, batches jsonb)
  RETURNS SETOF text LANGUAGE plpgsql AS $$
  DECLARE
    member boolean;
    b record;
    seat record;
  BEGIN
    PERFORM FROM parlor.nodes WHERE id = writer AND epoch <= writer_epoch FOR KEY SHARE;
    member := FOUND;
    FOR b IN SELECT * FROM jsonb_to_recordset(batches) AS (
      room text, after_seq bigint, seq bigint, entries text, snapshot_seq bigint, snapshot text,
      opens text, game text, version integer, seating jsonb, finished jsonb, closes boolean
    ) LOOP
      IF b.opens IS NULL THEN
        UPDATE parlor.rooms SET seq = b.seq, snapshot = coalesce(b.snapshot, snapshot),
          snapshot_seq = coalesce(b.snapshot_seq, snapshot_seq)
        WHERE member AND id = b.room AND node IS NOT DISTINCT FROM writer AND seq = b.after_seq;
      ELSE
        INSERT INTO parlor.rooms
        SELECT b.room, b.opens, writer, b.game, b.version, b.seq, b.snapshot_seq, b.snapshot
        WHERE member ON CONFLICT DO NOTHING;
      END IF;
      IF NOT FOUND THEN
        RETURN NEXT b.room;
        CONTINUE;
      END IF;
      IF b.seq > b.after_seq THEN
        INSERT INTO parlor.runs VALUES (b.room, b.after_seq, b.seq, b.entries);
      END IF;
      IF b.seating IS NOT NULL THEN
        FOR seat IN SELECT * FROM jsonb_to_recordset(b.seating) AS (player text, seated boolean) LOOP
          IF seat.seated THEN
            INSERT INTO parlor.seats VALUES (seat.player, b.room) ON CONFLICT DO NOTHING;
          ELSE
            DELETE FROM parlor.seats WHERE player = seat.player AND room = b.room;
          END IF;
        END LOOP;
      END IF;
      IF b.finished IS NOT NULL THEN
        PERFORM parlor.record_matches(b.finished);
      END IF;
      IF b.closes THEN
        UPDATE parlor.rooms SET key = NULL, node = NULL, snapshot_seq = NULL, snapshot = NULL
        WHERE id = b.room;
        DELETE FROM parlor.seats WHERE room = b.room;
        PERFORM parlor.drop_unneeded(b.room, 0);
      END IF;
    END LOOP;
  END $$;

  -- Stores and rates each match, unless it is there already. A match is a MatchRow of history.ts.
  CREATE OR REPLACE FUNCTION parlor.record_matches(finished jsonb) RETURNS void LANGUAGE plpgsql AS $$
  DECLARE
    m record;
    stored bigint;
    rated integer;
  BEGIN
    FOR m IN SELECT * FROM jsonb_to_recordset(finished) AS (
      id text, room text, room_key text, game text, began_seq bigint, ended_seq bigint,
      ended_at float8, record text, players text[], ratings jsonb
    ) LOOP
      INSERT INTO parlor.matches (id, room, room_key, game, began_seq, ended_seq, ended_at, record)
      VALUES (m.id, m.room, m.room_key, m.game, m.began_seq, m.ended_seq, m.ended_at, m.record)
      ON CONFLICT DO NOTHING RETURNING number INTO stored;
      CONTINUE WHEN NOT FOUND;
      INSERT INTO parlor.histories SELECT unnest(m.players), stored ON CONFLICT DO NOTHING;
      INSERT INTO parlor.ratings AS known
      SELECT r.* FROM jsonb_populate_recordset(NULL::parlor.ratings, m.ratings) r
      WHERE EXISTS (
        SELECT FROM parlor.identities
        WHERE id = r.player COLLATE "default" AND password_hash IS NOT NULL FOR SHARE
      )
      ON CONFLICT (player, game) DO UPDATE SET (rating, mu, sigma, matches, wins) =
        (excluded.rating, excluded.mu, excluded.sigma, excluded.matches, excluded.wins)
      WHERE known.matches = excluded.matches - 1;
      GET DIAGNOSTICS rated = ROW_COUNT;
      IF rated < jsonb_array_length(m.ratings) THEN
        RAISE serialization_failure USING MESSAGE = 'a rating changed after it was read';
      END IF;
    END LOOP;
  END $$;

  -- Deletes all of a closed room that has no match left, and otherwise the runs up to a seq that
  -- neither a stored match nor the room's recovery reads.
  CREATE OR REPLACE FUNCTION parlor.drop_unneeded(of_room text, up_to bigint)
  RETURNS void LANGUAGE plpgsql AS $$
  DECLARE
    needed_after bigint;
  BEGIN
    SELECT snapshot_seq INTO needed_after FROM parlor.rooms WHERE id = of_room FOR UPDATE;
    SELECT least(needed_after, min(began_seq)) INTO needed_after
    FROM parlor.matches WHERE room = of_room;
    IF needed_after IS NULL THEN
      DELETE FROM parlor.rooms WHERE id = of_room;
      DELETE FROM parlor.runs WHERE room = of_room;
    ELSE
      DELETE FROM parlor.runs WHERE room = of_room AND last_seq <= least(up_to, needed_after);
    END IF;
  END $$;
`;

const FORMAT_2 = `
DROP FUNCTION IF EXISTS parlor.claim_name, parlor.name_hold;

-- An account has a token for each device.
CREATE TABLE parlor.tokens (
  hash text PRIMARY KEY,
  player text NOT NULL REFERENCES parlor.identities ON DELETE CASCADE,
  created_at float8 NOT NULL
);
CREATE INDEX ON parlor.tokens (player);
INSERT INTO parlor.tokens
SELECT token_hash, id, seen_at FROM parlor.identities WHERE token_hash IS NOT NULL;
ALTER TABLE parlor.identities DROP token_hash, DROP holder, ADD previous_node text;

-- A player has several seats.
ALTER TABLE parlor.seats
  DROP CONSTRAINT seats_pkey, ADD PRIMARY KEY (player, room),
  ADD number bigint GENERATED BY DEFAULT AS IDENTITY;
CREATE VIEW parlor.seated AS
SELECT number, player, key AS room_key FROM parlor.seats JOIN parlor.rooms ON rooms.id = room;
`;

/** Step `n` brings format `n` to format `n + 1`. A step that was released is never edited. */
export const MIGRATIONS: readonly string[] = [TABLES, FORMAT_2];

/** Brings the database to the last format. Of nodes that start together, the first does it. */
export function migrate(pool: Pool, migrations: readonly string[] = MIGRATIONS): Promise<void> {
  return pool.transaction(async (query) => {
    await query("SELECT pg_advisory_xact_lock($1::bigint)", FORMAT_LOCK);
    const format = await formatOf(query);
    if (format > migrations.length) {
      throw new UserError(
        `The database ${pool.label} was written by a newer Parlor (format ${format}; this one ` +
          `reads up to ${migrations.length}). Upgrade Parlor.`,
      );
    }
    if (format === migrations.length) return;
    for (const step of migrations.slice(format)) await query(step);
    await query(JOURNAL_FUNCTIONS);
    await query("UPDATE parlor.format SET version = $1", migrations.length);
  });
}

async function formatOf(query: Query): Promise<number> {
  const [{ known, encoding }] = await query<{ known: boolean; encoding: string }>(
    `SELECT to_regclass('parlor.format') IS NOT NULL AS known,
       current_setting('server_encoding') AS encoding`,
  );
  if (known) return (await query<{ version: number }>("TABLE parlor.format"))[0].version;
  if (encoding !== "UTF8") {
    throw new UserError(`The database's encoding is ${encoding}. Names need one made with UTF8.`);
  }
  await query("CREATE SCHEMA IF NOT EXISTS parlor; CREATE TABLE parlor.format AS SELECT 0 version");
  return 0;
}
