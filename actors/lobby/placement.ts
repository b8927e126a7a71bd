/** Errands that find a player a room. */
import type { Catalog } from "../../games/engine/catalog.ts";
import { type Game, isRefusal, type Refusal, refuse } from "../../games/contract/game.ts";
import { resolveOptions } from "../../games/engine/options.ts";
import { cleanName } from "../../protocol/names.ts";
import type { Command } from "../../protocol/requests.ts";
import { LOBBY } from "../addresses.ts";
import { DEFAULT_SKILL } from "./matchmaker.ts";
import type { Placement, RoomPlan } from "./messages.ts";
import { parseWishes } from "../room/seating.ts";
import type { Address } from "../runtime/mod.ts";
import type { Identity } from "../store.ts";
import { ASK_TIMEOUT_MS, type Caller } from "../player/errand.ts";

type RoomRequest = Omit<Command<"create">, "type" | "id">;
type Requester = Pick<Caller, "system" | "services">;

export function findGame(catalog: Catalog, name: string): Game | Refusal {
  const known = catalog.games.map(({ id }) => id).join(", ");
  return catalog.find(name) ??
    refuse("no_such_game", undefined, { game: name.slice(0, 40), known });
}

/** Opens a room for a player, or with no creator for an operator. */
export async function createRoom(
  requester: Requester,
  creator: string | null,
  request: RoomRequest,
): Promise<Placement> {
  const checked = checkRequest(requester, request);
  if (isRefusal(checked)) return checked;
  const cleaned = request.room === undefined ? { name: null } : cleanName(request.room);
  if (isRefusal(cleaned)) return cleaned;
  const order = {
    plan: { ...checked.plan, creator },
    ...cleaned,
    private: request.private ?? false,
  };
  return await requester.system.ask(
    LOBBY,
    (replyTo: Address<Placement>) => ({ type: "create" as const, ...order, replyTo }),
    ASK_TIMEOUT_MS,
  );
}

export async function findMatch(
  requester: Requester,
  { id, registered }: Identity,
  request: Command<"play">,
  avoid: readonly string[],
): Promise<Placement> {
  const checked = checkRequest(requester, request);
  if (isRefusal(checked)) return checked;
  const { plan, seats, seat } = checked;
  const ratings = registered ? await requester.services.store.ratings(id) : [];
  const skill = ratings.find(({ game }) => game === plan.game)?.mu ?? DEFAULT_SKILL;
  const queue = `${plan.game}/${request.preset ?? ""}`;
  const search = { plan: { ...plan, creator: id }, queue, seats, seat, skill, avoid };
  return await requester.system.ask(
    LOBBY,
    (replyTo: Address<Placement>) => ({ type: "play" as const, ...search, replyTo }),
    ASK_TIMEOUT_MS,
  );
}

/** What is wrong with a request on its face, before anyone is asked. */
export function whyNotPlace(requester: Requester, request: RoomRequest): Refusal | null {
  const checked = checkRequest(requester, request);
  if (isRefusal(checked)) return checked;
  const cleaned = request.room === undefined ? {} : cleanName(request.room);
  return isRefusal(cleaned) ? cleaned : null;
}

/** Everything is checked before a room is opened, so that a mistake leaves none behind. */
function checkRequest(
  { services: { catalog, host } }: Requester,
  request: RoomRequest,
): { plan: Omit<RoomPlan, "creator">; seats: number; seat: number | null } | Refusal {
  const game = findGame(catalog, request.game);
  if (isRefusal(game)) return game;
  const resolved = resolveOptions(game, request.preset, request.options);
  if (isRefusal(resolved)) return resolved;
  const { options } = resolved;
  const seats = options.seats ?? game.seats.max;
  const wishes = parseWishes(game, request.wish, seats);
  if (isRefusal(wishes)) return wishes;
  return {
    plan: { game: game.id, version: game.version, options, host },
    seats,
    seat: wishes.seat,
  };
}
