/** What a room tells of, and to, the players who are not looking at it. */
import { type Refusal, refuse } from "../../../protocol/errors.ts";
import type { SeatedPlayer, SeatListing } from "../../../protocol/records.ts";
import { turnDeadline } from "../../../games/engine/match.ts";
import { seatOf, statusOf, taken } from "../stored/state.ts";
import { isOnline } from "./presence.ts";
import type { Room } from "./room.ts";

/** The ids of the people in the match who would not see it end. */
export function absentees({ stored, presence }: Room): string[] {
  return taken(stored).map(({ member }) => member)
    .filter(({ id, bot }) => !bot && !isOnline(presence, id)).map(({ id }) => id);
}

/** Adds how long each seat that is held will wait. */
export function withHoldTimes(
  players: readonly SeatedPlayer[],
  { stored, presence: { holds } }: Room,
  nowMs: number,
): readonly SeatedPlayer[] {
  if (holds.length === 0 || statusOf(stored) !== "playing") return players;
  return players.map((shown) => {
    const hold = holds.find(({ player }) => player === stored.seats[shown.seat]!.member.id);
    const holdMsLeft = hold && !shown.connected ? Math.round(hold.until - nowMs) : 0;
    return holdMsLeft > 0 ? { ...shown, holdMsLeft } : shown;
  });
}

/** `at` is in milliseconds of play. */
export function describeSeat({ stored }: Room, player: string, at: number): SeatListing | Refusal {
  const { spec: { name: room, game }, match } = stored;
  const seat = seatOf(stored, player);
  if (seat === null) return refuse("no_such_room", undefined, { room });
  const status = statusOf(stored);
  const running = status === "playing" ? match : null;
  const turnMsLeft = running ? Math.max(0, turnDeadline(running) - at) : Infinity;
  return {
    room,
    game,
    status,
    yourTurn: running?.turn === seat,
    ...turnMsLeft < Infinity && { turnMsLeft },
    others: taken(stored).filter((one) => one.seat !== seat).map(({ member }) => member.name),
  };
}
