/** The requests that only read. */
import { isRefusal, type Refusal, refuse } from "../../../protocol/errors.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { nameKey } from "../../../protocol/names.ts";
import type { Command, Reply } from "../../../protocol/requests.ts";
import { mapPage } from "../../lobby/directory.ts";
import { gameInfo, roomListing } from "../../lobby/listings.ts";
import { LOBBY } from "../../lobby/messages.ts";
import { findGame } from "../../lobby/placement.ts";
import { matchListing } from "../../replay/replays.ts";
import { call, type Task, wait } from "../../runtime/mod.ts";
import type { KnownPlayer } from "../../store.ts";
import type { Caller, Handled } from "../caller.ts";

const limit = LIMITS.pageSize;

export function games({ services, wire }: Caller): Reply<"games"> {
  return { items: services.catalog.games.map((game) => gameInfo(game, wire.language)), next: null };
}

export function* rooms({ context }: Caller, { cursor }: Command<"rooms">): Handled<"rooms"> {
  const query = { limit, cursor, all: false };
  return mapPage(yield* wait(call(context.system, LOBBY, { type: "rooms", query })), roomListing);
}

export function* who({ context }: Caller, { cursor }: Command<"who">): Handled<"who"> {
  const query = { limit, cursor, all: false };
  const found = yield* wait(call(context.system, LOBBY, { type: "players", query }));
  return mapPage(found, ({ name, registered, room }) => ({ name, registered, room }));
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
  const matches = yield* wait(caller.services.store.matches({ limit, cursor, player: player.id }));
  return mapPage(matches, (match) => matchListing(match, "players"));
}

export function replay({ services, wire }: Caller, command: Command<"replay">): Handled<"replay"> {
  const { match, step = 0, text } = command;
  return wait(services.replays.frame(match, step, "players", text ? wire.language : undefined));
}

function* playerNamed(
  { services, player }: Caller,
  name = player.identity!.name,
): Task<KnownPlayer | Refusal> {
  const known = yield* wait(services.store.findIdentity(nameKey(name)));
  return known ?? refuse("no_such_player", undefined, { name: name.slice(0, 40) });
}
