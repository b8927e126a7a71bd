/** Who may sit where, and when a match may begin. Pure. */
import { z } from "zod";
import { type Game, isDuel } from "../../../games/contract/game.ts";
import { parseWith } from "../../../games/guard/guarded.ts";
import { isRefusal, type Refusal, refuse } from "../../../protocol/errors.ts";
import { FIRST_RATING } from "../../../protocol/limits.ts";
import { badField } from "../../../protocol/parse_request.ts";
import type { Attendee } from "../messages.ts";
import { isHosted, isScreen } from "../stored/standing.ts";
import { people, type RoomState, statusOf, taken } from "../stored/state.ts";

/** A player's wishes: a seat, which is the room's to grant, and the rest, which are the game's. */
export interface Wishes {
  readonly seat: number | null;
  readonly game: unknown;
}

const seatWish = z.object({ seat: z.int().min(0).optional() });

export function parseWishes(
  game: Game,
  given: Record<string, unknown> | undefined,
  seats: number,
): Wishes | Refusal {
  const wish = given ?? {};
  const known = ["seat", ...Object.keys(game.wish instanceof z.ZodObject ? game.wish.shape : {})];
  const unknown = Object.keys(wish).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    return refuse("bad_request", "unknown_wish", { wish: unknown, known: known.join(", ") });
  }
  const { seat: _seat, ...rest } = wish;
  const ofRoom = seatWish.safeParse(wish);
  if (ofRoom.error) return badField(ofRoom.error, "wish");
  const seat = ofRoom.data.seat ?? null;
  if (seat !== null && seat >= seats) {
    const problem = `0..${seats - 1}`;
    return refuse("bad_request", "bad_field", { field: "wish.seat", problem });
  }
  const ofGame = game.wish && Object.keys(rest).length > 0
    ? parseWith(game, game.wish, rest)
    : undefined;
  return ofGame?.error ? badField(ofGame.error, "wish") : { seat, game: ofGame?.data ?? null };
}

/** Only an account has one. */
export function ratingOf(
  { member, ratings = {} }: Pick<Attendee, "member" | "ratings">,
  game: string,
): number | undefined {
  if (member.registered) return Object.hasOwn(ratings, game) ? ratings[game] : FIRST_RATING;
}

export function capacity(game: Game, { spec }: RoomState): number {
  return spec.options.seats ?? game.seats.max;
}

/** The seat for a newcomer, who may insist on one. */
export function freeSeat(
  game: Game,
  room: RoomState,
  wanted: number | null = null,
): { readonly seat: number } | Refusal {
  const values = { room: room.spec.name };
  const seats = capacity(game, room);
  const status = statusOf(room);
  if (room.spec.dropIn && status === "playing") return seatToDropInto(room, seats, wanted);
  if (taken(room).length >= seats) return refuse("room_full", undefined, values);
  if (status === "over" || status === "playing" && !game.seats.lateJoin) {
    return refuse("room_full", "room_started", values);
  }
  // Among many, the order of seats is the order of joining, for as long as that can be.
  const next = room.seats.findLastIndex((seat) => seat !== null) + 1;
  const gap = room.seats.indexOf(null);
  const seat = wanted ?? (gap !== -1 && (isDuel(game) || next === seats) ? gap : next);
  const free = status === "playing" ? seat === next : seat < seats && !room.seats[seat];
  if (free) return { seat };
  return refuse("room_full", wanted === null ? undefined : "seat_unavailable", { ...values, seat });
}

/** One that was given up, or else the next. */
function seatToDropInto(
  { seats, spec }: RoomState,
  most: number,
  wanted: number | null,
): { readonly seat: number } | Refusal {
  const isFree = (seat: number): boolean => seats[seat]?.left ?? seat === seats.length;
  const seat = wanted ?? [...seats.keys(), seats.length].find(isFree)!;
  if (seat < most && isFree(seat)) return { seat };
  const values = { room: spec.name, seat };
  return refuse("room_full", wanted === null ? undefined : "seat_unavailable", values);
}

export function hasFreeSeat(game: Game, room: RoomState): boolean {
  return !isRefusal(freeSeat(game, room));
}

/** The creator's seat, or once the creator has gone, the next person's. An operator or a screen has none. */
export function hostSeat(room: RoomState): number | null {
  if (room.spec.creator === null || isHosted(room)) return null;
  const present = people(room);
  return (present.find(({ member }) => member.id === room.spec.creator) ?? present[0])?.seat ??
    null;
}

export function whyNotHost(
  room: RoomState,
  { seat, member }: Pick<Attendee, "member"> & { readonly seat: number | null },
): Refusal | null {
  if (isScreen(room, member.id)) return null;
  if (isHosted(room)) return refuse("not_host", "screen_hosts");
  if (seat === null) return refuse("not_seated");
  const host = hostSeat(room);
  if (host === null) return refuse("not_host", "operator_starts");
  return host === seat
    ? null
    : refuse("not_host", undefined, { name: room.seats[host]!.member.name });
}

export function whyNotStart(game: Game, room: RoomState): Refusal | null {
  if (statusOf(room) !== "waiting") return refuse("not_waiting");
  const seats = taken(room);
  const { min } = game.seats;
  if (seats.length < min) return refuse("too_few_players", undefined, { min });
  if (!isHosted(room)) return isReady(game, room) ? whyNotLineUp(game, room) : refuse("not_ready");
  // The host of a screen sees who is ready.
  return people(room).length > 0
    ? whyNotLineUp(game, room)
    : refuse("too_few_players", "only_bots");
}

function isReady(game: Game, room: RoomState): boolean {
  return !game.seats.needsReady || !!room.spec.fixture || taken(room).every(({ ready }) => ready);
}

export function whyNotLineUp(game: Game, room: RoomState): Refusal | null {
  const { seed: _secret, ...options } = room.spec.options;
  return game.lineUp?.(taken(room).map(({ wish }) => wish), options) ?? null;
}

/** A room begins by itself when it is ready and full, if people cannot drop in later, or when both of a duel want a rematch. */
export function beginsByItself(game: Game, room: RoomState): boolean {
  const seats = taken(room);
  if (statusOf(room) === "over") {
    return isDuel(game) && seats.every(({ rematch, member }) => rematch || member.bot);
  }
  // A screen's host may want to give a seat to someone in line first.
  const complete = room.spec.dropIn
    ? people(room).length > 0
    : seats.length === capacity(game, room) && !isHosted(room);
  return complete && isReady(game, room) && !whyNotStart(game, room);
}
