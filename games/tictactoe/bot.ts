import type { Bot, BotLevel } from "../contract/game.ts";
import { type Cell, withChar } from "../kit/grid.ts";
import { pickBest } from "../kit/ranking.ts";
import { emptyCells, winningLine } from "./lines.ts";
import type { Action, Mark, Options, View } from "./schema.ts";

/** How many marks ahead each level looks. */
const DEPTH: Record<BotLevel, number> = { easy: 0, normal: 2, hard: 9 };

/** The worth of marking `cell`, for the one who marks it: above 0 wins, and sooner is more. */
function* worth(
  board: readonly string[],
  cell: Cell,
  mark: Mark,
  depth: number,
  known: Map<string, number>,
): Generator<void, number> {
  if (depth === 0) return 0;
  const next = withChar(board, cell, mark);
  if (winningLine(next, mark)) return depth;
  const position = next.join("");
  let value = known.get(position);
  if (value === undefined) {
    const replies: number[] = [];
    for (const reply of emptyCells(next)) {
      replies.push(yield* worth(next, reply, mark === "X" ? "O" : "X", depth - 1, known));
    }
    value = replies.length === 0 ? 0 : -Math.max(...replies);
    known.set(position, value);
    if (known.size % 64 === 0) yield;
  }
  return value;
}

export const bot: Bot<View, Action, Options> = {
  *think(view, { seat, level, random }) {
    if (view.turn !== seat) return null;
    const known = new Map<string, number>();
    const cells = emptyCells(view.board);
    const values: number[] = [];
    for (const cell of cells) {
      values.push(yield* worth(view.board, cell, view.symbols[seat], DEPTH[level], known));
    }
    return { type: "mark", ...pickBest(cells, (_, index) => values[index], random) };
  },
};
