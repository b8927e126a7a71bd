/** What players, their supervisor and the passwords actor take and send, and where they are. */
import type { Values } from "../../games/contract/strings.ts";
import type { Refusal } from "../../protocol/errors.ts";
import type { Chat, PersonalMessage } from "../../protocol/messages.ts";
import type { DeviceListing } from "../../protocol/records.ts";
import type { NoticeCode } from "../../protocol/strings.ts";
import type { Trace } from "../connection/trace.ts";
import type { Address, Signal } from "../runtime/mod.ts";
import type { Identity, Preferences } from "../store.ts";

export function playerAddress(id: string, node: string): Address<PlayerMessage> {
  return `player/${id}@${node}`;
}

/** The id in a player's address. */
export function playerAt(address: Address<PlayerMessage>, node: string): string {
  return address.slice("player/".length, -`@${node}`.length);
}

/** A node's supervisor of players. It starts a player's actor if need be, and passes the mail on. */
export function playersOn(node: string): Address<PlayerMail> {
  return `players@${node}`;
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
  /** The name of the room that it looks at. */
  readonly room: string | null;
}

/** What shows that a connection may be this player. */
export type Proof =
  /** Nobody has the name yet. */
  | ({ readonly type: "newGuest"; readonly name: string } & Preferences)
  | { readonly type: "token" }
  /** The password has been checked, and the device's token is new. */
  | { readonly type: "password" };

export interface SignIn {
  readonly type: "signIn";
  readonly device: Device;
  readonly proof: Proof;
  /** It joins the player's other connections. Otherwise it replaces them. */
  readonly share: boolean;
  /** What the request says of them replaces what was stored. */
  readonly preferences: Partial<Preferences>;
  readonly replyTo: Address<SignedIn | Refusal>;
}

export interface SignedIn {
  readonly address: Address<PlayerMessage>;
  readonly identity: Identity;
  /** The keys of the rooms where it has a seat, the newest first. */
  readonly seats: readonly string[];
  /** The keys of the names that it blocks. */
  readonly blocked: readonly string[];
  /** The room that it was watching when it lost a connection. */
  readonly watched: string | null;
}

/** A connection whose player has restarted or moved presents itself again. */
export interface Rejoin {
  readonly type: "rejoin";
  readonly device: Device;
  readonly generation: number;
  readonly replyTo: Address<SignedIn | Refusal>;
}

/** Takes away its connections, seats and tokens. The answer is false if it had none of the first two. */
export interface Kick {
  readonly type: "kick";
  readonly reason: string;
  readonly replyTo?: Address<boolean | Refusal>;
}

/** What can reach a player by its id alone, whether or not its actor runs. */
export type PlayerMail = { readonly player: string } & (SignIn | Rejoin | Kick);

/** For every connection of a player, or in the case of the lobby's chat for those in the lobby. */
export type News =
  | { readonly type: "notify"; readonly code: NoticeCode; readonly values?: Values }
  | { readonly type: "hear"; readonly chat: Chat }
  /** A tournament's match is due in this room. */
  | { readonly type: "summons"; readonly room: string }
  /** Another quick match that waits would now take this player. */
  | { readonly type: "requeue" };

/** What a connection asks its player to do. The answer is null if it is done. */
export type Change =
  /** Uses up one whisper or challenge of its allowance. */
  | { readonly type: "mayWrite" }
  | { readonly type: "maySit" }
  | { readonly type: "setPassword"; readonly hash: string | null }
  | { readonly type: "setBlock"; readonly name: string; readonly blocked: boolean }
  | { readonly type: "endDevice"; readonly device: string }
  /** This connection takes a new token, and all others end. */
  | { readonly type: "renewToken"; readonly from: Address; readonly tokenHash: string };

export type PlayerMessage =
  | PlayerMail
  | News
  /** The connection that signed in is back in its room, so those that it replaces can go. */
  | { readonly type: "arrived"; readonly from: Address<Signal> }
  | {
    readonly type: "looking";
    readonly from: Address;
    readonly room: string | null;
    readonly watching: boolean;
  }
  | { readonly type: "checkInbox" }
  | {
    readonly type: "devices";
    readonly from: Address;
    readonly replyTo: Address<DeviceListing[] | Refusal>;
  }
  | Change & { readonly replyTo: Address<Refusal | null> }
  /** The connection ends, and with `quit` so does its token. Answered once that is stored. */
  | {
    readonly type: "signOff";
    readonly from: Address;
    readonly quit: boolean;
    readonly replyTo?: Address<null>;
  }
  /** Bans have changed. */
  | { readonly type: "checkBans" }
  /** Another node may have taken this player over. */
  | { readonly type: "checkOwner" }
  | { readonly type: "tidy" }
  | Signal;

/** Ends a connection, unless it has signed in anew since it was this player in this generation. */
export interface Dismissal {
  readonly type: "dismissal";
  readonly player: string;
  readonly generation: number;
  readonly cause: "replaced" | "goodbye" | "signed_out" | "kicked" | "banned";
  readonly reason?: string;
}

/** What a player sends to its connections. */
export type PlayerOutput =
  | News
  | Dismissal
  | { readonly type: "news"; readonly message: PersonalMessage }
  | { readonly type: "blocksChanged"; readonly player: string; readonly keys: readonly string[] }
  | { readonly type: "accountChanged"; readonly player: string; readonly registered: boolean };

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
