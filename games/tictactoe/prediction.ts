import type { Prediction } from "../contract/prediction.ts";
import { charAt, withChar } from "../kit/grid.ts";
import type { Action, Event, View } from "./schema.ts";

/** The mark shows at once. Whether it wins, and so whose turn comes, is left to the server. */
export const prediction: Prediction<View, Action, Event> = {
  foresee({ lastRound: _, ...view }, cell, seat) {
    if (view.turn !== seat || charAt(view.board, cell) !== ".") return null;
    return { ...view, board: withChar(view.board, cell, view.symbols[seat]), turn: null };
  },
  fulfils: (event, _, seat) => event.type === "marked" && event.seat === seat,
};
