/** Each round splits everyone into as few matches as will seat them. */
import { rank } from "../standings.ts";
import { type Draw, lastRound, type Tournament } from "../state.ts";

/** Deals the standings out to and fro, so that heats are alike in size and strength. */
export function pairHeats(tournament: Tournament): Draw[] {
  const { spec, entrants } = tournament;
  const field = rank(tournament).map(({ entrant }) => entrant)
    .filter((entrant) => !entrants[entrant].withdrawn);
  if (field.length < spec.seats.min) return [];
  const count = Math.ceil(field.length / spec.seats.max);
  const heats = Array.from({ length: count }, (): number[] => []);
  for (const [place, entrant] of field.entries()) {
    const forth = Math.floor(place / count) % 2 === 0;
    heats[forth ? place % count : count - 1 - place % count].push(entrant);
  }
  const round = lastRound(tournament) + 1;
  return heats.map((heat) => {
    const first = (round - 1) % heat.length;
    return { round, players: [...heat.slice(first), ...heat.slice(0, first)] };
  });
}
