import type { Batch, FinishedMatch } from "../store.ts";
import type { Decision, Input, Output, Room } from "./decide/mod.ts";
import { sleeperOf } from "./decide/sleep.ts";
import { concernsSeats, type Entry } from "./stored/entries.ts";
import { people, type RoomState } from "./stored/state.ts";

/** Recovery plays at most about this many entries of a room again. */
const SNAPSHOT_EVERY = 100;

/** Decisions that are committed together, and the inputs to decide anew if that fails. */
export class Uncommitted {
  readonly inputs: Input[] = [];
  readonly outputs: Output[] = [];
  /** After the last of them. */
  room!: Room;
  moves = 0;
  readonly #entries: Entry[] = [];
  #finished: FinishedMatch[] | undefined;

  /** `since` is when the first was made. */
  constructor(readonly since: number) {}

  get size(): number {
    return this.inputs.length + this.outputs.length;
  }

  add(input: Input, { room, entries, finished, outputs }: Decision): void {
    this.room = room;
    this.inputs.push(input);
    for (const output of outputs) this.outputs.push(output);
    for (const match of finished) (this.#finished ??= []).push(match);
    for (const entry of entries) {
      this.#entries.push(entry);
      if (entry.type === "action") this.moves++;
    }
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
      finished: this.#finished,
      closes: closing && !sleeping,
      sleeps: sleeping && sleeperOf(this.room),
    };
  }
}

/** The store keeps where each player sits, so that a player's actor finds its seats. */
function seatingBetween(before: RoomState, after: RoomState): Batch["seating"] {
  const [was, is] = [before, after].map((room) => new Set(people(room).map((s) => s.member.id)));
  return [...was.symmetricDifference(is)].map((player) => ({ player, seated: is.has(player) }));
}
