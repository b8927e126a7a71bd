/** Each bucket is this much wider than the last, which is also a percentile's precision. */
const GROWTH = 1.01;
const SHORTEST_MS = 0.01;
const BUCKETS = 1700;

/** Durations of up to some minutes, in a fixed amount of memory. */
export class Latencies {
  count = 0;
  worstMs = 0;
  readonly #buckets = new Uint32Array(BUCKETS);

  add(ms: number): void {
    const bucket = Math.ceil(Math.log(Math.max(1, ms / SHORTEST_MS)) / Math.log(GROWTH));
    this.#buckets[Math.min(bucket, BUCKETS - 1)]++;
    this.count++;
    this.worstMs = Math.max(this.worstMs, ms);
  }

  /** The time that `percent` of all took at most. Null if there are none. */
  percentile(percent: number): number | null {
    if (this.count === 0) return null;
    let toPass = Math.ceil(this.count * percent / 100);
    const bucket = this.#buckets.findIndex((count) => (toPass -= count) <= 0);
    return Math.min(this.worstMs, SHORTEST_MS * GROWTH ** bucket);
  }
}
