/** What players and operators ask of a tournament, as the entries that carry it out. Pure. */
import { type Refusal, refuse } from "../../protocol/errors.ts";
import { nameKey } from "../../protocol/names.ts";
import { isBracketSound } from "./formats/knockout.ts";
import { applyAll, type Entry, lastRound, type Tournament } from "./state.ts";

export const MAX_ENTRANTS = 256;
/** Of a round robin, which pairs all its games at once. */
const MAX_GAMES = 50_000;

export type Change =
  | { readonly type: "enroll" | "withdraw"; readonly name: string; readonly id: string }
  /** An operator withdraws a player. */
  | { readonly type: "remove"; readonly name: string }
  | { readonly type: "start" }
  | { readonly type: "correct"; readonly number: number; readonly points: readonly number[] };

export function entriesFor(tournament: Tournament, change: Change): Entry[] | Refusal {
  switch (change.type) {
    case "enroll":
      return enroll(tournament, change.name, change.id);
    case "withdraw":
      return withdraw(tournament, change.name, entrantOf(tournament, change.name, change.id));
    case "remove":
      return withdraw(tournament, change.name, indexOf(tournament, change.name));
    case "start":
      return start(tournament);
    case "correct":
      return correct(tournament, change.number, change.points);
  }
}

function indexOf({ entrants }: Tournament, name: string): number {
  const key = nameKey(name);
  return entrants.findIndex((entrant) => nameKey(entrant.name) === key);
}

/** A player's entry. One that was listed by name is theirs who first enrols under it, and then follows their id. */
function entrantOf(tournament: Tournament, name: string, id: string): number {
  const own = tournament.entrants.findIndex((entrant) => entrant.id === id);
  const named = indexOf(tournament, name);
  return own === -1 && tournament.entrants[named]?.id === null ? named : own;
}

function enroll(tournament: Tournament, name: string, id: string): Entry[] | Refusal {
  const { spec, status, entrants } = tournament;
  const values = { tournament: spec.name, name };
  const index = entrantOf(tournament, name, id);
  if (index !== -1) {
    const unchanged = entrants[index].id === id && !entrants[index].withdrawn;
    return unchanged || status === "over"
      ? []
      : [{ type: "enrolled", entrant: index, name: entrants[index].name, id }];
  }
  if (indexOf(tournament, name) !== -1) return refuse("not_entered", "entrant_namesake", values);
  if (!spec.open) return refuse("not_entered", undefined, values);
  if (status !== "waiting") return refuse("not_waiting", "tournament_begun", values);
  if (entrants.length >= MAX_ENTRANTS) {
    return refuse("limit_reached", "many_entrants", { limit: MAX_ENTRANTS });
  }
  return [{ type: "enrolled", entrant: entrants.length, name, id }];
}

function withdraw(tournament: Tournament, name: string, entrant: number): Entry[] | Refusal {
  const { spec, status, entrants } = tournament;
  if (entrant === -1) return refuse("not_entered", undefined, { tournament: spec.name, name });
  return status === "over" || entrants[entrant].withdrawn ? [] : [{ type: "withdrew", entrant }];
}

function start({ spec, status, entrants }: Tournament): Entry[] | Refusal {
  if (status !== "waiting") {
    return refuse("not_waiting", "tournament_begun", { tournament: spec.name });
  }
  const min = spec.format === "heats" ? spec.seats.min : 2;
  if (entrants.filter(({ withdrawn }) => !withdrawn).length < min) {
    return refuse("too_few_players", "few_entrants", { min });
  }
  const games = entrants.length * (entrants.length - 1) / 2 * spec.gamesPerPair;
  if (spec.format === "round_robin" && games > MAX_GAMES) {
    return refuse("limit_reached", "many_games", { limit: MAX_GAMES });
  }
  return [{ type: "started" }];
}

function correct(
  tournament: Tournament,
  number: number,
  points: readonly number[],
): Entry[] | Refusal {
  const pairing = tournament.pairings[number - 1];
  if (!pairing) return refuse("no_such_match", "no_such_pairing", { number });
  if (!pairing.outcome) return refuse("not_over", "pairing_not_over", { number });
  if (points.length !== pairing.players.length) {
    return refuse("bad_request", "points_per_player", { count: pairing.players.length });
  }
  const { outplaced: _byOldResult, undecided: _, ...kept } = pairing.outcome;
  const outcome = { ...kept, points, corrected: true } as const;
  const entries: Entry[] = [{ type: "settled", pairing: pairing.index, outcome }];
  const builtOn = tournament.spec.format === "knockout" && pairing.round < lastRound(tournament);
  return builtOn && !isBracketSound(applyAll(tournament, entries), pairing.round)
    ? refuse("not_waiting", "bracket_moved_on")
    : entries;
}
