import type { Clock } from "./clock.ts";
import { Queue } from "./queue.ts";

export interface Runnable {
  /** Handles up to `limit` messages, and says how many it did. */
  run(limit: number): number;
}

/** After this many messages an actor goes to the back of the line, so that none can starve others. */
const MESSAGES_PER_VISIT = 32;
/** After this much work the event loop gets a turn, so that actors cannot starve the sockets. */
const MESSAGES_PER_TURN = 8192;
const TURN_MS = 4;

/** Gives each actor that has mail its turn. With no mail, it schedules nothing. */
export class Scheduler {
  readonly #clock: Clock;
  readonly #ready = new Queue<Runnable>();
  #closers: (() => void)[] = [];
  #scheduled = false;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get idle(): boolean {
    return !this.#scheduled;
  }

  ready(runnable: Runnable): void {
    this.#ready.push(runnable);
    this.#schedule();
  }

  /** Runs `task` when this turn's messages are done: the moment to write what they produced. */
  afterTurn(task: () => void): void {
    this.#closers.push(task);
    this.#schedule();
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    this.#clock.nextTurn(this.#turn);
  }

  readonly #turn = (): void => {
    try {
      this.#visitActors();
      const closers = this.#closers;
      this.#closers = [];
      for (const task of closers) task();
    } finally {
      this.#scheduled = false;
      if (this.#ready.size > 0 || this.#closers.length > 0) this.#schedule();
    }
  };

  #visitActors(): void {
    const endsAt = this.#clock.now() + TURN_MS;
    let handled = 0;
    let nextLookAtClock = MESSAGES_PER_VISIT;
    while (this.#ready.size > 0 && handled < MESSAGES_PER_TURN) {
      handled += this.#ready.shift()!.run(MESSAGES_PER_VISIT);
      if (handled < nextLookAtClock) continue;
      if (this.#clock.now() >= endsAt) return;
      nextLookAtClock = handled + MESSAGES_PER_VISIT;
    }
  }
}
