import type { Schedule } from "../duels/rounds.ts";
import { progress } from "../kit/benchmark.ts";
import { closeLinks } from "../kit/link.ts";
import type { Table } from "../kit/report.ts";
import { largest, median, sum } from "../kit/statistics.ts";
import { type Collection, type Host, OpenLoop, type Round } from "./open_loop.ts";
import type { Workload } from "./workloads.ts";

export interface Standing {
  readonly name: string;
  readonly cpuPerActionUs: number;
  /** NaN without two traced collections. */
  readonly bytesPerAction: number;
  readonly p50Ms: number;
  readonly p99Ms: number;
  readonly worstMs: number;
  readonly serverPercent: number;
  readonly loadPercent: number;
}

function bytesPerAction(collections: readonly Collection[]): number {
  if (collections.length < 2) return NaN;
  const [first, last] = [collections[0], collections.at(-1)!];
  return (last.allocatedBytes - first.allocatedBytes) / (last.actions - first.actions);
}

function standing(name: string, rounds: readonly Round[]): Standing {
  const each = (key: Exclude<keyof Round, "collections">): number[] =>
    rounds.map((round) => round[key]);
  return {
    name,
    // CPU is counted in coarse ticks, so it is summed over the rounds.
    cpuPerActionUs: 1000 * sum(each("serverMs")) / sum(each("actions")),
    bytesPerAction: bytesPerAction(rounds.flatMap(({ collections }) => collections)),
    p50Ms: median(each("p50Ms")),
    p99Ms: median(each("p99Ms")),
    worstMs: largest(each("worstMs")),
    serverPercent: median(each("serverPercent")),
    loadPercent: median(each("loadPercent")),
  };
}

/**
 * Starts a server, plays its rounds and stops it. Servers cannot take turns, as they do in `moves`:
 * the timers and the collector of one that waits would show in the p99 of the one that plays.
 */
export async function measure(
  start: () => Promise<Host>,
  workload: Workload,
  { warmUpMs, roundMs, rounds }: Schedule,
): Promise<Standing> {
  await using host = await start();
  progress(`Playing on ${host.name}`);
  const loop = await OpenLoop.open(host, workload);
  await loop.run(warmUpMs);
  const played: Round[] = [];
  while (played.length < rounds) played.push(await loop.run(roundMs));
  closeLinks();
  return standing(host.name, played);
}

const COLUMNS: readonly [title: string, keyof Standing][] = [
  ["Server", "name"],
  ["CPU µs an action", "cpuPerActionUs"],
  ["p50 ms", "p50Ms"],
  ["p99 ms", "p99Ms"],
  ["Worst ms", "worstMs"],
  ["Server CPU %", "serverPercent"],
  ["Load CPU %", "loadPercent"],
];

export function standingsTable(standings: readonly Standing[]): Table {
  return {
    columns: COLUMNS.map(([title]) => title),
    rows: standings.map((standing) => COLUMNS.map(([, key]) => standing[key])),
  };
}
