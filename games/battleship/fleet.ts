/** The ships, and how they are hidden. */
import { allCells, type Cell, type Direction, toward } from "../kit/grid.ts";
import type { Random } from "../contract/random.ts";

/** Longest first, the order in which they are easiest to place. */
export const SHIP_KINDS = ["battleship", "submarine", "aircraft_carrier", "torpedo_boat"] as const;
export type ShipKind = typeof SHIP_KINDS[number];
export type FleetName = "full" | "small";

export const SHIPS: Record<ShipKind, Record<"cells" | "points" | FleetName, number>> = {
  battleship: { cells: 5, points: 50, full: 3, small: 2 },
  submarine: { cells: 3, points: 35, full: 3, small: 3 },
  aircraft_carrier: { cells: 3, points: 20, full: 5, small: 5 },
  torpedo_boat: { cells: 2, points: 15, full: 10, small: 8 },
};

export interface Ship {
  readonly ship: ShipKind;
  readonly cells: readonly Cell[];
}

/** Finds room for a ship of this length, if there is any. */
type Berther = (length: number, isFree: (cell: Cell) => boolean) => Cell[] | undefined;

const HEADINGS: readonly Direction[] = ["right", "down", "left", "up"];
const GUESSES_A_SHIP = 40;
const RANDOM_LAYOUTS = 50;

function kindsIn(fleet: FleetName): ShipKind[] {
  return SHIP_KINDS.flatMap((kind) => Array(SHIPS[kind][fleet]).fill(kind));
}

export function cellsIn(fleet: FleetName): number {
  return kindsIn(fleet).reduce((sum, kind) => sum + SHIPS[kind].cells, 0);
}

/** Hides a fleet at random. On a board that it nearly fills, bad luck ends in a packed layout. */
export function placeFleet(size: number, fleet: FleetName, random: Random): Ship[] {
  const anywhere: Berther = (length, isFree) => {
    for (let guess = 0; guess < GUESSES_A_SHIP; guess++) {
      const first = { row: random.int(size), col: random.int(size) };
      const cells = hull(first, random.pick(HEADINGS), length);
      if (cells.every(isFree)) return cells;
    }
    const berths = freeBerths(size, length, isFree);
    return berths[random.int(berths.length)];
  };
  for (let attempt = 0; attempt < RANDOM_LAYOUTS; attempt++) {
    const ships = layOut(size, fleet, anywhere);
    if (ships) return ships;
  }
  return packFleet(size, fleet);
}

/** Lays the ships end to end, row by row, which works on every board with enough cells. */
export function packFleet(size: number, fleet: FleetName): Ship[] {
  const ships = layOut(size, fleet, (length, isFree) => freeBerths(size, length, isFree)[0]);
  if (!ships) throw new RangeError(`Cannot fit the ${fleet} fleet on a board of size ${size}`);
  return ships;
}

function layOut(size: number, fleet: FleetName, berth: Berther): Ship[] | null {
  const taken = new Set<number>();
  const isFree = (cell: Cell): boolean =>
    onBoard(size, cell) && !taken.has(cell.row * size + cell.col);
  const ships: Ship[] = [];
  for (const ship of kindsIn(fleet)) {
    const cells = berth(SHIPS[ship].cells, isFree);
    if (!cells) return null;
    for (const { row, col } of cells) taken.add(row * size + col);
    ships.push({ ship, cells });
  }
  return ships;
}

function freeBerths(size: number, length: number, isFree: (cell: Cell) => boolean): Cell[][] {
  const firsts = allCells(size, size).filter(isFree);
  return HEADINGS.flatMap((heading) => firsts.map((first) => hull(first, heading, length)))
    .filter((cells) => cells.every(isFree));
}

function hull(first: Cell, heading: Direction, length: number): Cell[] {
  return Array.from({ length }, (_, distance) => toward(first, heading, distance));
}

export function onBoard(size: number, { row, col }: Cell): boolean {
  return row >= 0 && row < size && col >= 0 && col < size;
}
