/** The requests that only read. */
import { isRefusal, isRefused, type Refusal, refuse } from "../../../protocol/errors.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import type { Command, Reply } from "../../../protocol/requests.ts";
import { mapPage } from "../../lobby/directory.ts";
import { gameInfo, roomListing } from "../../lobby/listings.ts";
import { LOBBY } from "../../lobby/messages.ts";
import { findGame } from "../../lobby/placement.ts";
import { refusalsOn } from "../../player/refusals_actor.ts";
import type { KnownPlayer } from "../../player/store.ts";
import { matchListing } from "../../replay/replays.ts";
import { askRoom } from "../../room/ask.ts";
import type { SeatedMatch } from "../../room/messages.ts";
import type { StoredLine } from "../../room/stored/state.ts";
import { call, type Task, wait } from "../../runtime/mod.ts";
import { worded } from "../briefing.ts";
import type { Caller, Handled } from "../caller.ts";

const limit = LIMITS.pageSize;

export function games({ services, wire }: Caller): Reply<"games"> {
  return { items: services.catalog.games.map((game) => gameInfo(game, wire.language)), next: null };
}

export function* rooms(
  { context, player }: Caller,
  { cursor }: Command<"rooms">,
): Handled<"rooms"> {
  const query = { limit, cursor, all: false };
  const { member } = player.attendee;
  const found = yield* wait(call(context.system, LOBBY, { type: "rooms", query }));
  return mapPage(found, (summary) => roomListing(summary, member));
}

export function* who({ context }: Caller, { cursor }: Command<"who">): Handled<"who"> {
  const query = { limit, cursor, all: false };
  const found = yield* wait(call(context.system, LOBBY, { type: "players", query }));
  return mapPage(
    found,
    ({ name, registered, room, ratings = {}, fixture }) => (
      { name, registered, room, ratings, ...fixture && { fixture } }
    ),
  );
}

export function* top({ services }: Caller, { game: name, cursor }: Command<"top">): Handled<"top"> {
  const game = findGame(services.catalog, name);
  return isRefusal(game)
    ? game
    : yield* wait(services.store.leaderboard(game.id, { limit, cursor }));
}

export function* profile(caller: Caller, { name }: Command<"profile">): Handled<"profile"> {
  const player = yield* playerNamed(caller, name);
  if (isRefusal(player)) return player;
  const ratings = yield* wait(caller.services.store.ratings(player.id));
  return { name: player.name, registered: player.passwordHash !== null, ratings };
}

export function* history(caller: Caller, { name, cursor }: Command<"history">): Handled<"history"> {
  const player = yield* playerNamed(caller, name);
  if (isRefusal(player)) return player;
  const query = { limit, cursor, player: player.id, listedFor: caller.player.identity!.id };
  const matches = yield* wait(caller.services.store.matches(query));
  return mapPage(matches, (match) => matchListing(match, "players"));
}

export function replay({ services, wire }: Caller, command: Command<"replay">): Handled<"replay"> {
  const { match, step = 0, text } = command;
  return wait(services.replays.frame(match, step, "players", text ? wire.language : undefined));
}

export function* news({ player, wire }: Caller, command: Command<"news">): Handled<"news"> {
  return mapPage(yield* player.ask(command), (item) => worded(item, wire));
}

export function* moves(
  { room, services, wire }: Caller,
  { cursor, text }: Command<"moves">,
): Handled<"moves"> {
  if (!/^\d{0,15}$/.test(cursor ?? "")) return refuse("bad_request", "bad_cursor");
  if (!room.seen) return refuse("not_in_room");
  const match = (yield* room.ask({ type: "journaled" })) as SeatedMatch | Refusal;
  if (isRefusal(match)) return match;
  return yield* wait(
    services.recaps.moves(match, Number(cursor ?? 0), text ? wire.language : undefined),
  );
}

export function* position(
  { room, services, wire }: Caller,
  { seq, text }: Command<"position">,
): Handled<"position"> {
  if (!room.seen) return refuse("not_in_room");
  const match = (yield* room.ask({ type: "journaled" })) as SeatedMatch | Refusal;
  if (isRefusal(match)) return match;
  const language = text ? wire.language : undefined;
  return yield* wait(services.recaps.position(match, seq, language));
}

export function* recent_chat({ room }: Caller): Handled<"recent_chat"> {
  if (!room.address) return refuse("not_in_room");
  const outcome = (yield* room.ask({ type: "recent_chat" })) as { lines: StoredLine[] } | Refusal;
  return isRefusal(outcome) ? outcome : { lines: room.heard(outcome.lines) };
}

/** Whoever knows a room's name could watch it, so a private one is described too. */
export function* peek(
  { context: { system }, player }: Caller,
  command: Command<"peek">,
): Handled<"peek"> {
  const viewer = player.identity ? player.attendee.member : undefined;
  const name = command.room.slice(0, 100);
  const listing = yield* wait(askRoom(system, name, { type: "peek", viewer }));
  return isRefused(listing, "no_such_room")
    ? refuse("no_such_room", undefined, { room: name.slice(0, 40) })
    : listing;
}

export function* refusals({ context: { system }, services, player }: Caller): Handled<"refusals"> {
  const { id } = player.identity!;
  yield* wait(call(system, refusalsOn(system.node), { type: "save", player: id }));
  return { items: yield* wait(services.store.refusalsOf(id)), next: null };
}

function* playerNamed(
  { context, services, player }: Caller,
  name = player.identity!.name,
): Task<KnownPlayer | Refusal> {
  const known = yield* wait(call(context.system, services.players, { type: "find", name }));
  return known ?? refuse("no_such_player", undefined, { name: name.slice(0, 40) });
}
