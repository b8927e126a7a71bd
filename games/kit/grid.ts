/** A point on a board. Row 0 is on top. */
export interface Cell {
  /** From 0, downward. */
  readonly row: number;
  /** From 0, to the right. */
  readonly col: number;
}

/** The four ways to step on a board. */
export const DIRECTIONS = ["up", "down", "left", "right"] as const;
/** One of {@link DIRECTIONS}. */
export type Direction = typeof DIRECTIONS[number];

const OFFSETS: Record<Direction, Cell> = {
  up: { row: -1, col: 0 },
  down: { row: 1, col: 0 },
  left: { row: 0, col: -1 },
  right: { row: 0, col: 1 },
};

/** The cell `distance` steps away, which may be off the board. */
export function toward({ row, col }: Cell, direction: Direction, distance = 1): Cell {
  const offset = OFFSETS[direction];
  return { row: row + offset.row * distance, col: col + offset.col * distance };
}

/** Whether both have the same row and column. */
export function sameCell(a: Cell, b: Cell): boolean {
  return a.row === b.row && a.col === b.col;
}

/** Rows plus columns from one cell to the other. */
export function stepsBetween(a: Cell, b: Cell): number {
  return Math.abs(a.row - b.row) + Math.abs(a.col - b.col);
}

/** The character at a cell of a board drawn as strings, or undefined off the board. */
export function charAt(board: readonly string[], { row, col }: Cell): string | undefined {
  return board[row]?.[col];
}

/** A copy of the board with one cell changed. */
export function withChar(board: readonly string[], { row, col }: Cell, char: string): string[] {
  return board.with(row, board[row].slice(0, col) + char + board[row].slice(col + 1));
}

/** Every cell of a board, in reading order. */
export function allCells(rows: number, cols: number): Cell[] {
  return Array.from({ length: rows * cols }, (_, index) => ({
    row: Math.floor(index / cols),
    col: index % cols,
  }));
}

/** The cells of a board that hold one of `chars`, in reading order. */
export function cellsWith(board: readonly string[], chars: string): Cell[] {
  return allCells(board.length, board[0].length)
    .filter(({ row, col }) => chars.includes(board[row][col]));
}

/** Where to begin showing `span` of a board's `size` rows or columns, with one in the middle. */
export function windowStart(middle: number, span: number, size: number): number {
  return Math.max(0, Math.min(size - span, middle - (span >> 1)));
}

export function columnLetter(col: number): string {
  return String.fromCharCode("a".charCodeAt(0) + col);
}

/** A cell as players type it: `b3` is the second column of the third row. */
export function cellName({ row, col }: Cell): string {
  return `${columnLetter(col)}${row + 1}`;
}

/** The reverse of {@link cellName}. The cell may be off the board. */
export function parseCell(name: string): Cell | null {
  const match = /^([a-z]) ?(\d{1,2})$/.exec(name);
  return match && { row: Number(match[2]) - 1, col: match[1].charCodeAt(0) - "a".charCodeAt(0) };
}
