import { Agenda } from "./agenda.ts";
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
 *
 * All its timers share one of the inner clock's, since each of Deno's own takes a kilobyte.
 */
export class RunningClock implements Clock {
  readonly #listeners = new Set<(pausedMs: number) => void>();
  readonly #agenda = new Agenda();
  /** The inner timer. It may be set for a task that has been cancelled since. */
  #alarm: { readonly dueAt: number; readonly cancel: () => void } | null = null;
  #pausedMs = 0;
  #watchedUntil = -Infinity;
  #cancelTick: (() => void) | null = null;
  /** The inner clock's last reading. */
  #readAt = 0;
  /** How far the calendar was ahead of `now` at the last tick. */
  #calendarLead = 0;

  constructor(private readonly inner: Clock) {}

  now(): number {
    const reading = this.inner.now();
    if (reading - this.#readAt > PAUSE_MS && this.#cancelTick) {
      this.#pausedMs += reading - this.#readAt;
    }
    this.#readAt = reading;
    return reading - this.#pausedMs;
  }

  /** How many are set. */
  get timers(): number {
    return this.#agenda.size;
  }

  date(): number {
    return this.inner.date();
  }

  after(delayMs: number, task: () => void): () => void {
    const appointment = this.#agenda.add(this.now() + Math.max(0, delayMs), task);
    this.#setAlarm();
    return () => {
      this.#agenda.remove(appointment);
      if (this.#agenda.size === 0) this.#setAlarm();
    };
  }

  nextTurn(task: () => void): void {
    this.inner.nextTurn(task);
  }

  /** Notices pauses until `now` shows this. */
  watchUntil(ms: number): void {
    if (ms <= this.#watchedUntil) return;
    this.#watchedUntil = ms;
    if (this.#cancelTick) return;
    this.#calendarLead = this.date() - this.now();
    this.#cancelTick = this.inner.after(TICK_MS, this.#tick);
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

  #setAlarm(): void {
    const dueAt = this.#agenda.first?.dueAt;
    if (dueAt !== undefined && this.#alarm && this.#alarm.dueAt <= dueAt) return;
    this.#alarm?.cancel();
    this.#alarm = null;
    if (dueAt === undefined) return;
    const delayMs = Math.max(0, dueAt - this.now());
    const pausedMs = this.#pausedMs;
    this.#alarm = { dueAt, cancel: this.inner.after(delayMs, () => this.#ring(dueAt, pausedMs)) };
  }

  #ring(dueAt: number, pausedBefore: number): void {
    const agenda = this.#agenda;
    const now = this.now();
    // An inner timer may fire a little early, and that is no reason to wait again. A pause is.
    const until = this.#pausedMs === pausedBefore ? Math.max(now, dueAt) : now;
    const { serial } = agenda;
    for (let next; (next = agenda.first) && next.dueAt <= until && next.serial <= serial;) {
      agenda.remove(next);
      next.task();
    }
    if (this.#alarm?.dueAt === dueAt) this.#alarm = null;
    this.#setAlarm();
  }

  readonly #tick = (): void => {
    const now = this.now();
    const pausedMs = this.date() - now - this.#calendarLead;
    this.#calendarLead += pausedMs;
    this.#cancelTick = now < this.#watchedUntil ? this.inner.after(TICK_MS, this.#tick) : null;
    if (pausedMs > PAUSE_MS) this.#listeners.forEach((listener) => listener(pausedMs));
  };
}
