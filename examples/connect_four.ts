import { type Cell, charAt, clip, defineGame, refuse, withChar, z } from "parlor";

const ROWS = 6;
const COLUMNS = [0, 1, 2, 3, 4, 5, 6];
const DISCS = ["X", "O"];

const action = z.object({ type: z.literal("drop"), col: z.int() });
export type Action = z.infer<typeof action>;

export interface State {
  /** Row 0 is on top, and `.` is empty. */
  readonly board: readonly string[];
  readonly turn: number;
  readonly winner: number | null;
}

const OPENING: State = { board: Array(ROWS).fill("......."), turn: 0, winner: null };

function drop(col: number): Action {
  return { type: "drop", col };
}

/** Whether the disc on this cell is one of four in a line. */
function connects(board: readonly string[], { row, col }: Cell): boolean {
  return ([[0, 1], [1, 0], [1, 1], [1, -1]] as const).some(([down, right]) => {
    const line = [-3, -2, -1, 0, 1, 2, 3]
      .map((step) => charAt(board, { row: row + step * down, col: col + step * right }));
    return line.join("").includes(charAt(board, { row, col })!.repeat(4));
  });
}

export default defineGame({
  id: "connect_four",
  version: 1,
  seats: { min: 2, max: 2 },
  action,
  viewIsState: true,
  board: new URL("./connect_four_board.tsx", import.meta.url),

  setup: () => ({ state: OPENING }),
  turn: (state) => state.turn,
  view: (state) => state,
  legal: (state) => COLUMNS.filter((col) => charAt(state.board, { row: 0, col }) === ".").map(drop),

  apply(state, { col }, { seat }) {
    if (!COLUMNS.includes(col)) return refuse("illegal_action", "no_column");
    const row = state.board.findLastIndex((line) => line[col] === ".");
    if (row === -1) return refuse("illegal_action", "full", { column: col + 1 });
    const board = withChar(state.board, { row, col }, DISCS[seat]!);
    const winner = connects(board, { row, col }) ? seat : null;
    return { state: { board, turn: 1 - seat, winner } };
  },

  result({ board, winner }) {
    if (winner !== null) return { winners: [winner], reason: "four" };
    return board[0]!.includes(".") ? null : { winners: [], reason: "draw" };
  },

  text: {
    draw({ board }, { names, paint }) {
      const disc = (char: string) =>
        paint(char === "X" ? "red" : char === "O" ? "yellow" : "dim", char);
      return [
        DISCS.map((char, seat) => `${disc(char)} ${clip(names[seat]!, 30)}`).join("   "),
        ...board.map((line) => `| ${[...line].map(disc).join(" ")} |`),
        `  ${COLUMNS.map((col) => col + 1).join(" ")}`,
      ];
    },
    parse: (line) => /^\d$/.test(line) ? { actions: [drop(Number(line) - 1)] } : null,
    format: ({ col }) => String(col + 1),
  },

  strings: {
    en: {
      name: "Connect Four",
      summary: "Drop discs until four of yours are in a line.",
      rules: "In turn, drop a disc into a column. It falls to the lowest free cell.\n" +
        "Four in a line wins: across, down or on a slant. A full board is a draw.",
      moves: "Type a column, 1 to 7.",
      no_column: "The columns are 1 to 7.",
      full: "Column {column} is full.",
      column: "Column {column}, from the bottom: {discs}",
      "reason.four": "four in a line",
    },
  },
});
