/** A decision in the making. Each function returns a new draft, so to undo is to use the old one. */
import type { Values } from "../../../games/contract/strings.ts";
import type { Chat, StateMessage, Update } from "../../../protocol/messages.ts";
import type { NoticeCode } from "../../../protocol/strings.ts";
import { appended, NONE } from "../../lists.ts";
import { derivedText } from "../../random_text.ts";
import type { Address } from "../../runtime/mod.ts";
import type { FinishedMatch } from "../../store.ts";
import type { Outcome, Request, RoomOutput } from "../messages.ts";
import type { Entry } from "../stored/entries.ts";
import { withHoldTimes } from "./absence.ts";
import { readClock } from "./match_clock.ts";
import type { Presence, Viewer } from "./presence.ts";
import { stateFor } from "./presentation.ts";
import type { Deadlines, Room } from "./room.ts";

export interface Now {
  /** On the server's steady clock. */
  readonly ms: number;
  /** Since 1970, for records. */
  readonly date: number;
}

/** A message that goes out once every entry before it is committed. */
export interface Output {
  readonly to: Address;
  readonly message: unknown;
  /** A full mailbox may turn it down, since its owner then asks for the whole state. */
  readonly offered: boolean;
}

export interface Draft {
  readonly now: Now;
  readonly room: Room;
  readonly entries: readonly Entry[];
  readonly finished: readonly FinishedMatch[];
  readonly outputs: readonly Output[];
  /** What the game threw, for the log. */
  readonly faults: readonly unknown[];
}

/** A draft, and what to answer with. A null outcome is given later. */
export type Decided<Reply> = readonly [Draft, Reply | null];

export function draftOf(room: Room, now: Now): Draft {
  return { now, room, entries: NONE, finished: NONE, outputs: NONE, faults: NONE };
}

export function change(draft: Draft, changes: Partial<Room>): Draft {
  return { ...draft, room: { ...draft.room, ...changes } };
}

export function withPresence(draft: Draft, next: (presence: Presence) => Presence): Draft {
  return change(draft, { presence: next(draft.room.presence) });
}

export function withDeadlines(draft: Draft, changes: Partial<Deadlines>): Draft {
  return change(draft, { deadlines: { ...draft.room.deadlines, ...changes } });
}

/** Milliseconds of play. */
export function playTime({ room, now }: Draft): number {
  return readClock(room.clock, now.ms);
}

/** Letters and digits that no other entry or purpose gets, and that no player can foresee. */
export function freshText({ room }: Draft, purpose: string, length: number): string {
  return derivedText(`${room.setting.secret} ${room.stored.seq} ${purpose}`, length);
}

export function emit(draft: Draft, outputs: readonly Output[]): Draft {
  return withOutputs(draft, draft.outputs.concat(outputs));
}

/** Spelled out, since the compiler can then do without most drafts. A spread is always made. */
function withOutputs(
  { now, room, entries, finished, faults }: Draft,
  outputs: readonly Output[],
): Draft {
  return { now, room, entries, finished, outputs, faults };
}

export function send<Message>(
  draft: Draft,
  to: Address<Message>,
  message: NoInfer<Message>,
): Draft {
  return withOutputs(draft, appended(draft.outputs, { to, message, offered: false }));
}

export function answer(draft: Draft, { from, ref }: Request, outcome: Outcome): Draft {
  return send(draft, from, { type: "answer", from: draft.room.address, ref, outcome });
}

export function pushOf(
  { address, stored }: Room,
  message: StateMessage | Update | Chat,
): RoomOutput {
  return { type: "push", from: address, roomId: stored.spec.id, message };
}

export function showState(
  draft: Draft,
  viewers: readonly Viewer[] = draft.room.presence.viewers,
): Draft {
  const { room } = draft;
  const at = playTime(draft);
  // One object for all who see the same, which is then encoded once.
  const bySeat = new Map<number | null, RoomOutput>();
  return emit(
    draft,
    viewers.map(({ address: to, seat }) => {
      const message = bySeat.getOrInsertComputed(seat, () => {
        const state = stateFor(room, seat, at);
        state.players = withHoldTimes(state.players, room, draft.now.ms);
        return pushOf(room, { type: "state", state });
      });
      return { to, message, offered: false };
    }),
  );
}

/** Tells everyone in the room, or only those in one seat. */
export function notify(draft: Draft, code: NoticeCode, values: Values, seat?: number): Draft {
  const message: RoomOutput = { type: "notify", code, values };
  const told = draft.room.presence.viewers.filter((viewer) =>
    viewer.seat === (seat ?? viewer.seat)
  );
  return emit(draft, told.map(({ address: to }) => ({ to, message, offered: false })));
}
