/** What players ask of storage: who they are, how they sign in, and what they own. */
import type { Language } from "../../games/contract/strings.ts";
import type { Invitation, MissedResult, Whisper } from "../../protocol/messages.ts";
import type { Page, PageQuery, RefusedRequest } from "../../protocol/records.ts";
import type { TournamentEntry } from "../../protocol/tournaments.ts";
import type { Vouched } from "../embedding/contract.ts";
import type { Sleeper } from "../room/sleep/sleeper.ts";

export interface Preferences {
  readonly lang: Language;
  readonly views: boolean;
}

/** Someone with a name: a guest, or an account. */
export interface Identity extends Named, Preferences {
  readonly registered: boolean;
  /** Rises, from 1, with each sign-in that replaces the player's other connections. */
  readonly generation: number;
  readonly app?: Vouched;
}

export interface KnownPlayer extends Named {
  readonly passwordHash: string | null;
}

export interface StoredToken {
  readonly hash: string;
  readonly createdAt: number;
  /** Of the SSH key that it ends with. */
  readonly fingerprint: string | null;
  /** The id that its client gave itself. */
  readonly client: string | null;
  readonly label: string | null;
  /** When it lapses unless it is in use. Null if it is kept. */
  readonly endsAt: number | null;
}

/** Why a name is not free. */
export type NameHold = "online" | "seated" | "registered";

export interface Takeover {
  readonly identity: Identity;
  /** The other node that owned the player until now, if a live one did. */
  readonly previousNode: string | null;
}

/**
 * Names are looked up by their `nameKey`. Tokens and passwords arrive here only as hashes. A player
 * whose actor runs is owned by that actor's node, until it is released or the node is gone.
 */
export interface IdentityStore {
  /**
   * Makes a guest that this node owns, or says why the name is not free. A guest who has neither an
   * owner nor a seat gives way, and gets another name.
   */
  claimName(
    guest: Named & Preferences & { readonly tokenHash: string },
    date: number,
  ): Promise<Identity | NameHold | { readonly looksLike: string }>;
  findIdentity(key: string): Promise<KnownPlayer | null>;
  /** A name whose key begins like this, if anyone has one. */
  nameBeginning(start: string): Promise<string | null>;
  /** The node that runs a player who is online. */
  ownerOf(id: string): Promise<string | null>;
  /** The id of the player who has this token. */
  playerOfToken(tokenHash: string): Promise<string | null>;
  /** Newest first. */
  tokensOf(id: string): Promise<StoredToken[]>;
  /**
   * Gives an account a token, beside its newest others or in place of them all. One that comes by a
   * key is given only while that key is remembered.
   */
  addToken(
    id: string,
    tokenHash: string,
    beside: boolean,
    date: number,
    fingerprint?: string,
  ): Promise<void>;
  /** Says where a token is used, unless that has been said. */
  describeToken(tokenHash: string, client: string | null, label: string): Promise<void>;
  setTokenEnd(tokenHash: string, endsAt: number | null): Promise<void>;
  /** Makes this node the owner of a player who has this token, whoever was. */
  takeOver(
    id: string,
    tokenHash: string,
    changes: Partial<Preferences> & { readonly replaces: boolean },
    date: number,
  ): Promise<Takeover | null>;
  /** Makes this node the owner unless another is, which is then the `owner`. Null: no such player. */
  claim(id: string): Promise<{ readonly identity: Identity; readonly owner: string | null } | null>;
  /** Leaves a player that this node owns with no owner. */
  release(id: string, date: number): Promise<void>;
  /** The ids of the players that this node owns. */
  ownedPlayers(): Promise<string[]>;
  /** The keys of the rooms where a player has a seat, the newest first. */
  seatsOf(id: string): Promise<string[]>;
  /**
   * Ends the account's keys. With null, it becomes a guest again, and loses its ratings, history,
   * news, blocks and refusals. A `renewal` is a token that takes the place of all others.
   */
  setPassword(
    id: string,
    passwordHash: string | null,
    renewal?: { tokenHash: string; date: number },
  ): Promise<void>;
  /** Puts another hash of the same password in place of one, unless that has changed since. */
  replaceHash(id: string, old: string, passwordHash: string): Promise<void>;
  setLanguage(id: string, lang: Language): Promise<void>;
  /** Voids a token, or with null every token. A guest who is left with none is deleted. */
  signOut(id: string, tokenHash: string | null): Promise<void>;
}

