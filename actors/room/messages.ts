/** What rooms and their supervisor take and send, and where they are. */
import type { Language, Values } from "../../games/contract/strings.ts";
import { type ErrorCode, isRefused, type Refusal, refuse } from "../../protocol/errors.ts";
import type { Chat, StateMessage, Turn, Update } from "../../protocol/messages.ts";
import { nameKey } from "../../protocol/names.ts";
import type { RoomListing, SeatListing, State } from "../../protocol/records.ts";
import type { Command, Needing, Reply } from "../../protocol/requests.ts";
import type { NoticeCode } from "../../protocol/strings.ts";
import type { Committed } from "../journal/messages.ts";
import type { Ratings } from "../player/store.ts";
import type { Address, Signal, Travel } from "../runtime/mod.ts";
import type { RoomName, StoredRoom } from "../store.ts";
import type { Verdict } from "./place_actor.ts";
import type { Member } from "./stored/entries.ts";
import type { MatchHeader, RoomSpec, StoredLine } from "./stored/state.ts";

export const ROOM_PREFIX = "room/";

/** A room's address follows from its name, wherever it runs. */
export function roomAddress(name: string): Address<RoomMessage> {
  return ROOM_PREFIX + nameKey(name);
}

export function roomsOn(node: string): Address<SupervisorMessage> {
  return `rooms@${node}`;
}

/** Who a connection is, as it tells a room. */
export interface Attendee {
  readonly member: Member;
  readonly ratings?: Ratings;
  /** What the app gave for its user. */
  readonly data?: unknown;
  /** A member's connections of a higher generation replace those of a lower. */
  readonly generation: number;
  /** Every update is to carry the whole view. */
  readonly views: boolean;
  /** One update may stand for several inputs. */
  readonly lean?: boolean;
  /** What the limits of its address are counted by. A bot has none. */
  readonly network?: string;
}

/** The ways into a room. `attach` only returns to a seat that the member has. */
export type Arrival =
  & { readonly as: Attendee }
  & (Pick<Command<"join">, "type" | "wish" | "wait"> | { readonly type: "watch" | "attach" });

export interface Welcome {
  readonly room: string;
  readonly seat: number | null;
  readonly n?: number;
}

export type RoomCommand =
  | Command<Needing<"room" | "seat"> | "say" | "recent_chat">
  /** Whether this seat may act now. */
  | { readonly type: "prospect" }
  /** Where its match is in the journal, from which `moves` is answered. */
  | { readonly type: "journaled" }
  /** A device that signs out leaves the seat to the player's others, if any is in the room. */
  | { readonly type: "leave"; readonly signsOut: true }
  /** Leaves only if the room still waits, to be matched anew. */
  | { readonly type: "leaveIfWaiting" };

/** Every request gets one {@link Answer} with its `ref`, or its sender a {@link Signal}. */
export interface Request<Body = Arrival | RoomCommand> {
  readonly type: "request";
  readonly from: Address<RoomOutput>;
  /** The member's id. */
  readonly player: string;
  readonly ref: number;
  readonly lang: Language;
  readonly body: Body;
  /** How often it has been sent before, in which case it may have taken effect already. */
  readonly again?: number;
}

export interface Prospect {
  /** Null if the seat may not act. */
  readonly turn: Turn | null;
  /** When the turn began. Null in a game without turns. */
  readonly since: number | null;
  /** The gap that the game wants between two actions. */
  readonly paceMs: number;
}

export type Outcome = Reply | Prospect | JournaledMatch | Welcome | Refusal;

export interface Answer {
  readonly type: "answer";
  readonly from: Address;
  readonly ref: number;
  /** As in the request. */
  readonly again?: number;
  readonly outcome: Outcome;
}

