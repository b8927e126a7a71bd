/** What may be done on a Dara board. The rules, the bot and browsers share it, so it has no zod. */
import { allCells, type Cell, charAt, DIRECTIONS, toward } from "../kit/grid.ts";
import type { Action, Rules, View } from "./schema.ts";

export const ROWS = 5;
export const COLS = 6;
export const EMPTY = ".";
/** By seat. */
export const PIECES = ["1", "2"] as const;
export const TRIO = 3;
/** A player who is down to so many pieces has lost. */
export const TOO_FEW_PIECES = 2;
/** So many moves with no capture are a draw. */
export const QUIET_MOVES_LIMIT = 100;

/** A board's points in reading order. A point is an index into it, and into {@link CELLS}. */
export type Points = ArrayLike<string>;

export const CELLS: readonly Cell[] = allCells(ROWS, COLS);

/** From each point, the points that lie in each of `DIRECTIONS`, nearest first. */
const RAYS = CELLS.map((cell) =>
  DIRECTIONS.map((dir) =>
    Array.from({ length: COLS }, (_, at) => toward(cell, dir, at + 1)).filter(onBoard).map(pointOf)
  )
);
const NEIGHBOURS = RAYS.map((rays) => rays.flatMap((ray) => ray.slice(0, 1)));

/** The part of a view that decides what is legal. */
export type Position = Pick<View, "board" | "turn" | "phase" | "rules">;

/** A legal move between two points. */
export interface Slide {
  readonly from: number;
  readonly to: number;
  readonly trio: boolean;
}

export function onBoard({ row, col }: Cell): boolean {
  return row >= 0 && row < ROWS && col >= 0 && col < COLS;
}

export function pointOf({ row, col }: Cell): number {
  return row * COLS + col;
}

/** The longer of the two lines that `piece` makes on `point`, once it has left `vacated`. */
export function longestLine(points: Points, point: number, piece: string, vacated = -1): number {
  const run = (ray: readonly number[]): number => {
    let count = 0;
    while (count < ray.length && ray[count] !== vacated && points[ray[count]] === piece) count++;
    return count;
  };
  const [up, down, left, right] = RAYS[point];
  return 1 + Math.max(run(up) + run(down), run(left) + run(right));
}

export function pointsOf(points: Points, piece: string): number[] {
  const found: number[] = [];
  for (let point = 0; point < points.length; point++) {
    if (points[point] === piece) found.push(point);
  }
  return found;
}

/** Where `piece` may be placed. */
export function placements(points: Points, piece: string, rules: Rules): number[] {
  const longest = rules === "traditional" ? TRIO : TRIO - 1;
  return pointsOf(points, EMPTY).filter((point) => longestLine(points, point, piece) <= longest);
}

/** How the owner of `piece` may move. */
export function slides(points: Points, piece: string): Slide[] {
  const found: Slide[] = [];
  for (let from = 0; from < points.length; from++) {
    if (points[from] !== piece) continue;
    for (const to of NEIGHBOURS[from]) {
      if (points[to] !== EMPTY) continue;
      const length = longestLine(points, to, piece, from);
      if (length <= TRIO) found.push({ from, to, trio: length === TRIO });
    }
  }
  return found;
}

/** Where a `piece` stands that may be captured. */
export function exposed(points: Points, piece: string, rules: Rules): number[] {
  const all = pointsOf(points, piece);
  if (rules === "standard") return all;
  const loose = all.filter((point) => longestLine(points, point, piece) < TRIO);
  return loose.length > 0 ? loose : all;
}

/** What the seat on turn may do. */
export function legalActions({ board, turn, phase, rules }: Position): Action[] {
  if (turn === null) return [];
  const points = board.join("");
  if (phase === "move") {
    return slides(points, PIECES[turn])
      .map(({ from, to }) => ({ type: phase, from: CELLS[from], to: CELLS[to] }));
  }
  const targets = phase === "place"
    ? placements(points, PIECES[turn], rules)
    : exposed(points, PIECES[1 - turn], rules);
  return targets.map((point) => ({ type: phase, ...CELLS[point] }));
}

/** The points to pick next: to place on, to capture, to move from, or to move to `from` a piece. */
export function choices(position: Position, from?: Cell): Cell[] {
  const points = legalActions(position).flatMap((action) => {
    if (action.type !== "move") return pointOf(action);
    if (!from) return pointOf(action.from);
    return pointOf(action.from) === pointOf(from) ? pointOf(action.to) : [];
  });
  return [...new Set(points)].map((point) => CELLS[point]);
}

/** Whether the piece on `cell` stands in a trio. */
export function inTrio(board: readonly string[], cell: Cell): boolean {
  const piece = charAt(board, cell) ?? EMPTY;
  return piece !== EMPTY && longestLine(board.join(""), pointOf(cell), piece) === TRIO;
}
