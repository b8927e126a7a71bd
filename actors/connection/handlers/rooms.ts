/** The requests that take a connection into a room, or out of one with its seat kept. */
import { isDuel } from "../../../games/contract/game.ts";
import { isRefusal, isRefused, type Refusal, refuse } from "../../../protocol/errors.ts";
import { cleanName } from "../../../protocol/names.ts";
import type { Command, Reply } from "../../../protocol/requests.ts";
import { LOBBY } from "../../lobby/messages.ts";
import { type CheckedPlan, createRoom, findMatch, planRoom } from "../../lobby/placement.ts";
import { roomAddress, type Welcome } from "../../room/messages.ts";
import { call, type Task, wait } from "../../runtime/mod.ts";
import type { Caller, Handled } from "../caller.ts";
import { peek } from "./queries.ts";

/** How many rooms `play` tries, if those that it is sent to fill up or close just ahead of it. */
const MAX_TRIES = 5;

export function* create(caller: Caller, command: Command<"create">): Handled<"create"> {
  const checked = whyNotBegin(caller) ?? planRoom(caller.services, command);
  if (isRefusal(checked)) return checked;
  return yield* caller.player.sitting({ for: checked.plan.for }, ({ invited }) => {
    // A name that is free for anyone to take stands for whoever comes by it.
    const forIds = checked.plan.for && invited.map((one) => one?.expected ? one.id : null);
    return open(caller, { ...checked, plan: { ...checked.plan, forIds } }, command);
  });
}

/**
 * A challenge is a kept, private room for one player. The commit that seats its creator also puts
 * the invitation in that player's news (`Uncommitted.batchAfter`), so there is never one without the
 * other. The rival accepts with `join`.
 */
export function* challenge(caller: Caller, command: Command<"challenge">): Handled<"challenge"> {
  if (command.screen) return refuse("bad_request", "screen_is_live");
  const game = caller.services.catalog.find(command.game);
  // Nobody else can come, so a game for many is not to wait for them.
  const options = game && !isDuel(game)
    ? { seats: Math.max(2, game.seats.min), ...command.options }
    : command.options;
  const checked = whyNotBegin(caller) ??
    planRoom(caller.services, { ...command, options, keep: true });
  if (isRefusal(checked)) return checked;
  if (checked.seats < 2) return refuse("bad_request", "challenge_alone");
  return yield* caller.player.sitting({ rival: command.name }, function* ({ invited }) {
    const { id, name, online } = invited[0]!;
    const plan = { ...checked.plan, for: [name], forIds: [id], challenge: true } as const;
    const seated = yield* open(caller, { ...checked, plan }, { ...command, private: true });
    return isRefusal(seated) ? seated : { ...seated, seat: seated.seat!, name, away: !online };
  });
}

function open(
  caller: Caller,
  checked: CheckedPlan,
  { private: hidden, wish }: Pick<Command<"create">, "private" | "wish">,
): Handled<"create"> {
  const { context, player } = caller;
  return fromLobby(caller, function* () {
    const placement = yield* wait(createRoom(context.system, checked, player.attendee, hidden));
    return isRefusal(placement) ? placement : yield* sit(caller, placement.room, { wish });
  });
}

/** Takes a seat, accepts an invitation, or goes back to a seat that the player has. */
export function* join(
  caller: Caller,
  { room: typed, wish, wait }: Command<"join">,
): Handled<"join"> {
  const { room, player } = caller;
  const target = whyNotMove(caller) ?? roomNamed(typed);
  if (isRefusal(target)) return target;
  return yield* player.sitting({ room: target.name }, function* () {
    if (roomAddress(target.name) !== room.address) {
      return yield* fromLobby(caller, () => sit(caller, target.name, { wish, wait }));
    }
    // It stays in the room that it watches, if there is no seat.
    const welcome = yield* room.ask({ type: "join", as: player.attendee, wish, wait });
    return seated(welcome as Welcome | Refusal);
  });
}

export function* park({ room }: Caller): Handled<"park"> {
  if (!room.seen) return refuse("not_in_room");
  // There is nothing to come back to.
  if (!room.seen.role && (room.seen.seat === null || room.seen.status === "over")) {
    return yield* room.ask({ type: "leave" });
  }
  room.detach();
  return {};
}

export function* watch(caller: Caller, command: Command<"watch">): Handled<"watch"> {
  const { room, player } = caller;
  const target = whyNotMove(caller) ?? (yield* roomToWatch(caller, command));
  if (isRefusal(target)) return target;
  return yield* fromLobby(caller, function* () {
    const welcome = yield* room.enter(target.name, { type: "watch", as: player.attendee });
    return isRefusal(welcome) ? welcome : { room: welcome.room };
  });
}