export interface RememberedKey {
  readonly fingerprint: string;
  readonly createdAt: number;
}

export interface KeyStore {
  /** The server's host key: the first that was ever proposed. */
  hostKey(proposed: string): Promise<string>;
  /** A change of password ends them all. */
  keysOf(player: string): Promise<RememberedKey[]>;
  /** Only an account's newest keys are kept, as many as it may have devices. The token becomes the key's, as do those that came with it. */
  rememberKey(player: string, fingerprint: string, tokenHash: string, date: number): Promise<void>;
  /** Its tokens end with it. */
  forgetKey(player: string, fingerprint: string): Promise<void>;
}

/** A piece of news other than a result. `from` is the sender's name. Stored data is read by this type. */
export type Letter =
  | Omit<Whisper, "item" | "time">
  | Omit<Invitation, "item" | "time">
  | { readonly type: "declined"; readonly from: string }
  /** A room's host has kicked them. */
  | { readonly type: "unseated"; readonly room: string }
  /** Another has taken this guest's name. */
  | { readonly type: "renamed"; readonly old: string; readonly name: string };

/** News on its way into the store: a `letter`, or the result of a `match`. */
export interface Posting {
  readonly player: string;
  /** The id of the player who sent it, if one did. */
  readonly sender?: string;
  readonly time: number;
  readonly letter?: Letter;
  readonly match?: string;
}

export type StoredNews =
  & (Letter | MissedResult)
  & { readonly item: number; readonly time: number; readonly read: boolean };

export interface Named {
  readonly id: string;
  readonly name: string;
}

/** By game. */
export type Ratings = Readonly<Record<string, number>>;

export const NO_RATINGS: Ratings = {};

/** All that a player's actor reads back from the store. Each list is oldest first. */
export interface Holdings {
  readonly unread: readonly StoredNews[];
  /** By the key of the room's name. A room that is asleep has left a `sleeper`. */
  readonly seats: readonly { readonly key: string; readonly sleeper: Sleeper | null }[];
  /** One of a player who is `gone` only hides what they said, since their name is anyone's now. */
  readonly blocks: readonly (Named & { readonly gone?: true })[];
  /** In tournaments, each with the date of its last change. */
  readonly entries: readonly { readonly entry: TournamentEntry; readonly date: number }[];
  readonly ratings: Ratings;
  /** The room that the player was last watching, unless they left it of their own accord. */
  readonly watched: string | null;
}

export interface Recipient extends Named {
  readonly online: boolean;
  /** An account, or a guest who is connected or has a seat. Nobody else can take its name. */
  readonly expected: boolean;
  readonly blocksSender: boolean;
  /** Its unread letters, from all players and from this sender. */
  readonly waiting: number;
  readonly waitingFromSender: number;
}

export interface InboxStore {
  holdings(player: string): Promise<Holdings>;
  /** Newest first. */
  news(player: string, page: PageQuery): Promise<Page<StoredNews>>;
  post(posting: Posting): Promise<void>;
  /** Gives how many of the items the player has. */
  markRead(player: string, items: readonly number[]): Promise<number>;
  /** The player with this name's key, as the sender with this id finds them. */
  recipient(key: string, sender: string): Promise<Recipient | null>;
  /** To block a player also removes all news from them. */
  setBlock(player: string, other: Named, blocked: boolean): Promise<void>;
  setWatched(player: string, room: string | null): Promise<void>;
}

export interface RefusalStore {
  /** Oldest first. Those of a player who is gone are dropped. */
  addRefusals(player: string, refusals: readonly RefusedRequest[]): Promise<void>;
  /** The latest, newest first. */
  refusalsOf(player: string): Promise<RefusedRequest[]>;
}
