import { type Clock, Queue } from "../../../actors/runtime/mod.ts";

/** The most input that is handled at a time. What is longer waits in the backlog. */
export const SLICE_BYTES = 1024;
const TASKS_PER_TURN = 2;

/** Input that came in bulk waits here, and is handled a few slices a turn, whoever sent it. */
export class Backlog {
  readonly #clock: Pick<Clock, "nextTurn">;
  /** A socket is paused while it waits, so the sockets are its bound. */
  readonly #tasks = new Queue<() => void>();
  #scheduled = false;

  constructor(clock: Pick<Clock, "nextTurn">) {
    this.#clock = clock;
  }

  add(task: () => void): void {
    this.#tasks.push(task);
    this.#schedule();
  }

  #schedule(): void {
    if (this.#scheduled || this.#tasks.size === 0) return;
    this.#scheduled = true;
    this.#clock.nextTurn(() => {
      for (let count = Math.min(TASKS_PER_TURN, this.#tasks.size); count > 0; count--) {
        this.#tasks.shift()!();
      }
      this.#scheduled = false;
      this.#schedule();
    });
  }
}
