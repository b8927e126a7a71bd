import { type ErrorCode, type Refusal, refuse } from "../../protocol/errors.ts";
import type { Page, PageQuery, RoomStatus } from "../../protocol/records.ts";
import type { Trace } from "../connection/trace.ts";
import type { Device, Passing, PlayerMessage } from "../player/messages.ts";
import type { Named, Ratings } from "../player/store.ts";
import type { RoomSummary, SupervisorMessage } from "../room/messages.ts";
import type { RoomSpec } from "../room/stored/state.ts";
import type { Address, Signal, Travel } from "../runtime/mod.ts";
import type { Attend, TournamentMail } from "../tournament/messages.ts";

/** A server has one lobby, however many nodes it has. */
export const LOBBY: Address<LobbyMessage> = "lobby";

/** What a connected player tells the lobby of itself, and of its newest connection. */
export interface Presence extends Named, Pick<Device, "transport" | "remote" | "since"> {
  readonly address: Address<PlayerMessage>;
  readonly registered: boolean;
  readonly user?: string;
  readonly ratings?: Ratings;
  readonly connection: Address<Trace>;
  /** The name of the room that it is in. */
  readonly room: string | null;
  /** The name of a tournament's room in which any of its connections sits. */
  readonly competesIn?: string | null;
  readonly connected: true;
}

export interface ListedPlayer extends Omit<Presence, "connected"> {
  /** False while only its seat is kept. The rest is then as it last was, or empty after a restart. */
  readonly connected: boolean;
  readonly fixture?: RoomSummary["fixture"];
}

/** The makings of a room. Its options have been checked. */
export interface RoomPlan extends Omit<RoomSpec, "id" | "name" | "private" | "queue" | "openedAt"> {
  /** What the limits of the creator's address are counted by. */
  readonly network?: string;
  /** Where to run it: on its creator's node. */
  readonly supervisor: Address<SupervisorMessage>;
}

/** The name of a room that is open, and ready to be joined. */
export type Placement = { readonly room: string } | Refusal;

export interface CreateRoom {
  readonly type: "create";
  readonly plan: RoomPlan;
  /** Null: the lobby makes one up. */
  readonly name: string | null;
  readonly private: boolean;
  /** The queue whose players may be sent to it. */
  readonly queue?: string | null;
  readonly replyTo: Address<Placement>;
}

export interface FindMatch {
  readonly type: "play";
  /** For a new room, if none fits. */
  readonly plan: RoomPlan & { readonly creator: string };
  /** Players are matched only within one queue: a game and a preset. */
  readonly queue: string;
  readonly seats: number;
  /** The one seat that will do, if the player insists. */
  readonly seat: number | null;
  /** The mean of the player's rating. */
  readonly skill: number;
  /** Rooms that it has tried, or just left. */
  readonly avoid: readonly string[];
  /** A sleeping room that people drop into, to be used before a new one. */
  readonly spare?: string;
  readonly replyTo: Address<Placement>;
}

export interface RoomQuery extends PageQuery {
  /** Whether private rooms are listed too. */
  readonly all: boolean;
  readonly game?: string;
  readonly status?: RoomStatus;
  /** Part of the room's name or of a player's. */
  readonly search?: string;
  /** The room's whole name. */
  readonly name?: string;
  /** The id of a player who has a seat in it. */
  readonly player?: string;
}

export interface PlayerQuery extends PageQuery {
  /** Whether those who are away are listed too, and private rooms named. */
  readonly all: boolean;
  /** Part of the name. */
  readonly search?: string;
  /** The whole name. */
  readonly name?: string;
}

export interface Census {
  /** Who are connected. */
  readonly players: number;
  readonly rooms: number;
  readonly roomsByGame: Readonly<Record<string, Readonly<Record<RoomStatus, number>>>>;
}

export type LobbyMessage =
  | CreateRoom
  | FindMatch
  | TournamentMail
  | Attend
  | { readonly type: "present"; readonly presence: Presence; readonly inLobby: boolean }
  | { readonly type: "room"; readonly summary: RoomSummary }
  | { readonly type: "notOpened"; readonly room: string; readonly refusal: Refusal }
  /** Chat goes to those in the lobby, and a notice to every player. */
  | {
    readonly type: "broadcast";
    readonly message: Passing;
    readonly replyTo: Address<Refusal | null>;
  }
  | {
    readonly type: "rooms";
    readonly query: RoomQuery;
    readonly replyTo: Address<Page<RoomSummary> | Refusal>;
  }
  | {
    readonly type: "players";
    readonly query: PlayerQuery;
    readonly replyTo: Address<Page<ListedPlayer> | Refusal>;
  }
  | { readonly type: "census"; readonly replyTo: Address<Census> }
  /** Bans have changed: each player is to check whether it may stay. */
  | { readonly type: "enforceBans" }
  | { readonly type: "deliver" | "widen" | "recoverTournaments" }
  | Signal;

export const lobbyTravel: Travel<LobbyMessage> = (message) => {
  if (message.type === "stopped" || message.type === "restarted") return null;
  if (!("replyTo" in message)) return {};
  if (message.type === "census") return { sentOnce: true };
  const { replyTo: to } = message;
  return { sentOnce: true, refusal: (code) => ({ to, message: refuse(code as ErrorCode) }) };
};
