import type { Effect, Refusal, Step } from "../contract/game.ts";
import { type Cell, charAt, type Direction, toward, withChar } from "../kit/grid.ts";
import { forgetStep, type Paced, paceStep } from "../kit/pacing.ts";
import { patch, roomAt } from "./patch.ts";
import type { Event, WhyExited, WhyUnqueued } from "./schema.ts";
import { insideOf, placeOf, type Seat, type State, treasureRoomOf, type Visit } from "./state.ts";

/**
 * A step in the making. One input can set off a chain (a stride takes the last treasure, which ends
 * the visit, which sends the line away), and each link adds its events and effects here. The state
 * that it starts from is never changed.
 */
export class Draft {
  readonly #events: Event[] = [];
  readonly #secrets: { seat: number; event: Event }[] = [];
  readonly #effects: Effect[] = [];

  constructor(private state: State, private readonly now: number) {}

  done(answer?: Refusal): Step<State, Event> {
    return {
      state: this.state,
      events: this.#events,
      secrets: this.#secrets,
      effects: this.#effects,
      ...answer && { answer },
    };
  }

  tell(event: Event): this {
    this.#events.push(event);
    this.state = { ...this.state, world: patch(this.state.world, event) };
    return this;
  }

  /** Walks a step that stays on the board, or keeps it if it is early. */
  step(seat: number, dir: Direction): this {
    const { pace, visit } = this.state.seats[seat];
    const paced = paceStep(pace, dir, { seat, now: this.now, stepMs: this.state.options.stepMs });
    this.#pace(seat, paced);
    if (paced.pace.kept) return this;
    if (visit) return this.#standInside(seat, { ...visit, ...toward(visit, dir) });

    this.leaveDoor(seat, "stepped_off");
    const cell = toward(this.#cellOf(seat), dir);
    this.tell({ type: "moved", seat, ...cell });
    return charAt(this.state.world.map, cell) === "T" ? this.#take(seat, false) : this;
  }

  /** Asks the room under a seat to let it in: at once or not at all, or when its turn comes. */
  ask(seat: number, type: "askPlace" | "queuePlace"): this {
    const door = this.#cellOf(seat);
    this.halt(seat);
    // A seat has one claim on a place, so an unanswered knock must make way for the wait.
    if (type === "queuePlace" && this.state.seats[seat].knocking) {
      this.#change(seat, { knocking: false }).#release(seat);
    }
    this.#effects.push({ type, place: placeOf(door), seat, leaseMs: this.state.options.visitMs });
    if (type === "queuePlace") return this.tell({ type: "queued", seat, ...door });
    return this.#change(seat, { knocking: true });
  }

  /** Ends a seat's knocking or waiting, if it does either. */
  leaveDoor(seat: number, why: WhyUnqueued): this {
    const door = this.#cellOf(seat);
    const waits = roomAt(this.state.world, door)?.line.includes(seat);
    if (!waits && !this.state.seats[seat].knocking) return this;
    if (waits) this.tell({ type: "unqueued", seat, ...door, why });
    return this.#change(seat, { knocking: false }).#release(seat);
  }

  beginVisit(seat: number): this {
    const { visitMs } = this.state.options;
    this.halt(seat).#change(seat, { knocking: false });
    this.tell({ type: "entered", seat, ...this.#cellOf(seat), msLeft: visitMs });
    return this.#standInside(seat, { row: 0, col: 0, endsAt: this.now + visitMs });
  }

  /** Ends a seat's visit, if it is on one. */
  endVisit(seat: number, why: WhyExited): this {
    if (!this.state.seats[seat].visit) return this;
    this.tell({ type: "exited", seat, ...this.#cellOf(seat), why });
    this.halt(seat).#change(seat, { visit: null });
    return why === "lapsed" ? this : this.#release(seat);
  }

  /** Drops a kept step: it was meant for a board, or by a player, that is no longer there. */
  halt(seat: number): this {
    return this.#pace(seat, forgetStep(this.state.seats[seat].pace, seat));
  }

  #standInside(seat: number, visit: Visit): this {
    const door = this.#cellOf(seat);
    const inside = insideOf(this.state, door);
    this.#change(seat, { visit });
    if (charAt(inside, visit) === "T") {
      const insides = { ...this.state.insides, [placeOf(door)]: withChar(inside, visit, ".") };
      this.state = { ...this.state, insides };
      this.#take(seat, true);
    }
    const room = roomAt(this.state.world, door);
    if (room?.left === 0) {
      // The line goes first, or the freed place would be granted to its head.
      for (const waiter of room.line) this.leaveDoor(waiter, "emptied");
      return this.endVisit(seat, "emptied");
    }
    const treasureRoom = treasureRoomOf(this.state, seat, this.now);
    if (treasureRoom) this.#secrets.push({ seat, event: { type: "inside", treasureRoom } });
    return this;
  }

  #take(seat: number, inside: boolean): this {
    const score = this.state.world.players[seat].score + 1;
    return this.tell({ type: "took", seat, ...this.#cellOf(seat), inside, score });
  }

  #release(seat: number): this {
    this.#effects.push({ type: "releasePlace", place: placeOf(this.#cellOf(seat)), seat });
    return this;
  }

  #pace(seat: number, { pace, effects }: Paced): this {
    this.#effects.push(...effects);
    return this.#change(seat, { pace });
  }

  #change(seat: number, change: Partial<Seat>): this {
    const { seats } = this.state;
    this.state = { ...this.state, seats: seats.with(seat, { ...seats[seat], ...change }) };
    return this;
  }

  #cellOf(seat: number): Cell {
    const { row, col } = this.state.world.players[seat];
    return { row, col };
  }
}
