/** Tournaments and their journals. */
import type { TournamentStore } from "../../actors/tournament/store.ts";
import { nameKey } from "../../protocol/names.ts";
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

export function tournamentStore({ query, together }: Sql): TournamentStore {
  return {
    async addTournament(spec, listing) {
      const added = await query(
        `INSERT INTO parlor.tournaments (id, key, created_at, spec, listing)
         VALUES ($1, $2, $3, $4, $5) ON CONFLICT (key) DO NOTHING RETURNING 1`,
        ...[
          spec.id,
          nameKey(spec.name),
          spec.createdAt,
          JSON.stringify(spec),
          JSON.stringify(listing),
        ],
      );
      return added.length > 0;
    },

    appendToTournament: (id, number, entries, { listing, sealed }) =>
      together([
        "INSERT INTO parlor.tournament_commits (tournament, number, entries) VALUES ($1, $2, $3)",
        "UPDATE parlor.tournaments SET listing = $4, sealed = $5 WHERE id = $1",
      ], ...[id, number, JSON.stringify(entries), JSON.stringify(listing), sealed]),

    async tournament(id) {
      const [row] = await query<{ spec: string }>(
        "SELECT spec FROM parlor.tournaments WHERE id = $1",
        id,
      );
      if (!row) return null;
      const commits = await query<{ entries: string }>(
        "SELECT entries FROM parlor.tournament_commits WHERE tournament = $1 ORDER BY number",
        id,
      );
      return {
        spec: JSON.parse(row.spec),
        commits: commits.map(({ entries }) => JSON.parse(entries)),
      };
    },

    async findTournament(key) {
      const select = "SELECT id FROM parlor.tournaments WHERE key = $1";
      return (await query<{ id: string }>(select, key))[0]?.id ?? null;
    },

    async tournaments() {
      const rows = await query<{ id: string; listing: string }>(
        "SELECT id, listing FROM parlor.tournaments ORDER BY created_at DESC, id",
      );
      return rows.map(({ id, listing }) => ({ id, listing: JSON.parse(listing) }));
    },

    async removeTournament(id) {
      await query("DELETE FROM parlor.tournaments WHERE id = $1", id);
    },

    async isSealed(room) {
      const select =
        "SELECT 1 FROM parlor.tournaments WHERE sealed = substr($1, 1, length(sealed))";
      return (await query(select, room)).length > 0;
    },
  };
}
