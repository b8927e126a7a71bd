import type { Bot } from "../contract/game.ts";
import { type Cell, DIRECTIONS, stepsBetween, toward } from "../kit/grid.ts";
import { pickBest } from "../kit/ranking.ts";
import { onBoard, type ShipKind } from "./fleet.ts";
import type { Action, Options, View } from "./schema.ts";

/** What is known of each cell, in reading order. A kind stands for a hit on a ship still afloat. */
type Chart = (ShipKind | "unknown" | "clear")[];

/** How much likelier a ship lies somewhere for each hit on its kind that this explains. */
const HIT_WEIGHT = 40;
/** The same for the cells that a sonar reading points at, shared among them. */
const ECHO_WEIGHT = 12;
/** Only the latest readings are used, which bounds the work. */
const ECHOES = 100;

function chartOf({ size, shots }: View): Chart {
  const chart: Chart = Array(size * size).fill("unknown");
  for (const shot of shots) {
    chart[shot.row * size + shot.col] = shot.ship ?? "clear";
    for (const { row, col } of shot.cells ?? []) chart[row * size + col] = "clear";
  }
  return chart;
}

/** Every cell of the board within `reach` steps. */
function around({ row, col }: Cell, reach: number, size: number): Cell[] {
  const cells: Cell[] = [];
  for (let r = Math.max(0, row - reach); r <= Math.min(size - 1, row + reach); r++) {
    const spare = reach - Math.abs(r - row);
    for (let c = Math.max(0, col - spare); c <= Math.min(size - 1, col + spare); c++) {
      cells.push({ row: r, col: c });
    }
  }
  return cells;
}

/** Clears the water inside each sonar reading, and returns each cell's weight from their rims. */
function* listen({ size, shots }: View, chart: Chart): Generator<void, Float64Array> {
  const rims: number[][] = [];
  for (const shot of shots.filter(({ distance }) => distance).slice(-ECHOES)) {
    const distance = shot.distance ?? 0;
    const rim: number[] = [];
    for (const cell of around(shot, distance, size)) {
      const index = cell.row * size + cell.col;
      if (stepsBetween(cell, shot) === distance) rim.push(index);
      else if (chart[index] === "unknown") chart[index] = "clear";
    }
    const later = shots.slice(shots.lastIndexOf(shot));
    if (!later.some((hit) => hit.ship && stepsBetween(hit, shot) === distance)) rims.push(rim);
    yield;
  }
  const weights = new Float64Array(chart.length).fill(1);
  for (const rim of rims) {
    const open = rim.filter((index) => chart[index] === "unknown");
    for (const index of open) weights[index] += ECHO_WEIGHT / open.length;
  }
  return weights;
}

/** Each cell's promise: the ways that a ship could lie across it, weighted by what it would pay. */
function* survey(view: View, chart: Chart): Generator<void, Float64Array> {
  const { size } = view;
  const echoes = yield* listen(view, chart);
  const promise = new Float64Array(chart.length);
  for (const { ship, cells, points, count, sunk } of view.fleet) {
    for (let line = 0; line < size; line++) {
      for (const [start, stride] of [[line * size, 1], [line, size]]) {
        for (let first = start; first <= start + (size - cells) * stride; first += stride) {
          const end = first + cells * stride;
          let weight = count - sunk;
          let unhit = 0;
          for (let index = first; index < end && weight > 0; index += stride) {
            if (chart[index] === "unknown") unhit++;
            else weight *= chart[index] === ship ? HIT_WEIGHT : 0;
          }
          for (let index = first; index < end && weight > 0; index += stride) {
            if (chart[index] !== "unknown") continue;
            promise[index] += weight * echoes[index] * points / unhit;
          }
        }
      }
      if (line % 10 === 0) yield;
    }
  }
  return promise;
}

function besideHits({ size, shots }: View, chart: Chart): number[] {
  return shots
    .filter(({ row, col }) => chart[row * size + col] !== "clear")
    .flatMap((hit) => DIRECTIONS.map((direction) => toward(hit, direction)))
    .filter((cell) => onBoard(size, cell))
    .map(({ row, col }) => row * size + col)
    .filter((index) => chart[index] === "unknown");
}

/** Easy fires at random, normal follows up hits, and hard weighs every way a ship could lie. */
export const bot: Bot<View, Action, Options> = {
  *think(view, { seat, level, random }) {
    if (view.ships || view.players[seat].left === 0) return null;
    if (view.turns && view.turn !== seat) return null;
    const chart = chartOf(view);
    const open: number[] = [];
    chart.forEach((known, index) => known === "unknown" && open.push(index));
    yield;
    const leads = level === "normal" ? besideHits(view, chart) : [];
    const promise = level === "hard" ? yield* survey(view, chart) : null;
    const target = promise
      ? pickBest(open, (index) => promise[index], random)
      : random.pick(leads.length > 0 ? leads : open);
    return { type: "fire", row: Math.floor(target / view.size), col: target % view.size };
  },
  // With no turns, people need time to read the map before a bot takes the ship that they found.
  paceMs: ({ options }) => options.turns ? 700 : 3000,
};