/** What a room sends to those in it. */
export type RoomOutput =
  | Answer
  /** Ready for the wire. One object goes to all who see the same. */
  | {
    readonly type: "push";
    readonly from: Address;
    /** Tells the room from an earlier one of its name. */
    readonly roomId: string;
    readonly message: StateMessage | Update;
    /** With the state that an arrival is shown. */
    readonly chat?: readonly StoredLine[];
  }
  /** `player` is the speaker's id. */
  | {
    readonly type: "said";
    readonly from: Address;
    readonly player: string;
    readonly message: Chat;
  }
  | { readonly type: "notify"; readonly code: NoticeCode; readonly values?: Values }
  /** The room is full, but its game will not begin with these wishes. */
  | { readonly type: "lineUpRefused"; readonly refusal: Refusal }
  /** Its seat is gone: the hold ran out, an operator took it, or another device left it. */
  | { readonly type: "removed"; readonly from: Address }
  | Signal;

/** From an operator, or from a player's own actor. The answer is null if it was carried out. */
export type Order =
  & { readonly replyTo: Address<Refusal | null> }
  & (
    | { readonly type: "start" | "close" | "callOff" }
    | { readonly type: "unseat"; readonly player: string }
    | { readonly type: "decline"; readonly by: Pick<Member, "id" | "name"> }
    | MayWhisper
  );

export interface Inspect {
  readonly type: "inspect";
  /** Null for the public, as on the projector. */
  readonly as: null | "operator" | "revealer";
  readonly replyTo: Address<Inspection | Refusal>;
}

/** Asks how things stand for one player, who need not be looking. */
export interface DescribeSeat {
  readonly type: "describeSeat";
  readonly player: string;
  readonly replyTo: Address<DescribedSeat | null | Refusal>;
}

export interface DescribedSeat extends SeatListing {
  /** The player was in this room when it stopped, and has yet to come back. Not for clients. */
  readonly awaited?: true;
}

/** From a player's actor, which from now on gets a {@link SeatReport} at once and at each change. */
export interface Follow {
  readonly type: "follow" | "unfollow";
  readonly from: Address<SeatReport>;
  readonly player: string;
}

export interface SeatReport {
  readonly type: "seat";
  readonly from: Address;
  /** Null: the player has no seat here. */
  readonly listing: SeatListing | null;
  /** When its clock showed that. */
  readonly date: number;
}

export interface Peek {
  readonly type: "peek";
  readonly viewer?: Member;
  readonly replyTo: Address<Reply<"peek"> | Refusal>;
}

/** Where a room's match is in the journal, which has every entry up to `seq`. */
export interface JournaledMatch {
  readonly spec: RoomSpec;
  readonly header: MatchHeader;
  readonly seq: number;
}

/** The answer to `journaled`. */
export interface SeatedMatch extends JournaledMatch {
  readonly players: readonly { seat: number; name: string }[];
  /** The asker's seat, and what `seq` is to them. */
  readonly seat: number | null;
  readonly ownSeq: number;
  /** The `seq` at which the asker sat down. Before that, they could only have watched. */
  readonly since: number;
}

export interface Inspection {
  /** As a spectator sees it. */
  readonly state: State;
  /** In the order of the state's `players`. */
  readonly members: readonly Member[];
  /** The board as text, in English. */
  readonly lines: readonly string[];
  readonly spectators: readonly string[];
  readonly chat: readonly Pick<StoredLine, "from" | "text" | "date">[];
  /** Milliseconds of play. */
  readonly now: number;
  /** Only of a match that has asked for an exclusive place. */
  readonly journaled?: JournaledMatch;
  readonly suspended?: string;
  readonly slowed?: true;
}

/** Refused with `blocked` if the game keeps a whisper between these players from arriving. */
export interface MayWhisper {
  readonly type: "mayWhisper";
  readonly speaker: string;
  readonly listener: string;
  /** Those of the two who have this room in view. */
  readonly watching: readonly string[];
}

/** What its sender waits for an answer to. */
export type Question = Request | Order | Inspect | DescribeSeat | Peek;

/** What comes to a room from others, and goes to `decide` as it is. */
export type RoomMail =
  | Question
  | Follow
  /** The connection looks at the room no longer. */
  | { readonly type: "detach"; readonly from: Address }
  /** The connection's player has made or deleted its account, or has a new rating. */
  | { readonly type: "accountChanged"; readonly from: Address }
    & Pick<Attendee, "member" | "ratings">
  /** A bot's thinking keeps failing, so its match cannot go on. */
  | { readonly type: "botFailed" }
  /** From now on no match begins. */
  | { readonly type: "drain" }
  /** The room is about to stop, so a chess clock is stored as it stands. */
  | { readonly type: "stopping" };

