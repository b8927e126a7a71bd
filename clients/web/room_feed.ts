import type { Recent } from "../../games/contract/board.ts";
import type { Change, State } from "../sdk/mod.ts";
import { remember } from "../ui/board.tsx";

export interface Turn {
  readonly seat: number;
  /** Absent without a turn clock. */
  readonly msLeft?: number;
  /** Differs whenever the clock is set. */
  readonly stamp: number;
}

/** What a room's screen needs besides its state: recent events, and the turn with its clock. */
export class RoomFeed {
  events: readonly Recent[] = [];
  turn: Turn | null = null;
  #state: State | null = null;
  #before: { readonly state: State | null; readonly turn: Turn | null } = {
    state: null,
    turn: null,
  };
  /** The events are those of a match that has ended. */
  #past = false;
  #stamps = 0;

  /** Takes every new state, also one that an update has led to. */
  changed(state: State | null): void {
    this.#before = { state: this.#state, turn: this.turn };
    if (state?.room !== this.#state?.room || this.#past && state?.status === "playing") {
      this.#forgetEvents();
    }
    if (state?.status === "over" && this.#state?.status !== "over") this.#past = true;
    this.#state = state;
    this.turn = this.#turnOf(state?.turn, state?.turnMsLeft);
  }

  /** An update tells no turn, so it is read from the view, and the clock is set as the room does. */
  updated({ state, events }: Change): void {
    if (this.#past && events.length > 0) this.#forgetEvents();
    this.events = remember(this.events, events);

    const { turn, state: before } = this.#before;
    const { turn: seat = turn?.seat } = (state.view ?? {}) as { turn?: unknown };
    const onlySeatsChanged = state.players !== before?.players && seat === turn?.seat;
    this.turn = onlySeatsChanged
      ? turn
      : this.#turnOf(seat, Number(state.options.turnMs) || undefined);
  }

  #turnOf(seat: unknown, msLeft?: number): Turn | null {
    return typeof seat === "number" ? { seat, msLeft, stamp: ++this.#stamps } : null;
  }

  #forgetEvents(): void {
    this.events = [];
    this.#past = false;
  }
}
