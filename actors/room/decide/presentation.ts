/** A room's state, as others are shown it. Pure. Of a match, only views get past here. */
import type { Game } from "../../../games/contract/game.ts";
import type { Language } from "../../../games/contract/strings.ts";
import { paintPlain, type Reader } from "../../../games/contract/text.ts";
import { chosenClock } from "../../../games/engine/chess_clock.ts";
import { FAULT, type Match, startsInMs } from "../../../games/engine/match.ts";
import { banksAt } from "../../../games/engine/turns.ts";
import type { SeatedPlayer, State } from "../../../protocol/records.ts";
import type { Reply } from "../../../protocol/requests.ts";
import { namesBySeat } from "../../../protocol/room_copy.ts";
import { translatorFor } from "../../../protocol/strings.ts";
import { roomListing } from "../../lobby/listings.ts";
import type { FinishedMatch } from "../../store.ts";
import type { RoomSummary } from "../messages.ts";
import { deadlineFor, type Onlooker, showingOf, turnFor, viewFor } from "../sight.ts";
import type { Member } from "../stored/entries.ts";
import { isHosted, latecomers } from "../stored/standing.ts";
import {
  isAbortable,
  mayBeRated,
  type RoomSpec,
  type RoomState,
  statusOf,
  taken,
} from "../stored/state.ts";
import { seqFor } from "../stored/unseen.ts";
import { isPaused, type Room } from "./room.ts";
import { capacity, hasFreeSeat, hostSeat } from "./seating.ts";

export function playersOf({ setting, stored: room, presence: { awaited } }: Room): SeatedPlayer[] {
  const showsWishes = setting.game.openWishes && !room.match;
  return taken(room).map(({ seat, member, rating, connected, wish, ready, left, rematch }) => ({
    seat,
    name: member.name,
    connected: connected && !awaited.includes(member.id),
    ...member.bot && { bot: member.bot },
    ...member.registered && { registered: true },
    ...rating !== undefined && { rating },
    ...showsWishes && wish !== null && { wish: wish as SeatedPlayer["wish"] },
    ...ready && { ready },
    ...room.match?.out.includes(seat) && { out: true },
    ...left && { left },
    ...rematch && { rematch },
    ...room.drawOffer === seat && statusOf(room) === "playing" && { draw: true },
    ...room.takebackOffer === seat && statusOf(room) === "playing" && { takeback: true },
  }));
}

/** `now` is in milliseconds of play. */
export function stateFor(shown: Room, who: Onlooker, now: number, role?: State["role"]): State {
  const { setting: { game }, stored: room } = shown;
  const showing = showingOf(game, room);
  const { spec, header, match } = room;
  const { seed, ...options } = spec.options;
  const seat = typeof who === "number" ? who : null;
  const { turns } = turnsOf(game, match, who);
  const countLeft = match && !match.result ? startsInMs(match, now) : 0;
  return {
    room: spec.name,
    game: spec.game,
    version: spec.version,
    ...header && { match: header.id },
    seq: who === "revealer" ? room.seq : seqFor(room, seat),
    status: statusOf(room),
    paused: isPaused(shown),
    seat,
    players: playersOf(shown),
    view: showing && viewFor(showing, who, now),
    ...match?.result && { result: match.result },
    ...match && clocksOf(game, match, who, now),
    ...turns && { turns },
    ...game.secretTurn && { secretTurn: true },
    ...countLeft > 0 && { startsInMs: countLeft },
    ...isAbortable(room) && { abortable: true },
    ...match?.positions && { takebacks: true },
    options,
    seats: {
      min: game.seats.min,
      max: capacity(game, room),
      needsReady: game.seats.needsReady ?? false,
      ...spec.dropIn && { dropIn: true },
    },
    host: hostSeat(room),
    ...isHosted(room) && { screen: true },
    ...role && { role },
    ...latecomers(room).length > 0 && { next: latecomers(room).map(({ name }) => name) },
    private: spec.private,
    seeded: seed !== undefined,
    ...spec.fixture && { tournament: true },
    ...spec.fixture?.title &&
      { fixture: { ...spec.fixture.title, players: spec.fixture.members.map(({ name }) => name) } },
    ...termsOf(spec),
    ...spec.for && { for: spec.for },
  };
}

