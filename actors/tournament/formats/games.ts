import type { Draw } from "../state.ts";

/** The games of one pair, who take turns to begin. */
export function gamesOf(round: number, pair: readonly number[], count: number): Draw[] {
  return Array.from({ length: count }, (_, game) => ({
    round,
    players: game % 2 === 0 ? pair : pair.toReversed(),
  }));
}
