import { type ActorSystem, Queue } from "../runtime/mod.ts";

/** No new bulky write begins after this long in one turn. */
const BULK_MS = 2;
/** A turn that confirms so many moves shows that they are queueing up. */
const BUSY_CONFIRMATIONS = 16;
/** A confirmation then waits this long at most, and only until so many turns have had no output. */
const LONGEST_WAIT_MS = 20;
const QUIET_TURNS = 3;

interface Writer {
  /** What it has to write is long. */
  readonly bulky: boolean;
  /** What it has to write tells only of the client's own move. */
  readonly confirmsOnly: boolean;
  flush(): void;
}

/**
 * Has each connection write once, when the turn's messages are done. Long output is spread over
 * turns, so that a large view for a crowd holds up nobody's short one.
 *
 * Writes are the largest cost of a move. So while the server is busy, a mover's confirmation gives
 * way to other work, and if the opponent answers meanwhile, one write carries both.
 */
export class Flusher {
  readonly #system: ActorSystem;
  #due: Writer[] = [];
  /** A connection waits in these for one write at a time, so the connections are their bound. */
  readonly #bulky = new Queue<Writer>();
  readonly #confirmations = new Queue<{ readonly writer: Writer; readonly until: number }>();
  #quietTurns = 0;
  #scheduled = false;

  constructor(system: ActorSystem) {
    this.#system = system;
  }

  add(writer: Writer): void {
    this.#due.push(writer);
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
    this.#quietTurns = due.length > 0 ? 0 : this.#quietTurns + 1;
    const until = isBusy(due) ? this.#system.clock.now() + LONGEST_WAIT_MS : null;
    for (const writer of due) {
      if (writer.bulky) this.#bulky.push(writer);
      else if (until !== null && writer.confirmsOnly) this.#confirmations.push({ writer, until });
      else writer.flush();
    }
    if (this.#confirmations.size > 0) this.#flushConfirmations();
    if (this.#bulky.size > 0) this.#flushBulky();
    if (this.#confirmations.size + this.#bulky.size > 0) this.#schedule();
  };

  #flushConfirmations(): void {
    const now = this.#quietTurns < QUIET_TURNS ? this.#system.clock.now() : Infinity;
    for (let next; (next = this.#confirmations.peek()); this.#confirmations.shift()) {
      if (!next.writer.confirmsOnly) continue;
      if (now < next.until) return;
      next.writer.flush();
    }
  }

  #flushBulky(): void {
    const { clock } = this.#system;
    const endsAt = clock.now() + BULK_MS;
    while (this.#bulky.size > 0 && clock.now() < endsAt) this.#bulky.shift()!.flush();
  }
}

function isBusy(due: readonly Writer[]): boolean {
  return due.reduce((sum, { confirmsOnly }) => sum + Number(confirmsOnly), 0) >= BUSY_CONFIRMATIONS;
}
