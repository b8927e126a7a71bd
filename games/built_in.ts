import type { Game } from "./game.ts";
import { tictactoe } from "./tictactoe/game.ts";

/** The games that every server hosts. */
export const BUILT_IN_GAMES: readonly Game[] = [tictactoe];
