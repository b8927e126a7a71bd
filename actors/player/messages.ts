/** What players, their supervisor and the passwords actor take and send, and where they are. */
import type { Values } from "../../games/contract/strings.ts";
import type { Refusal } from "../../protocol/errors.ts";
import type { Chat } from "../../protocol/messages.ts";
import type { Page, SeatListing } from "../../protocol/records.ts";
import type { Command, Reply, RequestType } from "../../protocol/requests.ts";
import type { NoticeCode } from "../../protocol/strings.ts";
import type { TournamentEntry } from "../../protocol/tournaments.ts";
import type { Trace } from "../connection/trace.ts";
import type { Vouched } from "../embedding/contract.ts";
import type { SeatReport } from "../room/messages.ts";
import type { Address, Signal } from "../runtime/mod.ts";
import type { Changed } from "./changed.ts";
import type {
  Holdings,
  Identity,
  KnownPlayer,
  Preferences,
  Recipient,
  StoredNews,
} from "./store.ts";

export function playerAddress(id: string, node: string): Address<PlayerMessage> {
  return `player/${id}@${node}`;
}

/** The id in a player's address. */
export function playerAt(address: Address<PlayerMessage>, node: string): string {
  return address.slice("player/".length, -`@${node}`.length);
}

/** A node's supervisor of players, which finds a player's actor for whoever does not know it. */
export function playersOn(node: string): Address<PlayersMessage> {
  return `players@${node}`;
}

/** What a connection has in view. */
export interface Outlook {
  /** The room's name, or null in the lobby. */
  readonly room: string | null;
  readonly watching?: boolean;
  /** It has a seat there, which is a tournament's. */
  readonly competing?: boolean;
  /** It has a permit to take one more seat, and is on its way to that. */
  readonly sitting?: boolean;
}

/** One of a player's connections. */
export interface Device {
  readonly address: Address<PlayerOutput | Trace>;
  readonly tokenHash: string;
  readonly transport: string;
  /** The client's IP address. */
  readonly remote: string;
  /** When it connected. */
  readonly since: number;
}

/** An SSH key whose signature has been verified. */
export interface ProvenKey {
  readonly fingerprint: string;
  /** The server's own, from which a guest's token is derived. */
  readonly secret: string;
}

/** What shows who a connection is. */
export type Proof =
  | { readonly type: "guest"; readonly name: string; readonly key?: ProvenKey }
  | { readonly type: "token"; readonly token: string }
  /** The password of the account with this id has been checked. */
  | { readonly type: "password"; readonly id: string }
  | { readonly type: "key"; readonly name: string; readonly key?: ProvenKey }
  /** The app that Parlor is part of vouches for this user. */
  | { readonly type: "app"; readonly id: string; readonly name: string; readonly app: Vouched };

export interface SignIn {
  readonly type: "signIn";
  readonly device: Omit<Device, "tokenHash">;
  readonly proof: Proof;
  /** It joins the player's other connections. Otherwise it replaces them. */
  readonly share: boolean;
  /** What the client says of itself. */
  readonly client?: Command<"login">["device"];
  /** What the request says of them replaces what was stored. */
  readonly preferences: Partial<Preferences>;
  readonly replyTo: Address<SignedIn & { readonly token: string } | Refusal>;
}

export interface SignedIn {
  readonly address: Address<PlayerMessage>;
  readonly identity: Identity;
  readonly holdings: Omit<Holdings, "unread" | "entries">;
}

/** A connection whose player has restarted or moved presents itself again. */
export interface Rejoin {
  readonly type: "rejoin";
  readonly player: string;
  readonly device: Device;
  readonly generation: number;
  readonly replyTo: Address<SignedIn | Refusal>;
}

/** Takes away its connections, seats and tokens. The answer is false if it had none of the first two. */
export interface Kick {
  readonly type: "kick";
  readonly player: string;
  readonly reason: string;
  readonly replyTo?: Address<boolean | Refusal>;
}

/** For a player's connections as they are now. Unlike news, it is not kept. */
export type Passing =
  | { readonly type: "notify"; readonly code: NoticeCode; readonly values?: Values }
  /** For those in the lobby. `speaker` is an id. */
  | { readonly type: "hear"; readonly speaker: string; readonly chat: Chat }
  /** Another quick match that waits would now take this player. */
  | { readonly type: "requeue" };

export type PlayersMessage =
  | SignIn
  | Rejoin
  | Kick
  | Changed
  | Passing & { readonly player: string }
  | {
    readonly type: "find";
    readonly name: string;
    readonly replyTo: Address<KnownPlayer | null | Refusal>;
  };

