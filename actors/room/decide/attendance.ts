/** Comings and goings: who joins, watches, drops, returns, or is waited for in vain. */
import type { BotLevel } from "../../../games/contract/game.ts";
import { isRefusal, type Refusal, refuse } from "../../../protocol/errors.ts";
import { botName, nameKey } from "../../../protocol/names.ts";
import { isOver } from "../../limits.ts";
import { NONE, orNone } from "../../runtime/lists.ts";
import type { Arrival, Attendee, Request } from "../messages.ts";
import { isSealed, sightOf } from "../sight.ts";
import type { Member } from "../stored/entries.ts";
import type { Key } from "../stored/receipts.ts";
import { isScreen, latecomers, roleOf } from "../stored/standing.ts";
import { type Fixture, people, type RoomState, seatOf, statusOf, taken } from "../stored/state.ts";
import {
  type Draft,
  emit,
  freshText,
  playTime,
  record,
  send,
  showState,
  tryRecord,
  withPresence,
} from "./draft.ts";
import {
  isActive,
  isInvited,
  isOnline,
  isPaused,
  type Presence,
  type Viewer,
  viewerAt,
  viewersOf,
  withFirstBack,
  withHolds,
  without,
  withViewer,
} from "./room.ts";
import { capacity, freeSeat, parseWishes, ratingOf, whyNotLineUp } from "./seating.ts";
import { lineUp, placeHoldMs, standHost } from "./standing.ts";

const BOT_ID_LENGTH = 10;
const KEPT_OUT_MS = 10 * 60_000;

/** Lets a connection in and shows it the room. A member who has a seat gets it, however it asks. */
export function arrive(draft: Draft, { from, body }: Request<Arrival>): Draft | Refusal {
  const admitted = letIn(draft, body);
  if (isRefusal(admitted)) return admitted;
  const { member } = body.as;
  const { stored } = admitted.room;
  const isPlayer = !member.bot && seatOf(stored, member.id) !== null;
  // The viewer is added last, so that the first thing that it is shown is the whole state.
  const next = withPresence(
    admitted,
    (presence) =>
      withViewer(
        isPlayer ? withFirstBack(presence, draft.now.ms) : presence,
        from,
        body.as,
        stored,
      ),
  );
  const shown = showState(next, [viewerAt(next.room.presence, from)!], true);
  return body.type === "watch" ? shown : tellOfLineUp(shown);
}

function letIn(draft: Draft, arrival: Arrival): Draft | Refusal {
  const { stored, presence } = draft.room;
  const { member, generation } = arrival.as;
  const own = viewersOf(presence, member.id);
  if (own.some((viewer) => viewer.generation > generation)) return refuse("replaced");
  const seat = seatOf(stored, member.id);
  if (seat !== null) return comeBack(draft, seat);
  if (roleOf(stored, member.id)) return draft;
  if (isScreen(stored, member.id) && arrival.type !== "attach") return standHost(draft, member);
  const keptOut = whyKeptOut(draft, member);
  if (keptOut) return keptOut;
  const room = { room: stored.spec.name };
  const { maxSpectators: limit = 0 } = draft.room.setting;
  switch (arrival.type) {
    case "join": {
      const sat = sit(draft, arrival.as, arrival.wish);
      return isRefusal(sat) && arrival.wait ? lineUp(draft, member, sat) : sat;
    }
    case "attach":
      return refuse("no_such_room", undefined, room);
    case "watch":
      if (sightOf(null, isSealed(stored.spec)) === "nothing") return refuse("sealed");
      return own.length === 0 && isOver(spectators(presence) + 1, limit)
        ? refuse("room_full", "no_standing_room", { ...room, limit })
        : draft;
  }
}

/** The name counts too, since a guest who opens the link again is a new player. */
function whyKeptOut({ room: { stored }, now }: Draft, { id, name, bot }: Member): Refusal | null {
  const last = stored.kicked?.findLast((one) =>
    one.id === id || nameKey(one.name) === nameKey(name)
  );
  const minutes = last && !bot ? Math.ceil((last.date + KEPT_OUT_MS - now.date) / 60_000) : 0;
  return minutes > 0 ? refuse("room_full", "kept_out", { room: stored.spec.name, minutes }) : null;
}

function spectators({ viewers }: Presence): number {
  return viewers.filter(({ seat }) => seat === null).length;
}

function comeBack(draft: Draft, seat: number): Draft {
  const { member, connected } = draft.room.stored.seats[seat]!;
  const returns = !connected && isActive(draft.room);
  const next = returns ? record(draft, { type: "returned", at: playTime(draft), seat }) : draft;
  return stopAwaiting(next, [member.id]);
}

export function sit(
  draft: Draft,
  { member, ratings, data }: Pick<Attendee, "member" | "ratings" | "data">,
  wish?: Record<string, unknown>,
  key?: Key,
): Draft | Refusal {
  const { stored, draining, setting: { game } } = draft.room;
  const playing = statusOf(stored) === "playing";
  // A node that drains must come to an end of its players.
  if (draining && (!playing || stored.spec.dropIn)) return refuse("draining");
  if (
    playing && !stored.spec.dropIn && stored.seats.some((seat) => seat?.member.id === member.id)
  ) {
    return refuse("room_full", "left_match", { room: stored.spec.name });
  }
  if (!isInvited(stored.spec, member)) {
    return refuse("room_full", "not_invited", { room: stored.spec.name });
  }
  const wishes = parseWishes(game, wish, capacity(game, stored));
  if (isRefusal(wishes)) return wishes;
  const { fixture } = stored.spec;
  const free = fixture
    ? reservedSeat(stored, fixture, member)
    : freeSeat(game, stored, wishes.seat);
  if (isRefusal(free)) return free;
  const at = playTime(draft);
  const rating = ratingOf({ member, ratings }, stored.spec.game);
  return record(draft, {
    type: "joined",
    at,
    ...free,
    member,
    ...rating !== undefined && { rating },
    ...data !== undefined && { data },
    wish: fixture ? null : wishes.game,
    ...key,
  });
}

