/** The journal's statements that have several steps. They hold no data, so a new format replaces them. */
import { ADD_NEWS, LAPSE_INVITATIONS } from "../inbox.ts";
import { WITH_EACH_MATCH } from "../records.ts";

export const JOURNAL_FUNCTIONS = `
  -- Returns the rooms whose batch is turned down. A batch is a batchRow of journal.ts.
  CREATE OR REPLACE FUNCTION parlor.commit_batches(writer text, writer_epoch integer, batches jsonb)
  RETURNS SETOF text LANGUAGE plpgsql AS $$
  DECLARE
    member boolean;
    b record;
    seat record;
    n record;
  BEGIN
    PERFORM FROM parlor.nodes WHERE id = writer AND epoch <= writer_epoch FOR KEY SHARE;
    member := FOUND;
    FOR b IN SELECT * FROM jsonb_to_recordset(batches) AS (
      room text, after_seq bigint, seq bigint, entries text, snapshot_seq bigint, snapshot text,
      opens text, game text, version integer, seating jsonb, finished jsonb, closes boolean,
      sleeps jsonb, network text, chat text, news jsonb, lapses text, forgets jsonb
    ) LOOP
      IF b.opens IS NULL THEN
        UPDATE parlor.rooms SET seq = b.seq, snapshot = coalesce(b.snapshot, snapshot),
          snapshot_seq = coalesce(b.snapshot_seq, snapshot_seq), chat = coalesce(b.chat, chat)
        WHERE member AND id = b.room AND node IS NOT DISTINCT FROM writer AND seq = b.after_seq;
      ELSE
        INSERT INTO parlor.rooms (id, key, node, game, version, seq, snapshot_seq, snapshot, network)
        SELECT b.room, b.opens, writer, b.game, b.version, b.seq, b.snapshot_seq, b.snapshot, b.network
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
      IF b.news IS NOT NULL THEN
        FOR n IN SELECT * FROM jsonb_populate_recordset(NULL::parlor.news, b.news) LOOP
          PERFORM FROM parlor.identities WHERE id = n.player FOR KEY SHARE;
          ${inline(ADD_NEWS, "n.$1")}
        END LOOP;
      END IF;
      IF b.lapses IS NOT NULL THEN
        ${inline([LAPSE_INVITATIONS], "b.lapses")}
      END IF;
      IF b.forgets IS NOT NULL THEN
        DELETE FROM parlor.runs WHERE room = b.room
          AND last_seq > (b.forgets ->> 'after')::bigint AND after_seq >= (b.forgets ->> 'after')::bigint
          AND last_seq < (b.forgets ->> 'before')::bigint
          AND last_seq <= (SELECT snapshot_seq FROM parlor.rooms WHERE id = b.room);
      END IF;
      IF b.sleeps IS NOT NULL THEN
        UPDATE parlor.rooms
        SET node = NULL, wake_ms = (b.sleeps ->> 'wakeMs')::float8, sleeper = b.sleeps::text
        WHERE id = b.room;
      END IF;
      IF b.closes THEN
        UPDATE parlor.rooms
        SET key = NULL, node = NULL, snapshot_seq = NULL, snapshot = NULL, chat = NULL, network = NULL
        WHERE id = b.room;
        DELETE FROM parlor.seats WHERE room = b.room;
        PERFORM parlor.drop_unneeded(b.room, 0);
      END IF;
    END LOOP;
  END $$;

  -- Stores and rates each match, unless it is there already. A match is a matchRow of history.ts.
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
        WHERE id = r.player AND password_hash IS NOT NULL FOR SHARE
      )
      ON CONFLICT (player, game) DO UPDATE SET (rating, mu, sigma, matches, wins) =
        (excluded.rating, excluded.mu, excluded.sigma, excluded.matches, excluded.wins)
      WHERE known.matches = excluded.matches - 1;
      GET DIAGNOSTICS rated = ROW_COUNT;
      IF rated < jsonb_array_length(m.ratings) THEN
        RAISE serialization_failure USING MESSAGE = 'a rating changed after it was read';
      END IF;
      ${inline(WITH_EACH_MATCH, "stored")}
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

/** Shared statements as part of a function, with one of its variables for each parameter. */
function inline(statements: readonly string[], variable: string): string {
  return statements.map((statement) => `${statement.replace(/\$(\w+)/g, variable)};`).join("\n");
}
