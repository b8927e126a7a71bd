/** Players meet others of like score, and never the same one twice. */
// @ts-types="./blossom.d.ts"
import blossom from "edmonds-blossom-fixed";
import { rank, type Ranked } from "../standings.ts";
import { type Draw, lastRound, type Pairing, type Tournament } from "../state.ts";
import { gamesOf } from "./games.ts";

/** No draws, if the players that are left cannot all be given a new opponent. */
export function pairSwiss(tournament: Tournament): Draw[] {
  const { spec, entrants, pairings } = tournament;
  const field = rank(tournament).filter(({ entrant }) => !entrants[entrant].withdrawn);
  if (field.length < 2) return [];
  const met = new Set(pairings.map(({ players }) => keyOf(players)));
  const byes = field.length % 2 === 0
    ? [null]
    : field.filter(({ entrant }) => !met.has(keyOf([entrant]))).reverse();
  const lead = seatLeads(entrants.length, pairings);
  for (const bye of byes) {
    const pairs = match(field.filter((player) => player !== bye), met);
    if (!pairs) continue;
    const seated = pairs.map((pair) => pair.toSorted((a, b) => lead[a] - lead[b]));
    return [...seated, ...bye ? [[bye.entrant]] : []]
      .flatMap((pair) => gamesOf(lastRound(tournament) + 1, pair, spec.gamesPerPair));
  }
  return [];
}

function keyOf(players: readonly number[]): string {
  return players.toSorted((a, b) => a - b).join();
}

/** How much more often each has begun than not. Between equals, whoever began last is ahead. */
function seatLeads(count: number, pairings: readonly Pairing[]): number[] {
  const [lead, last] = [Array<number>(count).fill(0), Array<number>(count).fill(0)];
  for (const { players } of pairings.filter(({ players }) => players.length === 2)) {
    players.forEach((player, seat) => lead[player] += last[player] = seat === 0 ? 1 : -1);
  }
  return lead.map((games, player) => games + last[player] / 4);
}

/** The perfect matching with the least gaps in points; within a score, top half against bottom. */
function match(field: readonly Ranked[], met: ReadonlySet<string>): number[][] | null {
  const groups = Map.groupBy(field, ({ points }) => points);
  const costs: [number, number, number][] = [];
  for (const [a, upper] of field.entries()) {
    for (let b = a + 1; b < field.length; b++) {
      if (met.has(keyOf([upper.entrant, field[b].entrant]))) continue;
      const gap = 2 * (upper.points - field[b].points);
      const idealDistance = gap === 0 ? groups.get(upper.points)!.length >> 1 : 1;
      costs.push([a, b, gap ** 2 * field.length ** 2 + Math.abs(b - a - idealDistance)]);
    }
  }
  const ceiling = costs.reduce((most, [, , cost]) => Math.max(most, cost), 0) + 1;
  const mates = blossom(costs.map(([a, b, cost]) => [a, b, ceiling - cost]), true);
  const pairs = field.flatMap(({ entrant }, a) =>
    mates[a] > a ? [[entrant, field[mates[a]].entrant]] : []
  );
  return pairs.length * 2 === field.length ? pairs : null;
}