/** The requests that a player's actor answers. Those that are no `Command` are parts of a client's request. */
export type PlayerRequest =
  | Command<
    | "seats"
    | "news"
    | "read"
    | "tell"
    | "decline"
    | "block"
    | "unblock"
    | "blocks"
    | "devices"
    | "end_devices"
    | "stay"
    | "lang"
  >
  | { readonly type: "ssh_key"; readonly remember: boolean; readonly fingerprint: string }
  | { readonly type: "vouch"; readonly app: Vouched }
  | { readonly type: "setPassword"; readonly hash: string | null }
  /** A permit to sit in this `room` or a new one. It looks up whom a new one is `for`, or the `rival` to invite. */
  | {
    readonly type: "maySit";
    readonly room?: string;
    readonly for?: readonly string[];
    readonly rival?: string;
  };

export type PlayerReply<Type extends PlayerRequest["type"]> = Type extends RequestType
  ? Type extends "news" ? Page<StoredNews> : Reply<Type>
  : Type extends "maySit" ? { readonly invited: readonly (Recipient | null)[] }
  : { readonly token?: string };

export type PlayerMessage =
  /** The supervisor has found whom the proof names. */
  | SignIn & { readonly token: string; readonly adds: boolean }
  | Rejoin
  | Kick
  | Changed
  | Passing
  | {
    readonly type: "request";
    readonly from: Address;
    readonly body: PlayerRequest;
    readonly replyTo: Address<object>;
  }
  /** The first of these ends a sign-in, so the connections that it replaces can go. */
  | { readonly type: "looking"; readonly from: Address<Signal>; readonly outlook: Outlook }
  /** The connection ends, and with `quit` so does its token. Answered once that is stored. */
  | {
    readonly type: "signOff";
    readonly from: Address;
    readonly quit: boolean;
    readonly replyTo?: Address<null>;
  }
  | SeatReport
  /** Where a tournament's match waits for the player, or that none does. */
  | { readonly type: "summons"; readonly room: string | null } & Omit<DueMatch, "room">
  /** Bans have changed. */
  | { readonly type: "checkBans" }
  /** Another node may have taken this player over. */
  | { readonly type: "checkOwner" }
  | { readonly type: "tidy" }
  | { readonly type: "reviewTokens" }
  | Signal;

/** One of a player's seats, by the key of its room's name. */
export interface HeldSeat {
  readonly key: string;
  /** How it stood at `date`. Null until its room has said, and while every connection looks at that. */
  readonly listing: SeatListing | null;
  readonly date: number;
}

/** What a player's actor owns. A connection gets all of it at each change, and passes on what is new. */
export interface PlayerState extends Pick<Holdings, "unread" | "blocks" | "ratings"> {
  readonly type: "player";
  readonly identity: Identity;
  readonly seats: readonly HeldSeat[];
  readonly entries: readonly TournamentEntry[];
  /** In the order of their rooms' names. */
  readonly summonses: readonly DueMatch[];
}

/** A tournament's match that waits for the player. */
export interface DueMatch {
  /** Its id. Its address changes with its node, and a summons must replace the last node's. */
  readonly tournament: string;
  readonly room: string;
  /** For how long a person may first look at a result. */
  readonly lingerMs: number;
}

/** Ends a connection, unless it has signed in anew since it was this player in this generation. */
export interface Dismissal {
  readonly type: "dismissal";
  readonly player: string;
  readonly generation: number;
  readonly cause: "replaced" | "goodbye" | "signed_out" | "kicked" | "banned";
  readonly reason?: string;
}

/** What a player sends to its connections. */
export type PlayerOutput = PlayerState | Passing | Dismissal;

/** `throttled`: wrong, after too many others, or not looked at since too many wait. */
export type PasswordCheck = "right" | "wrong" | "throttled";

export interface Verify {
  readonly type: "verify";
  readonly player: string;
  /** Whose failures count together: one address's attempts at one name. */
  readonly attempt: string;
  readonly password: string;
  readonly hash: string;
  readonly replyTo: Address<PasswordCheck>;
  /** It has waited for its turn. */
  readonly waited?: boolean;
}

export type PasswordsMessage =
  | {
    readonly type: "hash";
    readonly password: string;
    readonly random?: boolean;
    readonly replyTo: Address<string>;
  }
  | Verify
  /** A failure with nothing to check, such as an unknown token. The answer is held back alike. */
  | { readonly type: "miss"; readonly attempt: string; readonly replyTo: Address<PasswordCheck> }
  | { readonly type: "missed"; readonly replyTo: Address<PasswordCheck> }
  /** The password was right, and its hash is weaker than a new one. */
  | Pick<Verify, "player" | "password" | "hash"> & { readonly type: "strengthen" }
  | { readonly type: "nextRetry" };
