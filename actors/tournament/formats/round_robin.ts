/** Everyone meets everyone, by the circle method. */
import type { Draw, Tournament } from "../state.ts";
import { gamesOf } from "./games.ts";

export function roundRobinRounds(entrants: number): number {
  return entrants % 2 === 0 ? entrants - 1 : entrants;
}

/** All rounds at once: none depends on a result, so nobody need wait for a slow table. */
export function pairRoundRobin({ spec, entrants, pairings }: Tournament): Draw[] {
  if (pairings.length > 0) return [];
  const circle = roundRobinRounds(entrants.length);
  return Array.from({ length: circle }, (_, turn) => {
    const pairs: number[][] = [];
    // Of an even number, the last stays outside the circle and meets whoever would sit out.
    if (circle < entrants.length) pairs.push(turn % 2 === 0 ? [turn, circle] : [circle, turn]);
    for (let step = 1; step < circle / 2; step++) {
      const pair = [(turn + step) % circle, (turn - step + circle) % circle];
      pairs.push(step % 2 === 0 ? pair : pair.toReversed());
    }
    return pairs.flatMap((pair) => gamesOf(turn + 1, pair, spec.gamesPerPair));
  }).flat();
}
