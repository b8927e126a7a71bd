import type { Address, Context, Route } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { Batch, FinishedMatch } from "../store.ts";
import type { Entry } from "./stored/entries.ts";
import type { Operate, Request, RoomMessage } from "./messages.ts";
import type { RoomState } from "./stored/state.ts";

/** Recovery plays at most about this many entries of a room again. */
const SNAPSHOT_EVERY = 100;
/** With this much held behind a slow commit, the room takes no more requests. */
const MAX_HELD_OUTPUTS = 20_000;

/** A message that waits for a commit. */
export interface Output {
  readonly to: Route<unknown>;
  readonly message: unknown;
  /** If set, the message is only offered, and this is told when the mailbox was full. */
  readonly listener: { overflowed(): void } | null;
  /** The request that the message answers, which needs another answer if the commit fails. */
  readonly answers: Request | Operate | null;
}

/** All that a room has done since it last sent a batch to the journal. */
class Draft {
  readonly entries: Entry[] = [];
  readonly outputs: Output[] = [];
  /** When its first entry was accepted. */
  openedAt = 0;
  // Most drafts are one move, and have none of the rest.
  seating?: NonNullable<Batch["seating"]>[number][];
  finished?: FinishedMatch[];
  closes?: boolean;
  undos?: (() => void)[];
  /** Set when it is sent. */
  state?: RoomState;
}

/**
 * The one way out of a room. Whatever the room says waits here until every entry before it is
 * committed, so nobody ever sees a state that could be rolled back. One batch is in flight at a
 * time; meanwhile the room plays on, into the next.
 */
export class Outbox {
  readonly #context: Context<RoomMessage>;
  readonly #services: Services;
  #committed: RoomState;
  #flying: Draft | null = null;
  #draft: Draft | null = null;

  constructor(context: Context<RoomMessage>, services: Services, committed: RoomState) {
    this.#context = context;
    this.#services = services;
    this.#committed = committed;
  }

  get full(): boolean {
    return this.#draft !== null && this.#draft.outputs.length >= MAX_HELD_OUTPUTS;
  }

  get awaitsCommit(): boolean {
    return this.#flying !== null;
  }

  append(entry: Entry): void {
    const draft = this.#open();
    if (draft.entries.push(entry) === 1) draft.openedAt = this.#context.clock.now();
  }

  hold(output: Output): void {
    this.#open().outputs.push(output);
  }

  send<Message>(address: Address<Message>, message: NoInfer<Message>): void {
    const to = this.#context.system.route(address);
    this.hold({ to, message, listener: null, answers: null });
  }

  seat(player: string, seated: boolean): void {
    (this.#open().seating ??= []).push({ player, seated });
  }

  finish(match: FinishedMatch): void {
    (this.#open().finished ??= []).push(match);
  }

  close(): void {
    this.#open().closes = true;
  }

  /** For a change outside the room's state that stands or falls with the entries so far. */
  onRollback(undo: () => void): void {
    (this.#open().undos ??= []).push(undo);
  }

  /** Returns a function that takes back whatever is added from now on, until the next flush. */
  checkpoint(): () => void {
    const draft = this.#open();
    const { entries, outputs, seating, finished, closes, undos } = draft;
    const lengths = [entries, outputs, seating, finished, undos].map((list) => list?.length ?? 0);
    return () => {
      [entries, outputs, draft.seating, draft.finished].forEach((list, i) =>
        list?.splice(lengths[i])
      );
      for (const undo of draft.undos?.splice(lengths[4]).reverse() ?? []) undo();
      draft.closes = closes;
    };
  }

  /** Sends the draft on its way, if the way is free. `state` is the room after all of it. */
  flush(state: RoomState): void {
    const draft = this.#draft;
    if (!draft || this.#flying) return;
    this.#draft = null;
    const { entries, seating, finished, closes } = draft;
    if (entries.length === 0 && !closes) return this.#release(draft);

    draft.state = state;
    this.#flying = draft;
    const { seq } = state;
    const due = Math.floor(seq / SNAPSHOT_EVERY) > Math.floor(this.#committed.seq / SNAPSHOT_EVERY);
    const snapshot = due ? state : undefined;
    const batch = { room: state.spec.id, seq, entries, snapshot, seating, finished, closes };
    const { system, self, restarts } = this.#context;
    system.send(this.#services.journal, { type: "append", batch, life: restarts, replyTo: self });
  }

  /** The batch in flight is safe, so what it held goes out. Returns whether it closed the room. */
  saved(): boolean {
    const draft = this.#flying!;
    this.#flying = null;
    this.#committed = draft.state!;
    this.#release(draft);
    let moves = 0;
    for (const { type } of draft.entries) if (type === "action") moves++;
    if (moves > 0) this.#services.meter.moved(moves, this.#context.clock.now() - draft.openedAt);
    return draft.closes ?? false;
  }

  /** The batch in flight failed: it and all that came later are as if they had never been. */
  rollBack(): { readonly state: RoomState; readonly unanswered: (Request | Operate)[] } {
    const drafts = [this.#flying, this.#draft].filter((draft) => draft !== null);
    this.#flying = this.#draft = null;
    for (const undo of drafts.flatMap(({ undos }) => undos ?? []).reverse()) undo();
    const unanswered = drafts.flatMap(({ outputs }) => outputs.flatMap((o) => o.answers ?? []));
    return { state: this.#committed, unanswered };
  }

  #open(): Draft {
    return this.#draft ??= new Draft();
  }

  #release({ outputs }: Draft): void {
    for (const { to, message, listener } of outputs) {
      if (!listener) to.send(message);
      else if (!to.offer(message)) listener.overflowed();
    }
  }
}
