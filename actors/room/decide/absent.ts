/**
 * What a room has for players who are not looking at it. A player's actor that follows the room
 * gets a report whenever its seat changes. An invitation is news, stored in the room's own commit.
 */
import { isDeepStrictEqual } from "node:util";
import { isOnTurn } from "../../../games/contract/game.ts";
import { type Refusal, refuse } from "../../../protocol/errors.ts";
import type { SeatListing } from "../../../protocol/records.ts";
import type { Posting } from "../../player/store.ts";
import type { DescribedSeat, Follow, SeatReport } from "../messages.ts";
import { deadlineFor } from "../sight.ts";
import type { Member } from "../stored/entries.ts";
import { roleOf } from "../stored/standing.ts";
import { people, seatOf, statusOf, taken, turnOf } from "../stored/state.ts";
import { change, type Draft, type Now, record, send } from "./draft.ts";
import { declineOffers } from "./offers.ts";
import { termsOf } from "./presentation.ts";
import { isInvited, readClock, type Room, viewersOf, withoutFollower } from "./room.ts";
import { hasFreeSeat, ratingOf } from "./seating.ts";

export function describeSeat(
  { stored, clock, setting, presence }: Room,
  player: string,
  nowMs: number,
): SeatListing | null {
  const { spec: { name: room, game, fixture, slow, dropIn }, match } = stored;
  const seat = seatOf(stored, player);
  if (seat === null && !roleOf(stored, player)) return null;
  const status = statusOf(stored);
  const running = status === "playing" ? match : null;
  const turnMsLeft = running
    ? Math.max(0, deadlineFor(setting.game, running, seat) - readClock(clock, nowMs))
    : Infinity;
  const hold = running && presence.holds.find((one) => one.player === player);
  // Whoever has left a match that people drop into is no part of it any more.
  const others = taken(stored).filter((one) => one.seat !== seat && !(dropIn && one.left));
  return {
    room,
    game,
    status,
    yourTurn: isOnTurn(running?.turn, seat),
    ...turnMsLeft < Infinity && { turnMsLeft },
    ...running && clock.since === null && { paused: true },
    ...hold && { holdMsLeft: Math.max(0, Math.round(hold.until - nowMs)) },
    ...slow && { slow },
    others: others.map(({ member }) => member.name),
    ...fixture?.title && { fixture: fixture.title },
  };
}

export function answerOnSeat(room: Room, player: string, nowMs: number): DescribedSeat | null {
  const listing = describeSeat(room, player, nowMs);
  return listing && room.presence.awaited.includes(player)
    ? { ...listing, awaited: true }
    : listing;
}

export function reportOf(room: Room, player: string, { ms, date }: Now): SeatReport {
  return { type: "seat", from: room.address, listing: describeSeat(room, player, ms), date };
}

export function takeFollow(draft: Draft, { type, from, player }: Follow): Draft {
  const others = withoutFollower(draft.room.presence, from);
  if (type === "unfollow") return change(draft, { presence: others });
  const presence = { ...others, followers: [...others.followers, { from, player }] };
  return send(change(draft, { presence }), from, reportOf(draft.room, player, draft.now));
}

/** Ends each decision in a room that has followers. Most moves of a real-time game change no seat. */
export function tellFollowers(before: Room, draft: Draft): Draft {
  const { room, now } = draft;
  const [was, is] = [before.stored, room.stored];
  const same = was.seats === is.seats && was.standing === is.standing &&
    before.clock === room.clock && before.presence.holds === room.presence.holds &&
    turnOf(was) === turnOf(is) &&
    was.match?.turnSince === is.match?.turnSince &&
    was.match?.turnsSince === is.match?.turnsSince;
  return same ? draft : room.presence.followers.reduce((next, { from, player }) => {
    const report = reportOf(room, player, now);
    const changed = !isDeepStrictEqual(report.listing, describeSeat(before, player, now.ms));
    return changed ? send(next, from, report) : next;
  }, draft);
}

/** Whether an invitation to the room stands: its creator waits in it for the first guest, or a player for a rematch. */
export function isInviting({ stored, setting, closing }: Room): boolean {
  const { spec, matches } = stored;
  if (stored.rival?.invited) return !closing && people(stored).length > 0;
  if (!spec.for || matches > 0 || closing) return false;
  const [first, ...others] = people(stored);
  return first?.member.id === spec.creator && others.length === 0 &&
    hasFreeSeat(setting.game, stored);
}

export function invitationTo({ stored, presence }: Room, time: number): Posting {
  const { name: room, game, options: { seed, ...options } } = stored.spec;
  const [{ member: { id: sender, name: from }, rating: seated }] = people(stored);
  // Before a rematch, the seat still has the rating that the last match began with.
  const [viewer] = viewersOf(presence, sender);
  const rating = viewer ? ratingOf(viewer, game) : seated;
  const letter = {
    type: "invitation",
    from,
    room,
    game,
    options,
    ...rating !== undefined && { rating },
    ...stored.rival && { rematch: true } as const,
    ...seed !== undefined && { seeded: true } as const,
    ...termsOf(stored.spec),
  } as const;
  return { player: stored.rival?.id ?? stored.spec.forIds![0]!, sender, time, letter };
}

/** A player says no to an offer, a rematch or a challenge. Its maker is told, and a challenge's room closes. */
export function decline(draft: Draft, by: Pick<Member, "id" | "name">): Draft | Refusal {
  const { stored, stored: { spec, rival }, closing } = draft.room;
  const seat = seatOf(stored, by.id);
  if (seat !== null && !closing) return declineOffers(draft, seat) ?? refuse("no_such_room");
  // A room of format 2 does not say whether it is a challenge, and has no ids.
  const challenged = (spec.challenge || !spec.forIds) && by.id !== spec.creator &&
    isInvited(spec, by);
  const invited = rival ? rival.id === by.id : challenged;
  if (!invited || !isInviting(draft.room)) return refuse("no_such_room");
  const letter = { type: "declined", from: by.name } as const;
  const told = { player: people(stored)[0].member.id, time: draft.now.date, letter };
  const next = rival
    ? record(draft, { type: "declined", at: 0 })
    : change(draft, { closing: true });
  return { ...next, news: [...next.news, told] };
}
