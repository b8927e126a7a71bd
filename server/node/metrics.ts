import type { Meter } from "../../actors/services.ts";

/** The upper ends of a {@link Latencies}' buckets. One more holds all that is slower. */
export const BUCKETS_MS: readonly number[] = [
  0.1,
  0.25,
  0.5,
  1,
  2.5,
  5,
  10,
  25,
  50,
  100,
  250,
  1000,
];

/** A histogram of durations. */
export class Latencies {
  readonly counts: number[] = new Array(BUCKETS_MS.length + 1).fill(0);
  sumMs = 0;

  add(latencyMs: number): void {
    let bucket = 0;
    while (bucket < BUCKETS_MS.length && latencyMs > BUCKETS_MS[bucket]) bucket++;
    this.counts[bucket]++;
    this.sumMs += latencyMs;
  }
}

/** Estimates a quantile from a histogram's counts. One beyond the last bucket reads as its end. */
export function quantileMs(counts: readonly number[], quantile: number): number | null {
  let rank = quantile * counts.reduce((sum, count) => sum + count, 0);
  if (rank === 0) return null;
  for (const [bucket, upperMs] of BUCKETS_MS.entries()) {
    const lowerMs = BUCKETS_MS[bucket - 1] ?? 0;
    if (rank <= counts[bucket]) return lowerMs + (upperMs - lowerMs) * rank / counts[bucket];
    rank -= counts[bucket];
  }
  return BUCKETS_MS.at(-1)!;
}

/** What one node's actors report. It is on the path of every move, so it only adds up numbers. */
export class Metrics implements Meter {
  moves = 0;
  /** By code. */
  readonly refusals: Map<string, number> = new Map();
  /** By reason. */
  readonly droppedClients: Map<string, number> = new Map();
  readonly moveLatency: Latencies = new Latencies();
  readonly commitLatency: Latencies = new Latencies();
  /** The monitor adds to it, while an operator or a scraper is looking. */
  readonly loopLag: Latencies = new Latencies();

  moved(count: number, latencyMs: number): void {
    this.moves += count;
    this.moveLatency.add(latencyMs);
  }

  refused(code: string): void {
    this.refusals.set(code, (this.refusals.get(code) ?? 0) + 1);
  }

  committed(latencyMs: number): void {
    this.commitLatency.add(latencyMs);
  }

  droppedClient(reason: string): void {
    this.droppedClients.set(reason, (this.droppedClients.get(reason) ?? 0) + 1);
  }
}
