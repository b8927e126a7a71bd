import type { Clock } from "../runtime/mod.ts";

/** Milliseconds of play. It stands still while a match is paused, over, or cannot be saved. */
export class MatchClock {
  readonly #clock: Clock;
  #playedMs = 0;
  #runningSince: number | null = null;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get now(): number {
    if (this.#runningSince === null) return this.#playedMs;
    return this.#playedMs + Math.floor(this.#clock.now() - this.#runningSince);
  }

  get running(): boolean {
    return this.#runningSince !== null;
  }

  /** Sets it, and leaves it standing. */
  stopAt(playedMs: number): void {
    this.#playedMs = playedMs;
    this.#runningSince = null;
  }

  run(): void {
    this.#runningSince ??= this.#clock.now();
  }
}
