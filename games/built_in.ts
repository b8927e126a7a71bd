import { battleship } from "./battleship/game.ts";
import { dara } from "./dara/game.ts";
import type { Game } from "./game.ts";
import { tictactoe } from "./tictactoe/game.ts";

/** The games that every server hosts. */
export const BUILT_IN_GAMES: readonly Game[] = [tictactoe, dara, battleship];
