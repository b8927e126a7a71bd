/** The tic-tac-toe that the benchmarks play: one drawn round, again and again. */
import type { Action, View } from "../../games/tictactoe/schema.ts";

export const LONG_MATCH = { game: "tictactoe", options: { rounds: 1000 } };

/** The seats take turns without a break, from seat 0, since the other opens the next round. */
export const DRAWN_ROUND: readonly Action[] = [0, 1, 2, 4, 3, 5, 7, 6, 8]
  .map((cell) => ({ type: "mark", row: Math.floor(cell / 3), col: cell % 3 }));

/** The action of a match's move with this index. */
export function scripted(move: number): Action {
  return DRAWN_ROUND[move % DRAWN_ROUND.length];
}

/** How many moves of the script lead to a view. */
export function movesMade({ round, board }: View): number {
  return (round - 1) * DRAWN_ROUND.length + board.join("").replaceAll(".", "").length;
}
