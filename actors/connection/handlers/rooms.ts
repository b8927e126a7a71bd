/** The requests that take a connection into a room. */
import { isRefusal, isRefused, type Refusal, refuse } from "../../../protocol/errors.ts";
import { cleanName, nameKey } from "../../../protocol/names.ts";
import type { Command, Reply } from "../../../protocol/requests.ts";
import { createRoom, findMatch, planRoom } from "../../lobby/placement.ts";
import { roomAddress, type Welcome } from "../../room/messages.ts";
import { type Task, wait } from "../../runtime/mod.ts";
import type { Caller, Handled } from "../caller.ts";

/** How many rooms `play` tries, if those that it is sent to fill up or close just ahead of it. */
const MAX_TRIES = 5;

export function* create(caller: Caller, command: Command<"create">): Handled<"create"> {
  const { context: { system }, services, player } = caller;
  const plan = whyNotMove(caller) ?? planRoom(services, command);
  if (isRefusal(plan)) return plan;
  return (yield* player.change({ type: "maySit" })) ?? (yield* fromLobby(caller, function* () {
    const placement = yield* wait(createRoom(system, plan, player.identity!.id, command.private));
    return isRefusal(placement) ? placement : yield* sit(caller, placement.room, command.wish);
  }));
}

export function* join(caller: Caller, { room: typed, wish }: Command<"join">): Handled<"join"> {
  const { room, player } = caller;
  const target = whyNotMove(caller) ?? roomNamed(typed);
  if (isRefusal(target)) return target;
  const refusal = yield* player.change({ type: "maySit" });
  if (refusal && !(yield* hasSeatIn(caller, target.name))) return refusal;
  if (roomAddress(target.name) !== room.address) {
    return yield* fromLobby(caller, () => sit(caller, target.name, wish));
  }
  // It stays in the room that it watches, if there is no seat.
  return seated(
    (yield* room.ask({ type: "join", as: player.attendee, wish })) as Welcome | Refusal,
  );
}

export function* watch(caller: Caller, command: Command<"watch">): Handled<"watch"> {
  const target = whyNotMove(caller) ?? roomNamed(command.room);
  if (isRefusal(target)) return target;
  return yield* fromLobby(caller, function* () {
    const welcome = yield* caller.room.enter(target.name, {
      type: "watch",
      as: caller.player.attendee,
    });
    return isRefusal(welcome) ? welcome : { room: welcome.room };
  });
}

export function* play(caller: Caller, command: Command<"play">): Handled<"play"> {
  const plan = whyNotMove(caller) ?? planRoom(caller.services, command);
  if (isRefusal(plan)) return plan;
  return (yield* caller.player.change({ type: "maySit" })) ??
    (yield* fromLobby(caller, () => match(caller, command, [])));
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
  const placement = yield* wait(findMatch(system, services, player.identity!, command, tried));
  if (isRefusal(placement)) return placement;
  const outcome = yield* sit(caller, placement.room, command.wish);
  if (!isRefusal(outcome)) room.quickMatch = command;
  const missed = isRefused(outcome, "room_full", "no_such_room") && tried.length < MAX_TRIES;
  return missed ? yield* match(caller, command, [...tried, placement.room]) : outcome;
}

function* sit(
  { room, player }: Caller,
  name: string,
  wish?: Record<string, unknown>,
): Handled<"join"> {
  return seated(yield* room.enter(name, { type: "join", as: player.attendee, wish }));
}

function* hasSeatIn({ services, player }: Caller, room: string): Task<boolean> {
  return (yield* wait(services.store.seatsOf(player.identity!.id))).includes(nameKey(room));
}

function seated(welcome: Welcome | Refusal): Reply<"join"> | Refusal {
  return isRefusal(welcome) ? welcome : { room: welcome.room, seat: welcome.seat!, n: welcome.n };
}

/** A connection is taken out of a room only if it watches, or its match is over. */
function whyNotMove({ room: { name, seen } }: Caller): Refusal | null {
  const bound = seen && seen.seat !== null && seen.status !== "over";
  return bound ? refuse("already_in_room", undefined, { room: name! }) : null;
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