export type RoomMessage =
  | RoomMail
  | Verdict
  | Committed
  | Signal
  | { readonly type: "due" | "resumed" | "beat" | "eased" }
  /** Stop as `moved`, once the batch in flight is settled and its output is out. */
  | { readonly type: "handOver" };

export function answerTo({ ref, again }: Request, room: Address, outcome: Outcome): Answer {
  // One that was sent before may have taken effect then, so it cannot be told that nothing changed.
  const unknown = again && isRefused(outcome, "replaced", "busy");
  return { type: "answer", from: room, ref, again, outcome: unknown ? refuse("timeout") : outcome };
}

/** No bound turns such a request down. A connection has one under way at most. */
export function isWayInOrOut(body: Request["body"]): boolean {
  return "as" in body || body.type === "leave";
}

export const roomTravel: Travel<RoomMessage> = (message, room) => {
  const refusal = (code: string): Refusal =>
    refuse(code as ErrorCode, undefined, { room: room.slice(ROOM_PREFIX.length) });
  if ("replyTo" in message) {
    return { sentOnce: true, refusal: (code) => ({ to: message.replyTo, message: refusal(code) }) };
  }
  if (message.type === "follow") return { repeatedBy: message.from };
  if (["detach", "unfollow", "accountChanged"].includes(message.type)) return {};
  if (message.type !== "request") return null;
  const { from, again } = message;
  return {
    repeatedBy: from,
    refusal(code) {
      // It may have taken effect when it was first sent, so nobody can say that nothing changed.
      const outcome = refusal(again && code !== "no_such_room" ? "timeout" : code);
      return { to: from, message: answerTo(message, room, outcome) };
    },
  };
};

/** What the lobby knows of a room. */
export interface RoomSummary extends Readonly<Omit<RoomListing, "players">> {
  readonly private: boolean;
  readonly queue: string | null;
  /** Whom its seats are kept for, if not for anyone. */
  readonly guests?: Pick<RoomSpec, "for" | "forIds" | "creator">;
  readonly dropIn?: true;
  readonly members: readonly (Member & { readonly seat: number; readonly connected: boolean })[];
  readonly openedAt: number;
  /** Why it cannot run. */
  readonly suspended?: string;
  /** It asks for more than its share of its node. */
  readonly slowed?: true;
  /** The id of the tournament whose match it is. */
  readonly tournament?: string;
}

export interface SupervisorStatus {
  readonly draining: boolean;
  readonly rooms: number;
}

export type SupervisorMessage =
  /** From the lobby, which has reserved the name. */
  | {
    readonly type: "open";
    readonly spec: RoomSpec;
    readonly network?: string;
    readonly redirected?: true;
  }
  /** From now on that supervisor opens the rooms that this one is asked for. Null ends that. */
  | { readonly type: "redirect"; readonly to: Address<SupervisorMessage> | null }
  /** Runs rooms that the store holds. */
  | { readonly type: "adopt"; readonly rooms: readonly StoredRoom[] }
  /** After a start: each of these is read and run when it is asked for, or at `recoverRest`. */
  | { readonly type: "recover"; readonly rooms: readonly RoomName[] }
  | { readonly type: "recoverRest" }
  /** Tries again to close a room that kept failing. */
  | { readonly type: "closeBroken"; readonly id: string }
  /** Runs a room that is asleep or yet to be recovered. The answer is whether it runs here. */
  | { readonly type: "wake"; readonly key: string; readonly replyTo: Address<boolean | Refusal> }
  /** From the journal: this room has failed to wake. */
  | { readonly type: "unreadable"; readonly key: string }
  | { readonly type: "drain" }
  | { readonly type: "stopping" }
  | { readonly type: "status"; readonly replyTo: Address<SupervisorStatus> }
  | Committed
  | Signal;
