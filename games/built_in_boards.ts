import { board as battleship } from "./battleship/board.tsx";
import type { AnyBoard } from "./contract/board.ts";
import { board as bombman } from "./bombman/board.tsx";
import { board as dara } from "./dara/board.tsx";
import { board as tictactoe } from "./tictactoe/board.tsx";
import { board as treasure } from "./treasure/board.tsx";

/** The graphical boards, by game id. built_in_boards.css lists their styles. */
export const BUILT_IN_BOARDS: ReadonlyMap<string, AnyBoard> = new Map(
  Object.entries<AnyBoard>({ tictactoe, dara, treasure, battleship, bombman }),
);
