import type { AnyBoard } from "./board.ts";

/** The graphical boards, by game id. built_in_boards.css lists their styles. */
export const BUILT_IN_BOARDS: ReadonlyMap<string, AnyBoard> = new Map<string, AnyBoard>([]);
