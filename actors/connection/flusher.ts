import { type ActorSystem, Queue } from "../runtime/mod.ts";

/** No new bulky write begins after this long in one turn. */
const BULK_MS = 2;

interface Writer {
  /** What it has to write is long. */
  readonly bulky: boolean;
  flush(): void;
}

/**
 * Has each connection write once, when the turn's messages are done. Long output is spread over
 * turns, so that a large view for a crowd holds up nobody's short one.
 */
export class Flusher {
  readonly #system: ActorSystem;
  #due: Writer[] = [];
  /** A connection is in here once, so the connections are its bound. */
  readonly #bulky = new Queue<Writer>();
  #scheduled = false;

  constructor(system: ActorSystem) {
    this.#system = system;
  }

  add(connection: Writer): void {
    this.#due.push(connection);
    this.#schedule();
  }

  #schedule(): void {
    if (!this.#scheduled) this.#system.afterTurn(this.#flush);
    this.#scheduled = true;
  }

  readonly #flush = (): void => {
    const due = this.#due;
    this.#due = [];
    this.#scheduled = false;
    for (const connection of due) {
      if (connection.bulky) this.#bulky.push(connection);
      else connection.flush();
    }
    if (this.#bulky.size === 0) return;
    const { clock } = this.#system;
    const endsAt = clock.now() + BULK_MS;
    while (this.#bulky.size > 0 && clock.now() < endsAt) this.#bulky.shift()!.flush();
    if (this.#bulky.size > 0) this.#schedule();
  };
}
