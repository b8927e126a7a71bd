import type { Clock } from "../../../actors/runtime/mod.ts";

/** A connection that can be asked whether it is alive. */
export interface Pulse {
  /** The connection sets it to 0 whenever it hears anything. */
  quietBeats: number;
  ping(): void;
  destroy(): void;
}

/** Beats that fall due close together share one wake-up. */
const GRAIN_MS = 1000;
/** A crowd that connected at once is served in parts, so that no match waits for all of it. */
const MAX_BEATS_PER_TURN = 200;

/** Pings a connection that was silent for a whole interval, and ends it after another. One timer. */
export class Heartbeat {
  /** When each is due. All wait equally long, so the map's own order is the order in time. */
  readonly #dueAt = new Map<Pulse, number>();
  #cancelTimer: (() => void) | null = null;

  constructor(private readonly clock: Clock, private readonly intervalMs: number) {}

  add(pulse: Pulse): void {
    this.#dueAt.set(pulse, Math.floor(this.clock.now()) + this.intervalMs);
    if (!this.#cancelTimer) this.#wakeAfter(this.intervalMs);
  }

  remove(pulse: Pulse): void {
    this.#dueAt.delete(pulse);
    if (this.#dueAt.size > 0) return;
    this.#cancelTimer?.();
    this.#cancelTimer = null;
  }

  #wakeAfter(delayMs: number): void {
    this.#cancelTimer = this.clock.after(delayMs, () => this.#beat());
  }

  #beat(): void {
    const now = this.clock.now();
    let beats = 0;
    for (const [pulse, dueAt] of this.#dueAt) {
      if (dueAt > now) return this.#wakeAfter(Math.max(GRAIN_MS, dueAt - now));
      if (++beats > MAX_BEATS_PER_TURN) return this.#wakeAfter(0);
      this.#dueAt.delete(pulse);
      if (++pulse.quietBeats > 2) {
        pulse.destroy();
      } else {
        this.#dueAt.set(pulse, Math.floor(now) + this.intervalMs);
        if (pulse.quietBeats === 2) pulse.ping();
      }
    }
    this.#cancelTimer = null;
  }
}
