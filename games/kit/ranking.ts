import type { Standing } from "../contract/game.ts";
import type { Random } from "../contract/random.ts";

/** Seats by score, best first. Ties share a place, and the next place is skipped. */
export function rank(scores: readonly number[]): Standing[] {
  return scores
    .map((score, seat) => ({
      seat,
      place: 1 + scores.filter((other) => other > score).length,
      score,
    }))
    .sort((a, b) => a.place - b.place);
}

/** The seats with the best score, or nobody when several play and all of them tie. */
export function leaders(scores: readonly number[]): number[] {
  const best = Math.max(...scores);
  const seats = scores.flatMap((score, seat) => score === best ? [seat] : []);
  return seats.length === scores.length && seats.length > 1 ? [] : seats;
}

/** Picks at random among the items that score highest. */
export function pickBest<Item>(
  items: readonly Item[],
  score: (item: Item, index: number) => number,
  random: Random,
): Item {
  const scores = items.map(score);
  const top = scores.reduce((most, score) => Math.max(most, score), -Infinity);
  return random.pick(items.filter((_, index) => scores[index] === top));
}
