import type { Clock } from "./clock.ts";

/** While it is watched, it is read at least this often. */
const TICK_MS = 250;
/** A longer gap between two readings is a pause. */
const PAUSE_MS = 1000;

/**
 * A clock that stands still while the process does not run, as under SIGSTOP, in a frozen virtual
 * machine or on a sleeping laptop. Its timers wait as much longer. Reading it is what notices a
 * pause, so it does not matter whether a timer or a socket is served first afterwards.
 *
 * A pause can be told from idleness only by ticking, so it is noticed only while someone has asked
 * for that with `watchUntil`.
 */
export class RunningClock implements Clock {
  readonly #inner: Clock;
  readonly #listeners = new Set<(pausedMs: number) => void>();
  #pausedMs = 0;
  #watchedUntil = -Infinity;
  #cancelTick: (() => void) | null = null;
  /** The inner clock's last reading. */
  #readAt = 0;
  /** How far the calendar was ahead of `now` at the last tick. */
  #calendarLead = 0;

  constructor(inner: Clock) {
    this.#inner = inner;
  }

  now(): number {
    const reading = this.#inner.now();
    if (reading - this.#readAt > PAUSE_MS && this.#cancelTick) {
      this.#pausedMs += reading - this.#readAt;
    }
    this.#readAt = reading;
    return reading - this.#pausedMs;
  }

  date(): number {
    return this.#inner.date();
  }

  after(delayMs: number, task: () => void): () => void {
    const [dueAt, pausedBefore] = [this.now() + delayMs, this.#pausedMs];
    let cancel = this.#inner.after(delayMs, () => {
      const leftMs = dueAt - this.now();
      if (this.#pausedMs === pausedBefore || leftMs <= 0) task();
      else cancel = this.after(leftMs, task);
    });
    return () => cancel();
  }

  nextTurn(task: () => void): void {
    this.#inner.nextTurn(task);
  }

  /** Notices pauses until `now` shows this. */
  watchUntil(ms: number): void {
    if (ms <= this.#watchedUntil) return;
    this.#watchedUntil = ms;
    if (this.#cancelTick) return;
    this.#calendarLead = this.date() - this.now();
    this.#cancelTick = this.#inner.after(TICK_MS, this.#tick);
  }

  /**
   * Tells of each pause, by the calendar, within a tick of its end. That takes in a sleep, through
   * which the inner clock may have stood still by itself. Returns the way to hear no more.
   */
  onPause(listener: (pausedMs: number) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Watches no more. */
  close(): void {
    this.#cancelTick?.();
    this.#cancelTick = null;
    this.#watchedUntil = Infinity;
  }

  readonly #tick = (): void => {
    const now = this.now();
    const pausedMs = this.date() - now - this.#calendarLead;
    this.#calendarLead += pausedMs;
    this.#cancelTick = now < this.#watchedUntil ? this.#inner.after(TICK_MS, this.#tick) : null;
    if (pausedMs > PAUSE_MS) this.#listeners.forEach((listener) => listener(pausedMs));
  };
}
