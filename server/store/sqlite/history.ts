/** Finished matches and ratings. */
import { matchInputs } from "../../../actors/room/stored/entries.ts";
import type { FinishedMatch, MatchQuery, PageQuery, RecordedMatch } from "../../../actors/store.ts";
import { nameKey } from "../../../protocol/names.ts";
import type { Page, Rating } from "../../../protocol/records.ts";
import { numberedBelow, pageOf, type Rank, rankCursor, rankedBelow } from "../paging.ts";
import { type Skill, skillsAfter, UNRATED } from "../ratings.ts";
import { dropUnneeded, readChunks } from "./chunks.ts";
import type { Database } from "./database.ts";

interface MatchRow {
  readonly number: number;
  readonly room: number;
  readonly record: string;
}

const SELECT_RATINGS = `SELECT player, name, game, rating, mu, sigma, matches, wins
  FROM ratings JOIN identities ON id = player`;

/** Stores a match and rates it, unless it is there already. The caller has a transaction open. */
export function recordMatch(db: Database, room: number, match: FinishedMatch): void {
  const { id, game, beganSeq, endedAt, members } = match;
  const number = db.value<number>(
    `INSERT INTO matches (id, room, room_key, game, began_seq, ended_at, record)
     VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING number`,
    ...[id, room, nameKey(match.room), game, beganSeq, endedAt, JSON.stringify(match)],
  );
  if (number === null) return;
  for (const { id, bot } of members) {
    if (!bot) db.run("INSERT OR IGNORE INTO histories VALUES (?, ?)", id, number);
  }
  for (const [player, skill] of skillsAfter(match, (player) => skillOf(db, player, game))) {
    db.run(
      "REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)",
      ...[player, game, skill.rating, skill.mu, skill.sigma, skill.matches, skill.wins],
    );
  }
}

function skillOf(db: Database, player: string, game: string): Skill | null {
  if (!db.value("SELECT password_hash FROM identities WHERE id = ?", player)) return null;
  return db.row("SELECT * FROM ratings WHERE player = ? AND game = ?", player, game) ?? UNRATED;
}

export function readMatch(db: Database, id: string): RecordedMatch | null {
  // One transaction, since the server may prune while another process reads.
  return db.transaction(() => {
    const row = db.row<MatchRow>("SELECT room, record FROM matches WHERE id = ?", id);
    if (!row) return null;
    const match = matchOf(row);
    const entries = readChunks(db, row.room, match.beganSeq, match.endedSeq);
    return { ...match, inputs: matchInputs(entries) };
  });
}

export function listMatches(db: Database, query: MatchQuery): Page<FinishedMatch> {
  const { player, room, game } = query;
  const filters = Object.entries({ player, room_key: room, game })
    .filter((filter): filter is [string, string] => filter[1] !== undefined);
  const [source, order] = player === undefined
    ? ["matches", "number"]
    : ["histories CROSS JOIN matches ON number = match", "match"];
  // The first filter is the narrowest. A plus keeps SQLite from using another's index instead.
  const conditions = filters.map(([column], index) => `${index > 0 ? "+" : ""}${column} = ? AND`);
  const rows = db.rows<MatchRow>(
    `SELECT number, record FROM ${source} WHERE ${conditions.join(" ")} ${order} < ?
     ORDER BY ${order} DESC LIMIT ?`,
    ...filters.map(([, value]) => value),
    numberedBelow(query),
    query.limit + 1,
  );
  return pageOf(rows, query, (row) => row.number, matchOf);
}

export function leaderboard(db: Database, game: string, query: PageQuery): Page<Rating> {
  const below = rankedBelow(query);
  const rows = db.rows<Rating & Rank>(
    `${SELECT_RATINGS} WHERE game = ? AND (rating, player) < (?, ?)
     ORDER BY rating DESC, player DESC LIMIT ?`,
    ...[game, below.rating, below.player, query.limit + 1],
  );
  return pageOf(rows, query, rankCursor, ratingOf);
}

export function ratingsOf(db: Database, player: string): Rating[] {
  return db.rows<Rating & Rank>(`${SELECT_RATINGS} WHERE player = ? ORDER BY game`, player)
    .map(ratingOf);
}

/** Deletes the matches that ended before a date, a few in each step. */
export function* pruneMatches(db: Database, before: number): Generator<void> {
  while (true) {
    const rows = db.rows<MatchRow>(
      "SELECT number, room, record FROM matches WHERE ended_at < ? ORDER BY ended_at LIMIT 20",
      before,
    );
    if (rows.length === 0) return;
    db.transaction(() => rows.forEach((row) => deleteMatch(db, row)));
    yield;
  }
}

function deleteMatch(db: Database, row: MatchRow): void {
  const { members, endedSeq } = matchOf(row);
  for (const { id } of members) {
    db.run("DELETE FROM histories WHERE player = ? AND match = ?", id, row.number);
  }
  db.run("DELETE FROM matches WHERE number = ?", row.number);
  dropUnneeded(db, row.room, endedSeq);
}

function matchOf({ record }: MatchRow): FinishedMatch {
  return JSON.parse(record);
}

function ratingOf({ player: _, ...rating }: Rating & Rank): Rating {
  return rating;
}
