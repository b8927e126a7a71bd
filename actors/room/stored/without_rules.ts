/** What can be known of a stored room, and done with it, when its game is of no use. */
import { z } from "zod";
import { type Game, isRefusal } from "../../../games/contract/game.ts";
import { FAULT } from "../../../games/engine/match.ts";
import type { Batch, FinishedMatch, StoredRoom } from "../../store.ts";
import { finishedMatch } from "../decide/presentation.ts";
import { applyEntry } from "./apply_entry.ts";
import type { Entry } from "./entries.ts";
import { type RoomSpec, type RoomState, statusOf } from "./state.ts";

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
  return entries.reduce(after, { ...snapshot, match: match && { ...match, turn: null } });
}

/** Closes the room. A match that `latest` is not the record of ends here, and keeps its moves. */
export function closingBatch(
  room: RoomState,
  latest: FinishedMatch | undefined,
  date: number,
): Batch {
  const { spec: { id }, seq, header, match } = room;
  if (statusOf(room) !== "playing" || latest?.id === header!.id) {
    return { room: id, seq, entries: [], closes: true };
  }
  const halted: Entry = { type: "halted", at: match!.now, reason: FAULT };
  const finished = [finishedMatch(after(room, halted), date)];
  return { room: id, seq: seq + 1, entries: [halted], finished, closes: true };
}

function after(room: RoomState, entry: Entry): RoomState {
  const next = applyEntry(standIn(room.spec), room, entry);
  return isRefusal(next) ? { ...room, seq: room.seq + 1 } : next.state;
}
