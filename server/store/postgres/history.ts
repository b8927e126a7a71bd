/** Rating a finished match, and pruning it. */
import type { FinishedMatch } from "../../../actors/store.ts";
import { nameKey } from "../../../protocol/names.ts";
import { REPORTED } from "../embedding.ts";
import { historyKeys } from "../history.ts";
import { type Skill, skillsAfter, UNRATED } from "../ratings.ts";
import { type Query, storable } from "./database.ts";

/** How many rows one statement prunes. */
const PRUNE_STEP = 50;

/** By player and game, for those who have an account. */
export type Skills = Map<string, Map<string, Skill>>;

/** The stored skills of those whom these matches rate. */
export async function skillsIn(query: Query, matches: readonly FinishedMatch[]): Promise<Skills> {
  const players = matches.filter(({ rated }) => rated)
    .flatMap(({ members }) => members.filter(({ registered }) => registered).map(({ id }) => id));
  const rows = players.length === 0 ? [] : await query<Skill & { id: string; game: string }>(
    `SELECT id, ratings.* FROM parlor.identities LEFT JOIN parlor.ratings ON player = id
     WHERE id = ANY ($players::text[]) AND password_hash IS NOT NULL`,
    { players },
  );
  const skills: Skills = new Map();
  for (const row of rows) skills.getOrInsert(row.id, new Map()).set(row.game, row);
  return skills;
}

/** A match as `parlor.record_matches` takes it. It moves `skills` on, for the next in the commit. */
export function matchRow(room: string, match: FinishedMatch, skills: Skills): object {
  const { id, game } = match;
  const after = skillsAfter(
    match,
    (player) => skills.has(player) ? skills.get(player)!.get(game) ?? UNRATED : null,
  );
  for (const [player, skill] of after) skills.get(player)!.set(game, skill);
  return {
    id,
    room,
    room_key: storable(nameKey(match.room)),
    game,
    began_seq: match.beganSeq,
    ended_seq: match.endedSeq,
    ended_at: match.endedAt,
    record: JSON.stringify(match),
    players: historyKeys(match),
    // If one does not follow on the stored rating, the statement is a conflict.
    ratings: [...after].map(([player, skill]) => ({ ...skill, player, game })),
  };
}

/** Deletes the matches that ended before a date, a few in each statement. */
export async function pruneMatches(
  query: Query,
  before: number,
  sparesUnreported = false,
): Promise<void> {
  const due = `ended_at < $before AND ${sparesUnreported ? REPORTED : "true"}`;
  // Every node prunes, so each skips the rows that another is at.
  const prune = `
  WITH gone AS (
    DELETE FROM parlor.matches WHERE number IN (
      SELECT number FROM parlor.matches WHERE ${due}
      ORDER BY ended_at LIMIT ${PRUNE_STEP} FOR UPDATE SKIP LOCKED
    ) RETURNING room, ended_seq
  )
  SELECT parlor.drop_unneeded(room, max(ended_seq)) FROM gone GROUP BY room`;
  while ((await query(prune, { before })).length > 0);
}
