/** Asking the lobby for a room. */
import { isDeepStrictEqual } from "node:util";
import type { Game } from "../../games/contract/game.ts";
import type { Catalog } from "../../games/engine/catalog.ts";
import { chosenClock } from "../../games/engine/chess_clock.ts";
import { keepsOwnTime, resolveOptions } from "../../games/engine/options.ts";
import { isRefusal, type Refusal, refuse } from "../../protocol/errors.ts";
import { cleanName } from "../../protocol/names.ts";
import type { Command } from "../../protocol/requests.ts";
import { refusalFor } from "../failures.ts";
import { parseWishes } from "../room/decide/seating.ts";
import type { Attendee } from "../room/messages.ts";
import type { Terms } from "../room/stored/state.ts";
import { type ActorSystem, call } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { DEFAULT_SKILL } from "./matchmaker.ts";
import { LOBBY, type Placement, type RoomPlan } from "./messages.ts";

/** A request for a room in which nothing is wrong. */
export interface CheckedPlan {
  readonly plan: Omit<RoomPlan, "creator">;
  readonly name: string | null;
  readonly seats: number;
  readonly seat: number | null;
  /** The queue of `play` that the room belongs in, if it is listed. */
  readonly queue: string | null;
}

export function findGame(catalog: Catalog, name: string): Game | Refusal {
  const known = catalog.games.map(({ id }) => id).join(", ");
  return catalog.find(name) ??
    refuse("no_such_game", undefined, { game: name.slice(0, 40), known });
}

/** Everything is checked before a room is opened or left, so that a mistake costs nothing. */
export function planRoom(
  { catalog, rooms: supervisor }: Services,
  request: Omit<Command<"create">, "type" | "id">,
): CheckedPlan | Refusal {
  const game = findGame(catalog, request.game);
  if (isRefusal(game)) return game;
  const terms = termsOf(game, request);
  if (isRefusal(terms)) return terms;
  const pace = terms.slow ? "slow" : "quick";
  const resolved = resolveOptions(game, request.preset, request.options, pace);
  if (isRefusal(resolved)) return resolved;
  const { options } = resolved;
  for (const [option, value] of Object.entries(game.clocked ?? {})) {
    // A time for each move needs only what is switched on, such as turns.
    const needed = terms.slow || options.bankMs || value === true && chosenClock(options).clock;
    if (needed && options[option] !== value) {
      return refuse("bad_request", "clock_needs_option", { option, value: String(value) });
    }
  }
  const seats = options.seats ?? game.seats.max;
  const wishes = parseWishes(game, request.wish, seats);
  if (isRefusal(wishes)) return wishes;
  const named = request.room === undefined ? { name: null } : cleanName(request.room);
  if (isRefusal(named)) return named;
  const plan = { game: game.id, version: game.version, options, supervisor, ...terms };
  // People are sent only to the arena that they would have got anyway. Its count-in is soon over.
  const { countInMs } = options;
  const forAnyone = terms.dropIn && !terms.for && !terms.screen &&
    isDeepStrictEqual(
      resolved,
      resolveOptions(game, request.preset, countInMs === undefined ? {} : { countInMs }),
    );
  const queue = forAnyone ? queueOf(game.id, request.preset) : null;
  return { plan, ...named, seats, seat: wishes.seat, queue };
}

function queueOf(game: string, preset = ""): string {
  return `${game}/${preset}`;
}

function termsOf(
  game: Game,
  { keep, slow, rated, screen, for: invited }: Omit<Command<"create">, "type" | "id">,
): Terms | Refusal {
  const { dropIn } = game.seats;
  if (slow && !game.turn) return refuse("bad_request", "slow_needs_turns");
  if (slow && keepsOwnTime(game)) return refuse("bad_request", "keeps_own_time");
  if (slow && screen) return refuse("bad_request", "screen_is_live");
  if (slow && dropIn) return refuse("bad_request", "drop_in_game");
  const names: string[] = [];
  for (const typed of invited ?? []) {
    const cleaned = cleanName(typed);
    if (isRefusal(cleaned)) return cleaned;
    names.push(cleaned.name);
  }
  return {
    ...keep && { keep },
    ...slow && { slow },
    ...screen && { screen },
    ...(rated === false || dropIn) && { unrated: true },
    ...dropIn && { dropIn },
    ...names.length > 0 && { for: names },
  };
}

/** Opens a room for a player, or with null for an operator. */
export function createRoom(
  system: ActorSystem,
  { plan, name, queue }: CheckedPlan,
  by: Attendee | null,
  hidden = false,
): Promise<Placement> {
  const own = { ...plan, creator: by?.member.id ?? null, network: by?.network };
  const room = { plan: own, name, private: hidden, queue: hidden ? null : queue };
  return call(system, LOBBY, { type: "create", ...room }).catch(refusalFor);
}

export async function findMatch(
  system: ActorSystem,
  services: Services,
  { member: { id, registered }, network }: Attendee,
  request: Command<"play">,
  avoid: readonly string[],
): Promise<Placement> {
  const checked = planRoom(services, request);
  if (isRefusal(checked)) return checked;
  const { plan, seats, seat } = checked;
  try {
    const ratings = registered ? await services.store.ratings(id) : [];
    const skill = ratings.find(({ game }) => game === plan.game)?.mu ?? DEFAULT_SKILL;
    const queue = queueOf(plan.game, request.preset);
    const search = { plan: { ...plan, creator: id, network }, queue, seats, seat, skill, avoid };
    const asleep = plan.dropIn ? await services.store.sleepersFor(queue, avoid.length + 1) : [];
    const spare = asleep.find((room) => !avoid.includes(room));
    return await call(system, LOBBY, { type: "play", ...search, spare });
  } catch (error) {
    return refusalFor(error);
  }
}
