/** Tournaments and their journals. */
import type { TournamentStore } from "../../actors/tournament/store.ts";
import { nameKey } from "../../protocol/names.ts";
import { search } from "./slices.ts";
import type { Sql } from "./sql.ts";

export const TOURNAMENT_TABLES = `
  CREATE TABLE parlor.tournaments (
    id text PRIMARY KEY,
    key text NOT NULL UNIQUE,
    created_at float8 NOT NULL,
    spec text NOT NULL,
    listing text NOT NULL,
    sealed text
  );
  CREATE TABLE parlor.tournament_commits (
    tournament text NOT NULL REFERENCES parlor.tournaments ON DELETE CASCADE,
    number integer NOT NULL,
    entries text NOT NULL,
    PRIMARY KEY (tournament, number)
  )`;

export const TOURNAMENT_INDEXES = `
  CREATE INDEX tournaments_by_age ON parlor.tournaments (created_at DESC, id);
  CREATE INDEX sealed_tournaments ON parlor.tournaments (sealed) WHERE sealed IS NOT NULL`;

export const ENTRY_TABLES = `
  CREATE TABLE parlor.tournament_entries (
    tournament text NOT NULL REFERENCES parlor.tournaments ON DELETE CASCADE,
    player text NOT NULL,
    record text NOT NULL,
    changed_at float8 NOT NULL,
    PRIMARY KEY (tournament, player)
  );
  CREATE INDEX entries_by_player ON parlor.tournament_entries (player, changed_at)`;

/** Takes `$player0`, `$record0` and so on. `MAX_ENTRANTS` bounds how many of these are prepared. */
function setEntries(count: number): string {
  const rows = Array.from({ length: count }, (_, at) => `($id, $player${at}, $record${at}, $date)`);
  return `INSERT INTO parlor.tournament_entries (tournament, player, record, changed_at)
    VALUES ${rows.join(", ")} ON CONFLICT (tournament, player)
    DO UPDATE SET record = excluded.record, changed_at = excluded.changed_at`;
}

function entryValues([player, entry]: readonly [string, unknown], at: number): [string, string][] {
  return [[`player${at}`, player], [`record${at}`, JSON.stringify(entry)]];
}

export function tournamentStore(sql: Sql): TournamentStore {
  const { anyRow, column, query, run, together, value } = sql;
  return {
    addTournament: (spec, listing) =>
      anyRow(
        `INSERT INTO parlor.tournaments (id, key, created_at, spec, listing)
         VALUES ($id, $key, $createdAt, $spec, $listing) ON CONFLICT (key) DO NOTHING RETURNING 1`,
        {
          id: spec.id,
          key: nameKey(spec.name),
          createdAt: spec.createdAt,
          spec: JSON.stringify(spec),
          listing: JSON.stringify(listing),
        },
      ),

    appendToTournament: (id, number, entries, { listing, sealed, changes, date }) =>
      together([
        "INSERT INTO parlor.tournament_commits (tournament, number, entries) VALUES ($id, $number, $entries)",
        "UPDATE parlor.tournaments SET listing = $listing, sealed = $sealed WHERE id = $id",
        ...changes.length > 0 ? [setEntries(changes.length)] : [],
      ], {
        id,
        number,
        entries: JSON.stringify(entries),
        listing: JSON.stringify(listing),
        sealed,
        date,
        ...Object.fromEntries(changes.flatMap(entryValues)),
      }),

    async tournament(id) {
      const spec = await value<string>("SELECT spec FROM parlor.tournaments WHERE id = $id", {
        id,
      });
      if (!spec) return null;
      const commits = await column<string>(
        "SELECT entries FROM parlor.tournament_commits WHERE tournament = $id ORDER BY number",
        { id },
      );
      return { spec: JSON.parse(spec), commits: commits.map((entries) => JSON.parse(entries)) };
    },

    findTournament: (key) => value("SELECT id FROM parlor.tournaments WHERE key = $key", { key }),

    async tournaments(most = Infinity) {
      const newest = { id: "", created_at: Number.MAX_SAFE_INTEGER };
      const select = `SELECT id, created_at, listing FROM parlor.tournaments
        WHERE created_at <= $created_at AND (created_at < $created_at OR id > $id)
        ORDER BY created_at DESC, id LIMIT $size`;
      type Row = typeof newest & { listing: string };
      const rows = await search<Row>(
        most,
        (last, size) => query(select, { ...newest, ...last, size }),
      );
      return rows.map(({ id, listing }) => ({ id, listing: JSON.parse(listing) }));
    },

    removeTournament: (id) => run("DELETE FROM parlor.tournaments WHERE id = $id", { id }),

    isSealed(room) {
      const select =
        "SELECT 1 FROM parlor.tournaments WHERE sealed IS NOT NULL AND sealed = substr($room, 1, length(sealed))";
      return anyRow(select, { room });
    },
  };
}
