import { nextDue, turnDeadline } from "../../games/engine/match.ts";
import type { Table } from "./table.ts";

const LONGEST_WARNING_MS = 30_000;

/**
 * Turns the passing of time into inputs. What is due is read from the match when the one timer
 * fires, so a timer that a move has overtaken finds nothing to do, and most moves set none.
 */
export class Timekeeper {
  readonly #table: Table;
  /** In milliseconds of play. */
  #wakeAt = Infinity;
  #warnedDeadline = -1;

  constructor(table: Table) {
    this.#table = table;
  }

  /** Plays the game's timers that are overdue. A turn's end yields to a move that got here first. */
  catchUp(now: number, endTurns: boolean): void {
    const table = this.#table;
    // A game that keeps setting timers for this instant goes on at the next wake.
    for (let budget = 100; budget > 0 && table.room.match && table.clock.running; budget--) {
      const due = nextDue(table.room.match);
      if (!due || due.at > now || due.type === "turnTimeout" && !endTurns) return;
      table.record({ ...due, at: Math.max(due.at, table.room.match.now) });
    }
  }

  wake(): void {
    const { clock, audience } = this.#table;
    const { now } = clock;
    this.#wakeAt = Infinity;
    this.catchUp(now, true);
    const { match } = this.#table.room;
    if (!match || match.turn === null || this.#warningAt() > now) return;
    this.#warnedDeadline = turnDeadline(match);
    const seconds = Math.ceil((this.#warnedDeadline - now) / 1000);
    audience.notify("turn_warning", { seconds }, match.turn);
  }

  /** Makes sure of a wake-up in time for whatever is due next. */
  arm(): void {
    const { room: { match }, clock, context } = this.#table;
    const dueAt = Math.min(nextDue(match!)?.at ?? Infinity, this.#warningAt());
    if (dueAt >= this.#wakeAt) return;
    this.#wakeAt = dueAt;
    context.setTimer("wake", Math.max(0, dueAt - clock.now), { type: "wake" });
  }

  disarm(): void {
    this.#wakeAt = Infinity;
    this.#warnedDeadline = -1;
    this.#table.context.cancelTimer("wake");
  }

  #warningAt(): number {
    const match = this.#table.room.match!;
    const deadline = turnDeadline(match);
    if (deadline === this.#warnedDeadline) return Infinity;
    return deadline - Math.min(LONGEST_WARNING_MS, Math.floor(match.turnMs / 3));
  }
}
