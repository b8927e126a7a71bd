/** Each round splits everyone into as few matches as will seat them. */
import { rank } from "../standings.ts";
import { type Draw, lastRound, type Tournament, type TournamentSpec } from "../state.ts";

/** Deals the standings out to and fro, so that heats are alike in size and strength. */
export function pairHeats(tournament: Tournament): Draw[] {
  const { spec: { seats }, entrants, pairings } = tournament;
  const ranked = rank(tournament).filter(({ entrant }) => !entrants[entrant].withdrawn);
  if (ranked.length < seats.min) return [];
  const round = lastRound(tournament) + 1;
  const missed = pairings.flatMap((pairing) => pairing.round === round - 1 ? pairing.missing : []);
  const { present = [], absent = [] } = Object.groupBy(
    ranked,
    ({ entrant }) =>
      entrants[entrant].id === null || missed.includes(entrant) ? "absent" : "present",
  );
  const count = countHeats(seats, ranked.length, present.length);
  // The absent come last, which spreads those who are there evenly.
  const everyone = [...present, ...absent];
  const spare = Math.max(0, everyone.length - count * (seats.most ?? seats.max));
  const byes = everyone.toReversed().sort((a, b) => a.byes - b.byes).slice(0, spare);
  const heats = Array.from({ length: count }, (): number[] => []);
  for (const [place, { entrant }] of everyone.filter((one) => !byes.includes(one)).entries()) {
    const forth = Math.floor(place / count) % 2 === 0;
    heats[forth ? place % count : count - 1 - place % count].push(entrant);
  }
  return [...heats, ...byes.map(({ entrant }) => [entrant])].map((heat) => {
    const first = (round - 1) % heat.length;
    return { round, players: [...heat.slice(first), ...heat.slice(0, first)] };
  });
}

/** Fewer and larger heats are better than one that has too few players to begin. */
function countHeats(
  { min, max, most = max }: TournamentSpec["seats"],
  listed: number,
  present: number,
): number {
  const playable = Math.max(Math.floor(present / min), Math.ceil(listed / most));
  return Math.min(Math.ceil(listed / max), playable, Math.floor(listed / min));
}
