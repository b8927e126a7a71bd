import type { Refusal } from "../../games/contract/game.ts";
import type { Language, Values } from "../../games/contract/strings.ts";
import type { Chat, Reply, StateMessage, Update } from "../../protocol/messages.ts";
import type { RoomStatus, State } from "../../protocol/records.ts";
import type { Command } from "../../protocol/requests.ts";
import type { NoticeCode } from "../../protocol/strings.ts";
import type { Committed } from "../journal/journal_actor.ts";
import type { Address, Signal } from "../runtime/mod.ts";
import type { Member } from "./stored/entries.ts";
import type { Decision } from "./place_actor.ts";
import type { PlaceEvent } from "./places.ts";

/** A player, as it presents itself to a room. */
export interface Guest {
  readonly member: Member;
  /** Of two actors for one member, the one with the higher generation counts. */
  readonly generation: number;
  /** Every update is to carry the whole view. */
  readonly views: boolean;
  readonly online: boolean;
}

/** The ways into a room. `attach` returns to a seat that the member has. */
export type Arrival =
  | { readonly type: "join"; readonly guest: Guest; readonly wish?: Record<string, unknown> }
  | { readonly type: "watch" | "attach"; readonly guest: Guest };

/** What an {@link Arrival} is answered with. */
export interface Welcome {
  readonly room: string;
  readonly seat: number | null;
  readonly n?: number;
  /** The seat's last played `ref`, from which a new player actor counts on. */
  readonly ref: number;
}

export type RoomCommand =
  | Command<"act" | "bot" | "ready" | "start" | "resign" | "rematch" | "leave" | "say">
  | Command<"look"> & { readonly lang?: Language }
  /** Leaves only if the room still waits, to be matched anew. */
  | { readonly type: "withdraw" };

/** Every request gets one {@link Answer} with its `ref`, or its sender a {@link Signal}. */
export interface Request<Body = Arrival | RoomCommand> {
  readonly type: "request";
  readonly from: Address<RoomOutput>;
  /** The member's id. */
  readonly player: string;
  readonly ref: number;
  readonly body: Body;
  /** It has been sent before, and so may have taken effect already. */
  readonly again?: true;
}

export type Order =
  | { readonly type: "start" | "close" }
  /** Gives up the seat of the member with this id, who may have no actor to do it. */
  | { readonly type: "unseat"; readonly player: string }
  | { readonly type: "inspect"; readonly reveal: boolean };

/** An operator's request. */
export interface Operate {
  readonly type: "operate";
  readonly from: Address<Answer>;
  readonly ref: number;
  readonly body: Order;
}

/** What `inspect` is answered with. */
export interface Inspection {
  /** As a spectator sees it. */
  readonly state: State;
  /** The board as text, in English. */
  readonly lines: readonly string[];
  readonly spectators: readonly string[];
  readonly chat: readonly (Chat & { readonly date: number })[];
  /** Milliseconds of play. */
  readonly now: number;
  /** The latest comings and goings at the match's exclusive places. */
  readonly places: readonly PlaceEvent[];
}

export type Outcome = Reply | Welcome | Inspection | Refusal;

export interface Answer {
  readonly type: "answer";
  readonly from: Address;
  readonly ref: number;
  readonly outcome: Outcome;
}

/** What a room sends to those in it. */
export type RoomOutput =
  | Answer
  /** Ready for the wire. One object goes to all who see the same. */
  | {
    readonly type: "push";
    readonly from: Address;
    readonly message: StateMessage | Update | Chat;
  }
  | { readonly type: "notify"; readonly code: NoticeCode; readonly values?: Values }
  /** The seat's hold ran out, or an operator took the seat away. */
  | { readonly type: "removed"; readonly from: Address }
  | Signal;

export type RoomTimer =
  /** Something in the match may be due. */
  | { readonly type: "wake" }
  | { readonly type: "holdEnded"; readonly player: string }
  /** Those who have not come back after a restart are taken to have dropped. */
  | { readonly type: "waitEnded" }
  | { readonly type: "backoffEnded" }
  /** Nobody came to a new room. */
  | { readonly type: "unused" }
  | { readonly type: "botDue" | "countdownEnded" };

export type RoomMessage =
  | Request
  | Operate
  /** The player's connection is gone. */
  | { readonly type: "detach"; readonly player: string; readonly generation: number }
  /** The player has made or deleted its account. */
  | { readonly type: "accountChanged"; readonly guest: Guest }
  | { readonly type: "drain" }
  /** Stop as `moved`, once the batch in flight is settled and its output is out. */
  | { readonly type: "suspend" }
  | Decision
  | Committed
  | RoomTimer
  | Signal;

/** What the lobby knows of a room. */
export interface RoomSummary {
  readonly room: string;
  readonly game: string;
  readonly status: RoomStatus;
  readonly private: boolean;
  readonly seeded: boolean;
  readonly queue: string | null;
  readonly seats: number;
  /** It has a seat for a newcomer. */
  readonly open: boolean;
  readonly members: readonly (Member & { readonly seat: number; readonly connected: boolean })[];
  readonly openedAt: number;
}