function* roomToWatch(
  caller: Caller,
  { room, name }: Command<"watch">,
): Task<{ readonly name: string } | Refusal> {
  if (name === undefined) {
    return room === undefined ? refuse("bad_request", "room_or_name") : roomNamed(room);
  }
  const query = { limit: 1, all: false, name };
  const found = yield* wait(call(caller.context.system, LOBBY, { type: "players", query }));
  if (isRefusal(found)) return found;
  const [player] = found.items;
  if (room !== undefined) {
    const peeked = yield* peek(caller, { type: "peek", room });
    if (!isRefused(peeked, "no_such_room")) return roomNamed(room);
    if (!player) return refuse("no_such_room", "nothing_to_watch", { name: name.slice(0, 40) });
  }
  if (!player) return refuse("no_such_player", "not_connected", { name: name.slice(0, 40) });
  return player.room === null
    ? refuse("no_such_room", "not_in_sight", { name: player.name })
    : { name: player.room };
}

export function* play(caller: Caller, command: Command<"play">): Handled<"play"> {
  const plan = whyNotBegin(caller) ?? planRoom(caller.services, command);
  if (isRefusal(plan)) return plan;
  return yield* caller.player.sitting(
    {},
    () => fromLobby(caller, () => match(caller, command, [])),
  );
}

/** Asks again for the quick match that the connection waits in, to be put in a better one. */
export function* requeue(caller: Caller): Task {
  const { room, wire } = caller;
  const { name, quickMatch, seen } = room;
  if (!quickMatch || seen?.status !== "waiting") return;
  if (isRefusal(yield* room.ask({ type: "leaveIfWaiting" }))) return;
  const outcome = yield* toldIfRefused(caller, name, match(caller, quickMatch, [name!]));
  wire.answer(undefined, outcome);
}

function* match(
  caller: Caller,
  command: Command<"play">,
  tried: readonly string[],
): Handled<"play"> {
  const { context: { system }, services, player, room } = caller;
  const placement = yield* wait(findMatch(system, services, player.attendee, command, tried));
  if (isRefusal(placement)) return placement;
  const outcome = yield* sit(caller, placement.room, { wish: command.wish });
  if (!isRefusal(outcome)) {
    room.quickMatch = command;
    return { ...outcome, seat: outcome.seat! };
  }
  const missed = isRefused(outcome, "room_full", "no_such_room") && tried.length < MAX_TRIES;
  return missed ? yield* match(caller, command, [...tried, placement.room]) : outcome;
}

function* sit(
  { room, player }: Caller,
  name: string,
  asked: Pick<Command<"join">, "wish" | "wait">,
): Handled<"join"> {
  return seated(yield* room.enter(name, { type: "join", as: player.attendee, ...asked }));
}

function seated(welcome: Welcome | Refusal): Reply<"join"> | Refusal {
  return isRefusal(welcome) ? welcome : { room: welcome.room, seat: welcome.seat, n: welcome.n };
}

/** A connection is taken out of a room only if it watches, or its match is over. */
function whyNotMove({ room: { seen } }: Caller): Refusal | null {
  const bound = seen && seen.seat !== null && seen.status !== "over";
  return bound ? refuse("already_in_room") : null;
}

function whyNotBegin(caller: Caller): Refusal | null {
  return whyNotMove(caller) ?? (caller.services.load.full ? refuse("busy", "server_loaded") : null);
}

/** Leaves the present room, if there is one, and goes on from the lobby. */
function* fromLobby<Reply extends object>(
  caller: Caller,
  enter: () => Task<Reply | Refusal>,
): Task<Reply | Refusal> {
  const left = caller.room.name;
  const outcome = left === null ? {} : yield* caller.room.ask({ type: "leave" });
  return isRefusal(outcome) ? outcome : yield* toldIfRefused(caller, left, enter());
}

/** A client that took itself to be in the room `left` learns that it is in none. */
function* toldIfRefused<Reply extends object>(
  { wire }: Caller,
  left: string | null,
  entering: Task<Reply | Refusal>,
): Task<Reply | Refusal> {
  const outcome = yield* entering;
  if (isRefusal(outcome) && left !== null) {
    wire.show(wire.notice("room_closed", { room: left }, "left_room"));
  }
  return outcome;
}

function roomNamed(typed: string): { readonly name: string } | Refusal {
  const cleaned = cleanName(typed);
  return isRefusal(cleaned)
    ? refuse("no_such_room", undefined, { room: typed.slice(0, 40) })
    : cleaned;
}
