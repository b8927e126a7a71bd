/** How connections and operators, on any node, make tournaments and put questions to them. */
import { type BotLevel, type Game, isDuel } from "../../games/contract/game.ts";
import { resolveOptions } from "../../games/engine/options.ts";
import { guardOf } from "../../games/guard/guarded.ts";
import { isRefusal, type Refusal, refuse } from "../../protocol/errors.ts";
import { botName, cleanName, nameKey } from "../../protocol/names.ts";
import type { TournamentListing, TournamentOverview } from "../../protocol/tournaments.ts";
import { passesForBot } from "../connection/bot_look_alikes.ts";
import { refusalFor } from "../failures.ts";
import { LOBBY } from "../lobby/messages.ts";
import { findGame } from "../lobby/placement.ts";
import { roomAddress } from "../room/messages.ts";
import { type ActorSystem, call } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { MAX_ENTRANTS } from "./commands.ts";
import type { Answers, Question } from "./messages.ts";
import { listingOf } from "./presentation.ts";
import { type Entrant, tournamentOf, type TournamentSpec } from "./state.ts";

const ID_LENGTH = 8;
const MAX_BOARDS = 6;
const BOARD_TIMEOUT_MS = 1000;

export interface NewTournament
  extends Pick<TournamentSpec, "name" | "game" | "format" | "gamesPerPair" | "noShowMs"> {
  readonly players?: readonly string[];
  readonly bots?: readonly BotLevel[];
  readonly preset?: string;
  readonly options?: Readonly<Record<string, unknown>>;
  readonly rounds?: number;
}

export async function createTournament(
  services: Services,
  wanted: NewTournament,
  date: number,
): Promise<TournamentListing | Refusal> {
  const spec = specOf(services, wanted, date);
  if (isRefusal(spec)) return spec;
  const listing = listingOf(tournamentOf(spec));
  const named = await Promise.all(spec.named.map(async (entrant) => {
    const owner = entrant.bot ? null : await services.store.findIdentity(nameKey(entrant.name));
    return owner?.passwordHash ? { ...entrant, listed: owner.id } : entrant;
  }));
  return await services.store.addTournament({ ...spec, named }, listing)
    ? listing
    : refuse("tournament_exists", undefined, { tournament: spec.name });
}

function specOf(
  services: Services,
  wanted: NewTournament,
  createdAt: number,
): TournamentSpec | Refusal {
  const { format, gamesPerPair, noShowMs, rounds = null } = wanted;
  const named = cleanName(wanted.name);
  if (isRefusal(named)) return named;
  const game = findGame(services.catalog, wanted.game);
  if (isRefusal(game)) return game;
  if (game.seats.dropIn) return refuse("bad_request", "drop_in_game");
  const inPairs = format !== "heats";
  if (inPairs && (game.seats.min > 2 || game.seats.max < 2)) {
    return refuse("bad_request", "needs_heats");
  }
  if (rounds !== null && format !== "swiss" && format !== "heats") {
    return refuse("bad_request", "rounds_are_fixed");
  }
  if (!inPairs && gamesPerPair !== 1) return refuse("bad_request", "heats_have_rounds");
  const given = { ...wanted.options, ...inPairs && !isDuel(game) && { seats: 2 } };
  const resolved = resolveOptions(game, wanted.preset, given);
  if (isRefusal(resolved)) return resolved;
  const { options } = resolved;
  const id = services.randomText(ID_LENGTH);
  const entrants = entrantsOf(id, wanted);
  if (isRefusal(entrants)) return entrants;
  return {
    ...{ id, name: named.name, game: game.id, version: game.version, format, options },
    seats: {
      min: inPairs ? 2 : game.seats.min,
      max: options.seats ?? game.seats.max,
      most: game.seats.max,
    },
    ...mayDealSecrets(game) && { dealsApart: true },
    ...{ open: wanted.players === undefined, named: entrants },
    ...{ gamesPerPair, rounds, noShowMs, createdAt, rules: 2026 },
  };
}

/** No built-in game gives a seat a secret of its own. An added one may, unless it says otherwise. */
function mayDealSecrets(game: Game): boolean {
  const open = game.openInformation || game.viewIsState || game.hides === "nothing";
  return !!guardOf(game) && !open;
}

function entrantsOf(id: string, { players = [], bots = [] }: NewTournament): Entrant[] | Refusal {
  if (players.length + bots.length > MAX_ENTRANTS) {
    return refuse("bad_request", "many_entrants", { limit: MAX_ENTRANTS });
  }
  const byKey = new Map<string, Entrant>();
  for (const typed of players) {
    const cleaned = cleanName(typed);
    if (isRefusal(cleaned) || passesForBot(cleaned.name)) {
      return refuse("bad_request", "bad_entrant", { name: typed.slice(0, 40) });
    }
    if (byKey.has(nameKey(cleaned.name))) return refuse("bad_request", "entrant_twice", cleaned);
    byKey.set(nameKey(cleaned.name), { name: cleaned.name, id: null });
  }
  const seated = bots.map((bot, at) => ({ name: botName(at + 1), id: `${id}-${at}`, bot }));
  return [...byKey.values(), ...seated];
}

export async function askTournament<Asked extends Question>(
  system: ActorSystem,
  { store }: Services,
  name: string,
  question: Asked,
): Promise<Answers[Asked["type"]] | Refusal> {
  const id = await store.findTournament(nameKey(name));
  if (id === null) {
    return refuse("no_such_tournament", undefined, { tournament: name.slice(0, 40) });
  }
  const answer = await call(system, LOBBY, { type: "tournament", id, question }).catch(refusalFor);
  return answer as Answers[Asked["type"]] | Refusal;
}

/** Boards are as a spectator sees them. `sealed` also shows those that others are yet to be dealt. */
export async function overview(
  system: ActorSystem,
  services: Services,
  name: string,
  boards: "none" | "open" | "sealed",
): Promise<TournamentOverview | Refusal> {
  const shown = await askTournament(system, services, name, { type: "overview" });
  if (isRefusal(shown)) return shown;
  const rooms = boards === "none" ? [] : shown.pairings.flatMap(({ room }) => room ?? []);
  const inspect = { type: "inspect", as: boards === "sealed" ? "operator" : null } as const;
  const inspections = await Promise.all(
    rooms.slice(0, MAX_BOARDS).map((room) =>
      call(system, roomAddress(room), inspect, BOARD_TIMEOUT_MS).catch(refusalFor)
    ),
  );
  return { ...shown, boards: inspections.flatMap((seen) => isRefusal(seen) ? [] : [seen.state]) };
}
