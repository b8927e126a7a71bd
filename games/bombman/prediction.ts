import type { Prediction } from "../contract/prediction.ts";
import { toward } from "../kit/grid.ts";
import { landing, openWays } from "./arena.ts";
import type { Action, Event, View } from "./schema.ts";

/** A foreseen bomb has an id below 0, and its fuse is not yet lit. */
export const prediction: Prediction<View, Action, Event> = {
  foresee(view, { type, dir }, seat) {
    const player = view.players[seat];
    if (type === "throw") {
      const id = Math.min(0, ...view.bombs.map(({ id }) => id)) - 1;
      const bomb = { id, seat, ...landing(player, dir), msLeft: view.fuseMs };
      return { ...view, bombs: [...view.bombs, bomb] };
    }
    if (!openWays(player).includes(dir)) return null;
    return { ...view, players: view.players.with(seat, { ...player, ...toward(player, dir) }) };
  },
  fulfils: (event, action, seat) =>
    event.seat === seat && event.type === (action.type === "step" ? "moved" : "thrown"),
  keptMs: (view, action) => action.type === "step" ? view.stepMs : 0,
};
