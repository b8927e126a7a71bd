import type { ActorSystem } from "../runtime/mod.ts";

/** Has each connection write once, when the turn's messages are done. */
export class Flusher {
  readonly #system: ActorSystem;
  #due: { flush(): void }[] = [];

  constructor(system: ActorSystem) {
    this.#system = system;
  }

  add(connection: { flush(): void }): void {
    if (this.#due.push(connection) === 1) this.#system.afterTurn(() => this.#flushAll());
  }

  #flushAll(): void {
    const due = this.#due;
    this.#due = [];
    for (const connection of due) connection.flush();
  }
}
