import { type Cell, cellsWith, charAt, type Direction, DIRECTIONS, toward } from "../kit/grid.ts";

export const MAP: readonly string[] = [
  "#.###.#.##",
  "###.#.####",
  ".##.......",
  "#.......##",
  "~~~.....##",
  "..~...~~~.",
  "#.~.~.~#~~",
  "....~~~..#",
  "##........",
  "..........",
];

export const GROUND: readonly Cell[] = cellsWith(MAP, ".");

/** By seat. */
export const STARTS: readonly Cell[] = [{ row: 0, col: 5 }, { row: 9, col: 5 }];

export const FULL_HP = 100;
export const HEAL_HP = 20;
export const HEAL_ENERGY = 100;
/** Bounds the state, and with it every update, when `throwMs` is 0. */
export const MAX_BOMBS_EACH = 100;

const THROW_DISTANCE = 2;

/** What a blast does to one player: the hp that they lose, and the energy that its thrower gains. */
export interface Hit {
  readonly damage: number;
  readonly energy: number;
}

/** By distance from the bomb: on its cell, then on one of the 8 around it. */
const HITS: Record<"enemy" | "thrower", readonly Hit[]> = {
  enemy: [{ damage: 20, energy: 20 }, { damage: 10, energy: 20 }],
  thrower: [{ damage: 10, energy: 20 }, { damage: 5, energy: 10 }],
};
const MISS: Hit = { damage: 0, energy: 0 };

export function hitOn(who: "enemy" | "thrower", cell: Cell, bomb: Cell): Hit {
  return HITS[who][Math.max(Math.abs(cell.row - bomb.row), Math.abs(cell.col - bomb.col))] ?? MISS;
}

export function landing(from: Cell, dir: Direction): Cell {
  return toward(from, dir, THROW_DISTANCE);
}

/** The damage that a throw would do to an enemy who stayed put. */
export function threat(from: Cell, dir: Direction, enemy: Cell): number {
  return hitOn("enemy", enemy, landing(from, dir)).damage;
}

/** The ways that one can step from a cell. */
export function openWays(cell: Cell): Direction[] {
  return DIRECTIONS.filter((dir) => charAt(MAP, toward(cell, dir)) === ".");
}

export function indexOf({ row, col }: Cell): number {
  return row * MAP.length + col;
}

/** How many steps each reachable cell is from the nearest of `sources`, by {@link indexOf}. */
export function distancesFrom(sources: readonly Cell[]): Map<number, number> {
  const distances = new Map(sources.map((cell) => [indexOf(cell), 0]));
  const queue = sources.map((cell) => ({ cell, steps: 0 }));
  for (const { cell, steps } of queue) {
    for (const next of openWays(cell).map((dir) => toward(cell, dir))) {
      if (distances.has(indexOf(next))) continue;
      distances.set(indexOf(next), steps + 1);
      queue.push({ cell: next, steps: steps + 1 });
    }
  }
  return distances;
}
