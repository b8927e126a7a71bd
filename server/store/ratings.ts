/** How a finished match changes ratings. Every store applies this in the commit that stores it. */
import type { Batch, FinishedMatch } from "../../actors/store.ts";
import type { Result } from "../../games/contract/game.ts";
import type { Rating } from "../../protocol/records.ts";

/** One account's record in one game. */
export type Skill = Omit<Rating, "name" | "game">;

const FIRST_RATING = 1000;
const POINTS_PER_ORDINAL = 40;

/** With OpenSkill's own defaults. */
export const UNRATED: Skill = { mu: 25, sigma: 25 / 3, rating: FIRST_RATING, matches: 0, wins: 0 };

/** Its 500 files would be a quarter of the start, so they wait until a match is first rated. */
let openskill: typeof import("openskill");

/** Whether {@link loadRater} must come before these are committed. */
export function needsRater(batches: readonly Batch[]): boolean {
  return !openskill && batches.some(({ finished }) => finished?.some(({ rated }) => rated));
}

export async function loadRater(): Promise<void> {
  openskill = await import("openskill");
}

/**
 * The new skills of a match's registered members, by player id; none unless there are two.
 * `skillOf` gives {@link UNRATED} for an account's first match, and null if it has been deleted.
 */
export function skillsAfter(
  { rated, members, result }: FinishedMatch,
  skillOf: (player: string) => Skill | null,
): Map<string, Skill> {
  if (!rated) return new Map();
  const entrants = members.flatMap(({ id, registered, bot }, seat) => {
    // Whoever leaves and joins again has two seats, and is rated by the later.
    const counts = registered && !bot && members.findLastIndex((other) => other.id === id) === seat;
    const skill = counts ? skillOf(id) : null;
    return skill ? [{ id, seat, skill }] : [];
  });
  if (entrants.length < 2) return new Map();

  const teams = openskill.rate(entrants.map(({ skill: { mu, sigma } }) => [{ mu, sigma }]), {
    rank: entrants.map(({ seat }) => placeOf(result, seat)),
  });
  return new Map(entrants.map(({ id, seat, skill }, index) => {
    const [{ mu, sigma }] = teams[index];
    return [id, {
      mu,
      sigma,
      rating: Math.round(FIRST_RATING + POINTS_PER_ORDINAL * openskill.ordinal({ mu, sigma })),
      matches: skill.matches + 1,
      wins: skill.wins + Number(result.winners.includes(seat)),
    }];
  }));
}

/** Lower is better. Winners come first whatever their score, as when the leader resigns. */
function placeOf({ winners, ranking = [] }: Result, seat: number): number {
  if (winners.includes(seat)) return 1;
  return 1 + (ranking.find((standing) => standing.seat === seat)?.place ?? ranking.length + 1);
}
