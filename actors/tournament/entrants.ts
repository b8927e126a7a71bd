/** A tournament, as each of its entrants is told it. Pure. */
import type { TournamentEntry } from "../../protocol/tournaments.ts";
import { knockedOut } from "./formats/knockout.ts";
import { roundsOf } from "./formats/mod.ts";
import { rank } from "./standings.ts";
import { expected, lastRound, type Pairing, type Tournament } from "./state.ts";

/** So many of those who share the first place are named. */
const MAX_WINNERS = 8;

/** By the id of each player who has enrolled. */
export function entriesOf(tournament: Tournament): Map<string, TournamentEntry> {
  const { spec, status, entrants, pairings, lastPlayed } = tournament;
  const [next, byes]: (Pairing | undefined)[][] = [[], []];
  const round = lastRound(tournament);
  for (const pairing of pairings) {
    if (pairing.outcome?.reason === "bye" && pairing.round === round) {
      byes[pairing.players[0]] = pairing;
    }
    if (pairing.outcome || pairing.players.length < spec.seats.min) continue;
    for (const player of expected(pairing)) {
      if (pairing.room || !next[player]) next[player] = pairing;
    }
  }
  const ranked = status === "over" ? rank(tournament) : [];
  const winners = ranked.filter(({ place }) => place === 1).slice(0, MAX_WINNERS)
    .map(({ entrant }) => entrants[entrant].name);
  const rounds = status === "playing" ? roundsOf(tournament) : round;
  const out = new Set(spec.format === "knockout" ? knockedOut(tournament) : []);
  const entries = new Map<string, TournamentEntry>();
  entrants.forEach(({ id, bot, withdrawn }, own) => {
    if (!id || bot) return;
    const meeting = (pairing: Pairing) => ({
      round: pairing.round,
      opponents: opponentsOf(pairing, own).map((other) => entrants[other].name),
    });
    const [due, last]: (Pairing | undefined)[] = [next[own], pairings[lastPlayed[own]]];
    const final = ranked.find(({ entrant }) => entrant === own);
    entries.set(id, {
      tournament: spec.name,
      game: spec.game,
      status,
      rounds,
      noShowMs: spec.noShowMs,
      ...withdrawn && { withdrawn },
      ...out.has(own) && !final && { out: true },
      ...byes[own] && !final && { bye: round },
      ...due && { next: { ...meeting(due), ...due.room && { room: due.room } } },
      ...last && {
        last: {
          ...meeting(last),
          points: last.outcome!.points[last.players.indexOf(own)],
          reason: last.outcome!.corrected
            ? "corrected"
            : last.missing.includes(own)
            ? "forfeit"
            : last.outcome!.reason,
          ...last.outcome!.undecided && { undecided: true },
        },
      },
      ...final &&
        { final: { place: final.place, of: ranked.length, points: final.points, winners } },
    });
  });
  return entries;
}

/** Nobody has won or lost against a team-mate, or against others who also came to a heat in vain. */
function opponentsOf({ players, outcome }: Pairing, own: number): number[] {
  const others = players.filter((other) => other !== own);
  const pointsOf = (player: number): number | undefined => outcome?.points[players.indexOf(player)];
  const parted = others.filter((other) => pointsOf(other) !== pointsOf(own));
  return parted.length > 0 ? parted : others;
}
