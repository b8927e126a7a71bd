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

const EVENTS_RECORDED = 400;

/** What a room's screen needs besides its state: recent events, and the turn with its clock. */
export class RoomFeed {
  events: readonly Recent[] = [];
  /** More of them, for the list of moves. */
  record: readonly Recent[] = [];
  turn: Turn | null = null;
  /** When the count-in ends, by `performance.now()`. */
  startsAt = 0;
  /** The reader's last match here, while the room gathers players for the next. */
  finished: State | null = null;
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
    if (state?.room !== this.finished?.room || state?.status === "playing") this.finished = null;
    if (state?.status === "over" && state.seat !== null) this.finished ??= state;
    if (state?.startsInMs) this.startsAt = performance.now() + state.startsInMs;
    this.#state = state;
    this.turn = this.#turnOf(state?.turn, state?.turnMsLeft);
  }

  /** An update tells no turn, so it is read from the view, and the clock is set as the room does. */
  updated({ state, events }: Change): void {
    if (this.#past && events.length > 0) this.#forgetEvents();
    this.events = remember(this.events, events);
    this.record = remember(this.record, events, EVENTS_RECORDED);

    // With a chess clock and in a slow room it does.
    if (state.turn !== undefined) return;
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
    this.events = this.record = [];
    this.#past = false;
  }
}
