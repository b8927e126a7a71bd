/** What only a host may do besides starting: free a seat, and on a shared screen end a match or call another. */
import { isDuel } from "../../../games/contract/game.ts";
import { type Refusal, refuse } from "../../../protocol/errors.ts";
import type { Key } from "../stored/receipts.ts";
import { latecomers } from "../stored/standing.ts";
import { mayBeRated, type RoomState, statusOf, taken } from "../stored/state.ts";
import { unseat } from "./attendance.ts";
import { type Draft, playTime, record } from "./draft.ts";
import { begin } from "./lifecycle.ts";
import type { Viewer } from "./room.ts";
import { whyNotHost } from "./seating.ts";

/** Which rooms let their host free a seat now. */
function whyNotKick(room: RoomState): Refusal | null {
  if (room.spec.fixture) return refuse("bad_request", "no_tournament_kick");
  return statusOf(room) === "waiting" || room.spec.dropIn ? null : refuse("not_waiting");
}

export function kick(draft: Draft, host: Viewer, seat: number, key: Key): Draft | Refusal {
  const { room: { stored }, now: { date } } = draft;
  const refusal = whyNotKick(stored) ?? whyNotHost(stored, host);
  if (refusal) return refusal;
  const held = stored.seats[seat];
  if (!held || held.left) return refuse("bad_request", "seat_is_free", { seat });
  if (seat === host.seat) return refuse("bad_request", "kick_self");
  const { id: player, bot } = held.member;
  const next = unseat(draft, player, "resigned", undefined, { kickedAt: date, ...key });
  // As news it also reaches a guest who is away.
  const letter = { type: "unseated", room: stored.spec.name } as const;
  return bot ? next : { ...next, news: [...next.news, { player, time: date, letter }] };
}

/** A host who could end a rated match could spare a friend a loss. */
export function whyHostCannotAbort(room: RoomState): Refusal | null {
  const members = taken(room).map(({ member }) => member);
  return mayBeRated(room.spec, members) ? refuse("bad_request", "rated_goes_on") : null;
}

/** The room waits anew with all who have not left, and `followUp` seats the latecomers. */
export function again(draft: Draft, host: Viewer, key: Key): Draft | Refusal {
  const { stored, draining, setting: { game } } = draft.room;
  const refusal = draining ? refuse("draining") : whyNotHost(stored, host);
  if (refusal) return refusal;
  if (statusOf(stored) !== "over") return stored.match ? refuse("not_over") : draft;
  // As in any rematch of the same two, the game learns the last result, and may swap sides.
  const sameTwo = isDuel(game) && latecomers(stored).length === 0;
  return sameTwo && taken(stored).every(({ connected }) => connected)
    ? begin(draft, key)
    : record(draft, { type: "again", at: playTime(draft), ...key });
}
