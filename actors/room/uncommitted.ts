import type { Batch, FinishedMatch } from "../store.ts";
import type { Decision, Input, Output, Room } from "./decide/mod.ts";
import { sleeperOf } from "./decide/timekeeping.ts";
import { concernsSeats, type Entry } from "./stored/entries.ts";
import { people, type RoomState } from "./stored/state.ts";

/** Recovery plays at most about this many entries of a room again. */
const SNAPSHOT_EVERY = 100;

/** Decisions that are committed together, and the inputs to decide anew if that fails. */
export class Uncommitted {
  /** After the last of them. */
  room: Room;
  readonly inputs: Input[];
  /** Mostly there is one decision, whose own lists these then are. */
  outputs: readonly Output[];
  #entries: readonly Entry[];
  #finished: readonly FinishedMatch[];

  /** `since` is when the first was made. */
  constructor(input: Input, first: Decision, readonly since: number) {
    this.room = first.room;
    this.inputs = [input];
    this.outputs = first.outputs;
    this.#entries = first.entries;
    this.#finished = first.finished;
  }

  get size(): number {
    return this.inputs.length + this.outputs.length;
  }

  get moves(): number {
    return this.#entries.reduce((count, { type }) => type === "action" ? count + 1 : count, 0);
  }

  add(input: Input, { room, entries, finished, outputs }: Decision): this {
    const shared = this.inputs.push(input) === 2;
    this.room = room;
    this.outputs = extended(this.outputs, outputs, shared);
    this.#entries = extended(this.#entries, entries, shared);
    this.#finished = extended(this.#finished, finished, shared);
    return this;
  }

  /** Null if there is nothing to store. */
  batchAfter({ stored: before }: Room): Batch | null {
    const { stored, closing, sleeping, chat } = this.room;
    const entries = this.#entries;
    if (entries.length === 0 && !closing) return null;
    const { seq } = stored;
    const due = Math.floor(seq / SNAPSHOT_EVERY) > Math.floor(before.seq / SNAPSHOT_EVERY);
    const snapshot = sleeping ? { ...stored, chat } : due ? stored : undefined;
    const seating = entries.some(concernsSeats) ? seatingBetween(before, stored) : undefined;
    return {
      room: stored.spec.id,
      seq,
      entries,
      snapshot,
      seating,
      finished: this.#finished.length > 0 ? this.#finished : undefined,
      closes: closing && !sleeping,
      sleeps: sleeping && sleeperOf(this.room),
    };
  }
}

function extended<Item>(list: readonly Item[], more: readonly Item[], shared: boolean): Item[] {
  const own = shared ? [...list] : list as Item[];
  for (const item of more) own.push(item);
  return own;
}

/** The store keeps where each player sits, so that a player's actor finds its seats. */
function seatingBetween(before: RoomState, after: RoomState): Batch["seating"] {
  const [was, is] = [before, after].map((room) => new Set(people(room).map((s) => s.member.id)));
  return [...was.symmetricDifference(is)].map((player) => ({ player, seated: is.has(player) }));
}
