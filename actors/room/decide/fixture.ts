/** A tournament's room, whose seats are settled before it opens. */
import { isRefusal, type Refusal, refuse } from "../../../protocol/errors.ts";
import type { Member } from "../stored/entries.ts";
import { type Fixture, type RoomState, statusOf } from "../stored/state.ts";
import { type Draft } from "./draft.ts";
import { tryRecord } from "./record.ts";

export function reservedSeat(
  room: RoomState,
  fixture: Fixture,
  { id }: Member,
): { readonly seat: number } | Refusal {
  const seat = fixture.members.findIndex((member) => member.id === id);
  return seat !== -1 && statusOf(room) === "waiting"
    ? { seat }
    : refuse("room_full", "tournament_room", { room: room.spec.name });
}

export function seatFixtureBots(draft: Draft): Draft {
  const { stored } = draft.room;
  if (!stored.spec.fixture || statusOf(stored) !== "waiting") return draft;
  return stored.spec.fixture.members.reduce((next, member, seat) => {
    if (!member.bot || stored.seats[seat]) return next;
    const recorded = tryRecord(next, { type: "joined", at: 0, seat, member, wish: null });
    return isRefusal(recorded) ? next : recorded.draft;
  }, draft);
}

/** Its bots are entrants, and so play on with no person left. */
export function playsUnattended(room: RoomState): boolean {
  return statusOf(room) === "playing" && !!room.spec.fixture?.members.some(({ bot }) => bot);
}
