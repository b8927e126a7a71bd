/** Storing and rating a finished match, reading its inputs back, and pruning it. */
import type { FinishedMatch, RecordedMatch, TakeInputs } from "../../../actors/store.ts";
import { nameKey } from "../../../protocol/names.ts";
import { REPORTED } from "../embedding.ts";
import { historyKeys } from "../history.ts";
import { withInputs } from "../inputs.ts";
import { type Skill, skillsAfter, UNRATED } from "../ratings.ts";
import { WITH_EACH_MATCH } from "../records.ts";
import { dropUnneeded, readChunks } from "./chunks.ts";
import type { Database } from "./database.ts";

/** Each match has its rows all over the file, and each of their pages may have to come from disk. */
const PRUNE_STEP = 4;

interface MatchRow {
  readonly number: number;
  readonly room: number;
  readonly record: string;
}

/** Stores a match and rates it, unless it is there already. The caller has a transaction open. */
export function recordMatch(db: Database, room: number, match: FinishedMatch): void {
  const { id, game, beganSeq, endedAt } = match;
  const number = db.value<number>(
    `INSERT INTO matches (id, room, room_key, game, began_seq, ended_at, record)
     VALUES ($id, $room, $key, $game, $beganSeq, $endedAt, $match) ON CONFLICT DO NOTHING RETURNING number`,
    { id, room, key: nameKey(match.room), game, beganSeq, endedAt, match: JSON.stringify(match) },
  );
  if (number === null) return;
  for (const key of historyKeys(match)) {
    db.run("INSERT OR IGNORE INTO histories VALUES ($key, $number)", { key, number });
  }
  for (const [player, skill] of skillsAfter(match, (player) => skillOf(db, player, game))) {
    const write =
      "REPLACE INTO ratings VALUES ($player, $game, $rating, $mu, $sigma, $matches, $wins)";
    db.run(write, { ...skill, player, game });
  }
  for (const statement of WITH_EACH_MATCH) db.run(statement, { number });
}

function skillOf(db: Database, player: string, game: string): Skill | null {
  if (!db.value("SELECT password_hash FROM identities WHERE id = $player", { player })) return null;
  const select = "SELECT * FROM ratings WHERE player = $player AND game = $game";
  return db.row(select, { player, game }) ?? UNRATED;
}

export function readMatch(
  db: Database,
  id: string,
  take?: TakeInputs,
): Promise<RecordedMatch | null> {
  const row = db.row<MatchRow>("SELECT room, record FROM matches WHERE id = $id", { id });
  return withInputs(row, (...span) => readChunks(db, ...span), take);
}

/** Deletes a few of the matches that ended before a date. False if none was left. */
export function pruneMatches(db: Database, before: number, sparesUnreported = false): boolean {
  const rows = db.rows<MatchRow>(
    `SELECT number, room, record FROM matches WHERE ended_at < $before
     AND ${sparesUnreported ? REPORTED : "true"} ORDER BY ended_at LIMIT $size`,
    { before, size: PRUNE_STEP },
  );
  db.transaction(() => rows.forEach((row) => deleteMatch(db, row)));
  return rows.length > 0;
}

function deleteMatch(db: Database, { number, room, record }: MatchRow): void {
  const match: FinishedMatch = JSON.parse(record);
  for (const key of historyKeys(match)) {
    db.run("DELETE FROM histories WHERE player = $key AND match = $number", { key, number });
  }
  db.run("DELETE FROM matches WHERE number = $number", { number });
  dropUnneeded(db, room, match.endedSeq);
}