/** Gives free seats to the latecomers who are there, in the order that they came. */
export function seatLatecomers(draft: Draft): Draft {
  return latecomers(draft.room.stored).reduce((next, { id }) => {
    const [viewer] = viewersOf(next.room.presence, id);
    const sat = viewer && sit(next, viewer);
    return !sat || isRefusal(sat) ? next : sat;
  }, draft);
}

/** A room that is full would begin by itself, so its players are told why it does not. */
export function tellOfLineUp(draft: Draft): Draft {
  const { stored, presence, setting: { game } } = draft.room;
  const full = !stored.match && taken(stored).length === capacity(game, stored);
  const refusal = full && whyNotLineUp(game, stored);
  if (!refusal) return draft;
  const message = { type: "lineUpRefused", refusal } as const;
  return emit(draft, presence.viewers.map(({ address: to }) => ({ to, message, offered: false })));
}

export function seatBot(draft: Draft, level: BotLevel, key?: Key): Draft | Refusal {
  const names = taken(draft.room.stored).map(({ member }) => member.name);
  let number = 1;
  while (names.includes(botName(number))) number++;
  const name = botName(number);
  const id = freshText(draft, "bot", BOT_ID_LENGTH);
  return sit(draft, { member: { id, name, registered: false, bot: level } }, undefined, key);
}

/** The viewer goes, and with it its member's seat, unless it `signsOut` and another device stays. */
export function leave(draft: Draft, { address, member, seat }: Viewer, signsOut = false): Draft {
  const shared = signsOut && viewersOf(draft.room.presence, member.id).length > 1;
  if (!shared && (seat !== null || roleOf(draft.room.stored, member.id))) {
    return unseat(draft, member.id, "resigned", address);
  }
  return withPresence(draft, (presence) => without(presence, (one) => one.address === address));
}

/** Takes away a player's seat or place, if it has one. All its connections are told but the one that asked. */
export function unseat(
  draft: Draft,
  player: string,
  reason: "resigned" | "abandoned",
  asker?: string,
  kick?: Key & { readonly kickedAt: number },
): Draft {
  const { stored, presence, address } = draft.room;
  const seat = seatOf(stored, player);
  if (seat === null && !roleOf(stored, player)) return draft;
  const at = playTime(draft);
  const dated = stored.spec.dropIn && { date: draft.now.date };
  // One who leaves a running duel is still shown how it ended.
  let next = seat !== null && statusOf(stored) === "playing"
    ? record(draft, { type: "out", at, seat, reason })
    : draft;
  next = withPresence(next, (presence) => without(presence, ({ member }) => member.id === player));
  next = record(
    next,
    seat === null ? { type: "went", at, player } : { type: "left", at, seat, ...dated, ...kick },
  );
  next = stopAwaiting(next, [player]);
  return viewersOf(presence, player).filter((viewer) => viewer.address !== asker)
    .reduce((next, viewer) => send(next, viewer.address, { type: "removed", from: address }), next);
}

function stopAwaiting(draft: Draft, players: readonly string[]): Draft {
  const awaited = draft.room.presence.awaited.filter((player) => !players.includes(player));
  const next = withPresence(draft, (presence) => ({ ...presence, awaited: orNone(awaited) }));
  // No entry tells the others that they are back, or that the match goes on.
  return awaited.length < draft.room.presence.awaited.length ? showState(next) : next;
}

/** Gives up on those whose time is up: first the awaited, who then count as dropped, then the held. */
export function expire(draft: Draft): Draft {
  const { awaited, awaitedUntil, holds } = draft.room.presence;
  return holds.filter(({ until }) => until <= draft.now.ms).reduce(
    (next, { player }) =>
      isOnline(next.room.presence, player) ? next : unseat(next, player, "abandoned"),
    awaitedUntil <= draft.now.ms ? stopAwaiting(draft, awaited) : draft,
  );
}

/** Makes the journal agree with who is really there, and holds the seats of those who are not. */
export function reconcile(draft: Draft): Draft {
  const { stored, presence } = draft.room;
  const seats = people(stored).filter(({ member }) => !presence.awaited.includes(member.id));
  const absent = [...seats.map(({ member }) => member), ...stored.standing ?? NONE]
    .map(({ id }) => id).filter((id) => !isOnline(presence, id));
  const held = isPaused(draft.room) ? [] : absent;
  // The holds come first, so that the news of a drop tells how long the seat waits.
  let next = withPresence(
    draft,
    (all) => withHolds(all, held, (player) => draft.now.ms + placeHoldMs(draft.room, player)),
  );
  for (const { seat, member: { id }, connected } of seats) {
    const online = !absent.includes(id);
    if (online === connected) continue;
    next = record(next, { type: online ? "returned" : "dropped", at: playTime(next), seat });
  }
  return next;
}

/** Keeps the ratings of those who are there current. A finished match keeps those that it was played at. */
export function rerate(draft: Draft): Draft {
  const { stored, presence } = draft.room;
  if (statusOf(stored) === "over") return draft;
  return people(stored).reduce((next, { seat, member, rating: shown }) => {
    // A guest who registers in a waiting room will play as an account.
    const [viewer] = shown === undefined && stored.match ? [] : viewersOf(presence, member.id);
    const rating = viewer && ratingOf(viewer, stored.spec.game);
    return rating === undefined || rating === shown
      ? next
      : record(next, { type: "rerated", at: playTime(next), seat, rating });
  }, draft);
}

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
