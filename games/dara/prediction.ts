import type { Prediction } from "../contract/prediction.ts";
import { sameCell, withChar } from "../kit/grid.ts";
import { choices, EMPTY, PIECES } from "./board.ts";
import type { Action, Event, View } from "./schema.ts";

const EVENTS = { place: "placed", move: "moved", capture: "captured" } as const;

/** A piece is placed or moved at once. Captures, and whose turn comes, are left to the server. */
export const prediction: Prediction<View, Action, Event> = {
  foresee(view, action, seat) {
    if (view.turn !== seat || action.type !== view.phase || action.type === "capture") return null;
    const from = action.type === "move" ? action.from : null;
    const { row, col } = action.type === "move" ? action.to : action;
    const to = { row, col };
    if (!choices(view, from ?? undefined).some((cell) => sameCell(cell, to))) return null;
    return {
      ...view,
      board: withChar(from ? withChar(view.board, from, EMPTY) : view.board, to, PIECES[seat]),
      hand: from ? view.hand : view.hand.with(seat, view.hand[seat] - 1),
      last: { seat, from, to, captured: null },
      turn: null,
    };
  },
  fulfils: (event, action, seat) => event.type === EVENTS[action.type] && event.seat === seat,
};
