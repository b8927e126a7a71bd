import type { Prediction } from "../contract/prediction.ts";
import { charAt, toward } from "../kit/grid.ts";
import { patch } from "./patch.ts";
import type { Action, Event, View } from "./schema.ts";

/** Only steps. Who gets a treasure is the server's to say, and who gets in is the room's. */
export const prediction: Prediction<View, Action, Event> = {
  foresee(view, action, seat) {
    if (action.type !== "step") return null;
    const inside = view.treasureRoom;
    const cell = toward(inside ?? view.players[seat], action.dir);
    if (!charAt((inside ?? view).map, cell)) return null;
    if (inside) return { ...view, treasureRoom: { ...inside, ...cell } };
    return patch(view, { type: "moved", seat, ...cell });
  },
  fulfils(event, { type }, seat) {
    if (event.type === "inside") return type === "step" || type === "enter";
    if (event.seat !== seat) return false;
    if (event.type === "exited") return type === (event.why === "emptied" ? "step" : "exit");
    return event.type === "moved" && type === "step";
  },
  keptMs: (view, action) => action.type === "step" ? view.stepMs : 0,
};
