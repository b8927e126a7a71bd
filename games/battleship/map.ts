/** The sea as text: all of a small board, and of a large one an overview or a part. */
import { type Cell, sameCell, windowStart } from "../kit/grid.ts";
import type { Reader, Style } from "../contract/text.ts";
import type { View } from "./schema.ts";

const MOST_ROWS = 12;
const MOST_COLS = 24;
const OVERVIEW = { rows: 10, cols: 20 };
const GROUP_COLS = 5;

/** Least telling first: an overview shows the most telling mark of each block. */
const MARKS = ".o987654321#SX";
const STYLES: Record<string, Style> = {
  ".": "dim",
  o: "blue",
  "#": "red",
  S: "green",
  X: "yellow",
};

type MarkAt = (cell: Cell) => string;

export interface SeaMap {
  readonly lines: string[];
  /** Which part of the board the lines show. */
  readonly scope: "whole" | "part" | "overview";
}

export function drawMap(view: View, reader: Reader): SeaMap {
  const { size } = view;
  const { cursor } = reader;
  if (size > MOST_COLS && !cursor) return { lines: drawOverview(view, reader), scope: "overview" };
  const markAt = marksOf(view, 1, 1);
  if (size > MOST_ROWS && size <= MOST_COLS) {
    return { lines: drawHalves(size, markAt, reader), scope: "whole" };
  }
  const rows = windowAround(cursor?.row ?? 0, MOST_ROWS, size);
  const cols = windowAround(cursor?.col ?? 0, MOST_COLS, size);
  return {
    lines: drawGrid(rows, cols, markAt, reader),
    scope: size > MOST_COLS ? "part" : "whole",
  };
}

/** The marks of blocks of `height` by `width` cells. */
function marksOf({ size, shots, ships = [] }: View, height: number, width: number): MarkAt {
  const marks = new Map<number, string>();
  const blockOf = ({ row, col }: Cell): number =>
    Math.floor(row / height) * size + Math.floor(col / width);
  const cells = new Map<number, [Cell, string]>();
  const put = (cell: Cell, mark: string): unknown =>
    cells.set(cell.row * size + cell.col, [cell, mark]);
  for (const cell of ships.flatMap((ship) => ship.cells)) put(cell, "S");
  for (const shot of shots) {
    const { distance = Infinity } = shot;
    put(shot, shot.ship ? "X" : distance <= 9 ? String(distance) : "o");
    for (const cell of shot.cells ?? []) put(cell, "#");
  }
  for (const [cell, mark] of cells.values()) {
    const block = blockOf(cell);
    if (MARKS.indexOf(mark) > MARKS.indexOf(marks.get(block) ?? ".")) marks.set(block, mark);
  }
  return (cell) => marks.get(blockOf(cell)) ?? ".";
}

function range(start: number, end: number, stride = 1): number[] {
  return Array.from({ length: Math.ceil((end - start) / stride) }, (_, i) => start + i * stride);
}

function windowAround(centre: number, length: number, size: number): number[] {
  const start = windowStart(centre, length, size);
  return range(start, Math.min(size, start + length));
}

function paintMark(mark: string, { paint }: Reader): string {
  return paint(STYLES[mark] ?? "cyan", mark);
}

function label(number: number): string {
  return String(number).padStart(2);
}

function drawGrid(rows: number[], cols: number[], markAt: MarkAt, reader: Reader): string[] {
  const { paint, cursor } = reader;
  const drawCell = (cell: Cell): string => {
    const mark = paintMark(markAt(cell), reader);
    return cursor && sameCell(cursor, cell) ? paint("inverse", `[${mark}]`) : ` ${mark} `;
  };
  return [
    paint("dim", `   ${cols.map(label).join(" ")}`),
    ...rows.map((row) =>
      `${paint("dim", label(row))} ${cols.map((col) => drawCell({ row, col })).join("")}`.trimEnd()
    ),
  ];
}

function drawOverview(view: View, reader: Reader): string[] {
  const height = Math.ceil(view.size / OVERVIEW.rows);
  const width = Math.ceil(view.size / OVERVIEW.cols);
  const markAt = marksOf(view, height, width);
  return drawGrid(range(0, view.size, height), range(0, view.size, width), markAt, reader);
}

/** A board too tall for the screen, with its lower half beside its upper half. */
function drawHalves(size: number, markAt: MarkAt, reader: Reader): string[] {
  const { paint, cursor } = reader;
  const across = (draw: (col: number) => string): string =>
    range(0, size).map((col) => (col % GROUP_COLS === 0 ? " " : "") + draw(col)).join("");
  const drawCell = (cell: Cell): string => {
    const mark = markAt(cell);
    if (!cursor || !sameCell(cursor, cell)) return paintMark(mark, reader);
    return paint("inverse", mark === "." ? "+" : mark);
  };
  const drawRow = (row: number): string =>
    row < size ? paint("dim", label(row)) + across((col) => drawCell({ row, col })) : "";
  const heads = [0, 1].map((digit) => paint("dim", `  ${across((col) => label(col)[digit])}`));
  const half = Math.ceil(size / 2);
  return [
    ...heads.map((head) => `${head}     ${head}`),
    ...range(0, half).map((row) => `${drawRow(row)}     ${drawRow(row + half)}`.trimEnd()),
  ];
}
