/** What the rules and the bot both read off a board. */
import { allCells, type Cell, charAt } from "../kit/grid.ts";

const CELLS = allCells(3, 3);
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
  .map((line) => [...line].map((index) => CELLS[Number(index)]));

export function winningLine(board: readonly string[], mark: string): readonly Cell[] | undefined {
  const marked = ({ row, col }: Cell): boolean => board[row][col] === mark;
  return LINES.find((line) => line.every(marked));
}

export function emptyCells(board: readonly string[]): Cell[] {
  return CELLS.filter((cell) => charAt(board, cell) === ".");
}
