/**
 * `parlor/board`: what a game's board for the browser is made of. None of it imports zod.
 *
 * @module
 */
export type { BoardProps, GameBoard, Notation, Recent, Sound } from "../../contract/board.ts";
export type { Prediction } from "../../contract/prediction.ts";
export type { Strings, Translate } from "../../contract/strings.ts";
export {
  allCells,
  type Cell,
  cellName,
  charAt,
  type Direction,
  DIRECTIONS,
  sameCell,
  toward,
} from "../grid.ts";
export { CellGrid, type CellLook, classes } from "./cell_grid.tsx";
export { Briefly, MatchClock, useCountdown } from "./countdown.tsx";
export type { Dragging } from "./dragging.ts";
export { ARROWS, type GameKeys, type Holding, useGameKeys, useHolding, WASD } from "./keys.ts";
export { narrate } from "./narrate.ts";
export { Pad } from "./pad.tsx";
export { Plate, seatColor, SeatToken, Standings } from "./seats.tsx";
