import { Counter, Histogram, Registry } from "prom-client";
import type { Meter } from "../actors/services.ts";

const LATENCY_BUCKETS_SECONDS = [
  0.00025,
  0.0005,
  0.001,
  0.0025,
  0.005,
  0.01,
  0.025,
  0.05,
  0.1,
  0.25,
  1,
];

/** What the actors report, kept for Prometheus. */
export class Metrics implements Meter {
  readonly registry: Registry = new Registry();
  readonly moves: Counter = this.#counter("moves_total", "Actions committed");
  readonly refusals: Counter = this.#counter("refusals_total", "Refusals", "code");
  readonly drops: Counter = this.#counter("dropped_clients_total", "Clients dropped", "reason");
  readonly moveLatency: Histogram = this.#latency("move", "From accepting a move to announcing it");
  readonly commitLatency: Histogram = this.#latency("commit", "One commit of the store");

  moved(count: number, latencyMs: number): void {
    this.moves.inc(count);
    this.moveLatency.observe(latencyMs / 1000);
  }

  refused(code: string): void {
    this.refusals.inc({ code });
  }

  committed(latencyMs: number): void {
    this.commitLatency.observe(latencyMs / 1000);
  }

  droppedClient(reason: string): void {
    this.drops.inc({ reason });
  }

  #counter(name: string, help: string, ...labelNames: string[]): Counter {
    return new Counter({ name: `parlor_${name}`, help, labelNames, registers: [this.registry] });
  }

  #latency(of: string, help: string): Histogram {
    const name = `parlor_${of}_latency_seconds`;
    return new Histogram({
      name,
      help,
      buckets: LATENCY_BUCKETS_SECONDS,
      registers: [this.registry],
    });
  }
}
