/** What can be known of a stored room, and done with it, when its game is of no use. */
import { z } from "zod";
import { type Game, isRefusal } from "../../../games/contract/game.ts";
import type { StoredRoom } from "../../store.ts";
import { applyEntry } from "./apply_entry.ts";
import type { Entry } from "./entries.ts";
import { type RoomSpec, type RoomState, upgraded } from "./state.ts";

/** A game in which nothing happens. Only a game of many seats has the option `seats`. */
export function standIn({ game: id, version, options }: RoomSpec): Game {
  return {
    id,
    version,
    seats: { min: 1, max: options.seats === undefined ? 2 : Infinity },
    action: z.unknown(),
    setup: () => ({ state: null }),
    apply: (state) => ({ state }),
    view: () => null,
    legal: () => [],
    result: () => null,
    text: { draw: () => [], parse: () => null, format: String },
    strings: { en: { name: id, summary: "", rules: "", moves: "" } },
  };
}

/** Its seats, `seq` and header are true. Its match may have ended without its knowing. */
export function restoreWithoutRules({ snapshot, entries }: StoredRoom): RoomState {
  const { match } = snapshot;
  return entries.reduce(applyWithoutRules, {
    ...upgraded(snapshot).room,
    match: match && { ...match, turn: null },
  });
}

export function applyWithoutRules(room: RoomState, entry: Entry): RoomState {
  const next = applyEntry(standIn(room.spec), room, entry);
  return isRefusal(next) ? { ...room, seq: room.seq + 1 } : next.state;
}