export function previewOf(room: Room, viewer?: Member): Reply<"peek"> {
  const { spec } = room.stored;
  const { seed: _secret, ...options } = spec.options;
  return {
    ...roomListing(summaryOf(room), viewer),
    seated: playersOf(room).filter(({ left }) => !left).map((
      { name, bot, registered, rating },
    ) => ({
      name,
      bot,
      registered,
      rating,
    })),
    options,
    ...isHosted(room.stored) && { screen: true },
    ...termsOf(spec),
    ...spec.for && { for: spec.for },
  };
}

export function termsOf({ keep, slow, unrated }: RoomSpec): Pick<State, "keep" | "slow" | "rated"> {
  return { ...keep && { keep }, ...slow && { slow }, ...unrated && { rated: false } };
}

/** `turn` is always one seat, and its reader's if that is on turn, so a client need not know of lists. */
export function turnsOf(
  game: Game,
  match: Match | null,
  who: Onlooker,
): { turn: number | null; turns: readonly number[] | null } {
  const turn = match && turnFor(game, match, who);
  if (turn === null || typeof turn === "number") return { turn, turns: null };
  return { turn: turn.find((seat) => seat === who) ?? turn[0] ?? null, turns: turn };
}

export function clocksOf(
  game: Game,
  match: Match,
  who: Onlooker,
  now: number,
): Pick<State, "turn" | "turnMsLeft" | "banksMs"> {
  const turnMsLeft = Math.max(0, deadlineFor(game, match, who) - now);
  const { turn } = turnsOf(game, match, who);
  return {
    ...turn !== null && { turn },
    ...turnMsLeft < Infinity && { turnMsLeft },
    ...match.clock && { banksMs: banksAt(match, now) },
  };
}

/** A board as plain text, for a client that cannot draw the game. */
type Reading = Pick<State, "seat" | "result"> & {
  readonly players: readonly { seat: number; name: string }[];
};

export function plainReader(
  game: Game,
  { seat, players, result }: Reading,
  language: Language,
): Reader {
  const t = translatorFor(language, game);
  return { seat, names: namesBySeat(players), t, paint: paintPlain, over: result !== undefined };
}

export function linesOf(
  game: Game,
  room: Reading & Pick<State, "view">,
  language: Language,
): readonly string[] {
  return room.view === null ? [] : game.text.draw(room.view, plainReader(game, room, language));
}

export function summaryOf(
  { setting: { game }, stored: room, presence: { awaited }, slowed }: Room,
): RoomSummary {
  const { spec } = room;
  return {
    room: spec.name,
    game: spec.game,
    status: statusOf(room),
    private: spec.private,
    seeded: spec.options.seed !== undefined,
    queue: spec.queue,
    seats: capacity(game, room),
    open: !spec.fixture && hasFreeSeat(game, room),
    ...spec.for && { guests: { for: spec.for, forIds: spec.forIds, creator: spec.creator } },
    ...spec.slow && { slow: true },
    ...spec.dropIn && { dropIn: true },
    ...chosenClock(spec.options),
    ...slowed && { slowed },
    members: taken(room).filter(({ left }) => !left).map(({ member, seat, connected }) => ({
      ...member,
      seat,
      connected: connected && !awaited.includes(member.id),
    })),
    openedAt: spec.openedAt,
    ...spec.fixture && { tournament: spec.fixture.tournament },
    ...spec.fixture?.title && { fixture: spec.fixture.title },
  };
}

/** The record of the match that the room's last entry ended. */
export function finishedMatch(room: RoomState, date: number): FinishedMatch {
  const { spec, seq } = room;
  const { id, setup, startedAt, beganSeq } = room.header!;
  const result = room.match!.result!;
  const members = taken(room).map(({ member }) => member);
  const rated = mayBeRated(spec, members) && !room.unmoved?.length &&
    result.reason !== "closed" && result.reason !== FAULT;
  return {
    id,
    room: spec.name,
    private: spec.private,
    game: spec.game,
    version: spec.version,
    setup,
    members,
    result,
    rated,
    startedAt,
    endedAt: date,
    beganSeq,
    endedSeq: seq,
  };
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
