/** A tournament, as others are shown it. Pure. No seed gets past here, and ids only in the marks. */
import type {
  TournamentListing,
  TournamentPairing,
  TournamentStanding,
} from "../../protocol/tournaments.ts";
import { roundsOf } from "./formats/mod.ts";
import { rank, TIE_BREAKS } from "./standings.ts";
import type { Hall } from "./hall.ts";
import type { Answers } from "./messages.ts";
import { lastRound, type Pairing, type Tournament } from "./state.ts";

/** An overview has every pairing up to so many, and beyond that only some that are being played. */
const MAX_PAIRINGS = 600;
const MAX_RUNNING = 50;

export function overviewOf(tournament: Tournament, hall: Hall): Answers["overview"] {
  const { pairings } = tournament;
  const running = pairings.filter(({ room, outcome }) => room !== null || outcome?.undecided);
  const shown = pairings.length <= MAX_PAIRINGS ? pairings : running.slice(0, MAX_RUNNING);
  return {
    tournament: listingOf(tournament),
    items: standingsOf(tournament),
    pairings: shown.map((pairing) => pairingOf(tournament, pairing, hall)),
  };
}

export function marksOf(tournament: Tournament): Answers["marks"] {
  const owners = rank(tournament).map(({ entrant }) => {
    const { id, listed = null } = tournament.entrants[entrant];
    // Until the end, whoever has a listed name can still enrol under it.
    return id ?? (tournament.status === "over" ? listed : null);
  });
  return { tournament: listingOf(tournament), items: standingsOf(tournament), owners };
}

export function listingOf(tournament: Tournament): TournamentListing {
  const { spec, status, entrants, pairings } = tournament;
  const { name, game, format, open, gamesPerPair, noShowMs, createdAt } = spec;
  return {
    ...{ name, game, format, status, open },
    players: entrants.map(({ name }) => name),
    round: pairings.find(({ outcome }) => !outcome)?.round ?? lastRound(tournament),
    rounds: status === "over" ? lastRound(tournament) : roundsOf(tournament),
    played: pairings.reduce((count, { outcome }) => outcome ? count + 1 : count, 0),
    paired: pairings.length,
    ...{ gamesPerPair, noShowMs, tieBreaks: TIE_BREAKS[format], createdAt },
  };
}

export function standingsOf(tournament: Tournament): TournamentStanding[] {
  return rank(tournament).map((ranked) => {
    const { place, points, wins: won, drawn, lost, forfeited, byes } = ranked;
    const { name, id, bot, withdrawn = false } = tournament.entrants[ranked.entrant];
    const tieBreaks = TIE_BREAKS[tournament.spec.format].map((name) => ranked[name]);
    return {
      ...{ place, name, points, won, drawn, lost, forfeited, byes, tieBreaks },
      ...{ enrolled: id !== null && !withdrawn, withdrawn },
      ...bot && { bot },
    };
  });
}

export function pairingOf(
  { entrants }: Tournament,
  pairing: Pairing,
  hall: Hall,
): TournamentPairing {
  const { index, round, players, missing, room, outcome } = pairing;
  const begun = room !== null && (hall.room(room)?.status ?? "waiting") !== "waiting";
  const nameOf = (player: number): string => entrants[player].name;
  return {
    number: index + 1,
    round,
    status: outcome ? "over" : begun ? "playing" : "waiting",
    players: players.map(nameOf),
    ...outcome && { points: outcome.points, reason: outcome.reason },
    ...missing.length > 0 && { forfeited: missing.map(nameOf) },
    ...outcome?.match !== undefined && { match: outcome.match },
    ...room !== null && { room },
    ...outcome?.corrected && { corrected: true },
    ...outcome?.undecided && { undecided: true },
  };
}
