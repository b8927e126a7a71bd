/** Each round splits everyone into as few matches as will seat them. */
import { rank, type Ranked } from "../standings.ts";
import { contestOf, type Draw, lastRound, type ToPair, type TournamentSpec } from "../state.ts";

type Seats = TournamentSpec["seats"];

/** The absent are seated last, so that nobody who is there is left in a heat with only them. */
export function pairHeats(tournament: ToPair): Draw[] {
  const { spec: { seats }, entrants, absent = [], away = [] } = tournament;
  const field = rank(tournament).filter(({ entrant }) => !entrants[entrant].withdrawn);
  if (field.length < seats.min) return [];
  const there = field.filter(({ entrant }) => !absent.includes(entrant));
  const first = there.length >= contestOf(seats) ? there : field;
  const heats = splitSafely(first, seats, away);
  const rest: Ranked[] = [];
  for (const one of field.filter((one) => !first.includes(one))) {
    const open = heats.filter(({ length }) => length >= seats.min && length < seats.max);
    const [smallest] = open.sort((a, b) => a.length - b.length);
    if (smallest) smallest.push(one.entrant);
    else rest.push(one);
  }
  const round = lastRound(tournament) + 1;
  return [...heats, ...split(rest, seats)].map((heat, at) => {
    const begins = (round - 1) % heat.length;
    const players = [...heat.slice(begins), ...heat.slice(0, begins)];
    return { round, players, ...at >= heats.length && { late: true } };
  });
}

/** Where it can, it draws no heat that its players would win by forfeit if those who are `away` stay so. */
function splitSafely(field: readonly Ranked[], seats: Seats, away: readonly number[]): number[][] {
  const usual = split(field, seats);
  const isThere = (entrant: number): boolean => !away.includes(entrant);
  const contest = contestOf(seats);
  if (usual.every((heat) => heat.filter(isThere).length >= contest)) return usual;
  const there = field.filter(({ entrant }) => isThere(entrant));
  const count = Math.floor(there.length / contest);
  if (count * (seats.most ?? seats.max) < field.length) return usual;
  return split([...there, ...field.filter((one) => !there.includes(one))], seats, count);
}

/**
 * Deals the standings out to and fro, so that heats are alike in size and strength. Fewer and larger
 * heats are better than one that is no contest. Whoever has no seat even then is alone, with a bye.
 */
function split(field: readonly Ranked[], seats: Seats, atMost = Infinity): number[][] {
  const { max, most = max } = seats;
  const count = Math.min(
    Math.ceil(field.length / max),
    Math.floor(field.length / contestOf(seats)),
    atMost,
  );
  const spare = Math.max(0, field.length - count * most);
  const byes = field.toReversed().sort((a, b) => a.byes - b.byes).slice(0, spare);
  const heats = Array.from({ length: count }, (): number[] => []);
  for (const [place, { entrant }] of field.filter((one) => !byes.includes(one)).entries()) {
    const forth = Math.floor(place / count) % 2 === 0;
    heats[forth ? place % count : count - 1 - place % count].push(entrant);
  }
  return [...heats, ...byes.map(({ entrant }) => [entrant])];
}
