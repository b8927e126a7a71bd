/** Closed loops that take turns, so that a slow spell of the machine falls on all alike. */
import { progress } from "../kit/benchmark.ts";
import { formatNumber, type Table } from "../kit/report.ts";
import { largest, median } from "../kit/statistics.ts";
import type { ClosedLoop, Round } from "./closed_loop.ts";

export interface Entrant {
  readonly name: string;
  readonly loop: ClosedLoop;
}

export interface Standing {
  readonly name: string;
  readonly rounds: readonly Round[];
}

export interface Schedule {
  readonly warmUpMs: number;
  readonly roundMs: number;
  readonly rounds: number;
}

export async function playRounds(
  entrants: readonly Entrant[],
  { warmUpMs, roundMs, rounds }: Schedule,
): Promise<Standing[]> {
  for (const { loop } of entrants) await loop.run(warmUpMs);
  const standings = entrants.map((entrant) => ({ ...entrant, rounds: [] as Round[] }));
  for (let round = 1; round <= rounds; round++) {
    for (const standing of round % 2 === 1 ? standings : standings.toReversed()) {
      standing.rounds.push(await standing.loop.run(roundMs));
    }
    const costs = standings.map(({ rounds }) => formatNumber(rounds.at(-1)!.cpuPerMoveUs));
    progress(`Round ${round} of ${rounds}: ${costs.join(", ")} µs a move`);
  }
  return standings;
}

export function medianOf({ rounds }: Standing, key: keyof Round): number {
  return median(rounds.map((round) => round[key]));
}

/** One's CPU per move over another's: the median of that ratio within each round. */
export function costRatio(one: Standing, another: Standing): number {
  return median(
    one.rounds.map((round, at) => round.cpuPerMoveUs / another.rounds[at].cpuPerMoveUs),
  );
}

export function standingsTable(standings: readonly Standing[]): Table {
  return {
    columns: [
      "Server",
      "CPU µs a move",
      "Moves a second",
      "p50 ms",
      "p99 ms",
      "Worst ms",
      "Mover's p50 ms",
      "Slowest room %",
      "Server CPU %",
      "Load CPU %",
    ],
    rows: standings.map((standing) => [
      standing.name,
      medianOf(standing, "cpuPerMoveUs"),
      medianOf(standing, "movesPerSecond"),
      medianOf(standing, "p50Ms"),
      medianOf(standing, "p99Ms"),
      largest(standing.rounds.map(({ worstMs }) => worstMs)),
      medianOf(standing, "ownP50Ms"),
      100 * medianOf(standing, "slowestShare"),
      medianOf(standing, "serverPercent"),
      medianOf(standing, "loadPercent"),
    ]),
  };
}
