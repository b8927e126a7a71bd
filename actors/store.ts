/** What actors ask of storage. `server/store/` implements it. */
import type { Language } from "../games/contract/strings.ts";
import type { MatchInput } from "../games/engine/match.ts";
import type { Account } from "../protocol/admin_accounts.ts";
import type { Page, Rating } from "../protocol/records.ts";
import type { InboxStore } from "./player/inbox_store.ts";
import type { KeyStore } from "./player/keys.ts";
import type { RefusalStore } from "./player/refusals_actor.ts";
import type { Sleeper, SleepStore } from "./room/sleep/store.ts";
import type { Entry } from "./room/stored/entries.ts";
import type { FinishedMatch } from "./room/stored/finished_match.ts";
import type { RoomState } from "./room/stored/state.ts";
import type { TournamentStore } from "./tournament/store.ts";

export type { FinishedMatch };

/** A commit failed in such a way that it may have gone through. Any other error means it did not. */
export class UnknownOutcomeError extends Error {
  override readonly name = "UnknownOutcomeError";
}

/** A list was asked for with a cursor that is not one of its own. */
export class BadCursorError extends Error {
  override readonly name = "BadCursorError";
  override readonly message = "The cursor is not one that this list gave out";
}

export interface PageQuery {
  readonly limit: number;
  readonly cursor?: string | null;
}

export interface RecordedMatch extends FinishedMatch {
  readonly inputs: readonly MatchInput[];
}

/** What one room commits at once: all of it, or none. Nothing in it is ever changed afterwards. */
export interface Batch {
  /** The room's id. */
  readonly room: string;
  /** The `seq` of the last entry, or with no entries the room's `seq` as it stands. */
  readonly seq: number;
  readonly entries: readonly Entry[];
  /** Opens the room under the key of its name. `snapshot` is then its first state. */
  readonly opens?: string;
  /** The state at `seq`. It only shortens recovery, so a store may put off writing it. */
  readonly snapshot?: RoomState;
  /** Who has taken or given up a seat in this room. */
  readonly seating?: readonly { readonly player: string; readonly seated: boolean }[];
  readonly finished?: readonly FinishedMatch[];
  /** Frees the room's name and seats. The entries of its matches stay. */
  readonly closes?: boolean;
  /** The room then belongs to no node, and takes no batch until it is woken. */
  readonly sleeps?: Sleeper;
}

export interface StoredRoom {
  readonly snapshot: RoomState;
  /** Every entry since. */
  readonly entries: readonly Entry[];
}

export interface RoomName {
  readonly id: string;
  readonly key: string;
}

export interface JournalStore {
  /**
   * Commits the batches of different rooms together. Returns the ids of the rooms whose batch was
   * turned down while the rest went through: the name that it opens is in use, it does not follow
   * on the room's last `seq`, or the room is not open or not this server's to write.
   */
  commit(batches: readonly Batch[]): Promise<readonly string[]>;
  /** After an {@link UnknownOutcomeError}: whether that batch is in the journal, for good. */
  hasCommitted(batch: Batch): Promise<boolean>;
  /** Resolves if a small write goes through. */
  probe(): Promise<void>;
  /** Every open room that is awake, and this server's to run. */
  openRooms(): Promise<RoomName[]>;
  /** Null if the room is closed, or not this server's to run. */
  openRoom(id: string): Promise<StoredRoom | null>;
  /** Makes a sleeping room this server's to run. It may be repeated. Null if it is closed or another's. */
  wakeRoom(key: string): Promise<StoredRoom | null>;
}

export interface Preferences {
  readonly lang: Language;
  readonly views: boolean;
}

/** Someone with a name: a guest, or an account. */
export interface Identity extends Preferences {
  readonly id: string;
  readonly name: string;
  readonly registered: boolean;
  /** Rises, from 1, with each sign-in that replaces the player's other connections. */
  readonly generation: number;
}

export interface KnownPlayer {
  readonly id: string;
  readonly name: string;
  readonly passwordHash: string | null;
}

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
   * owner nor a seat gives way: one with a history to another name, and any other by being deleted.
   */
  claimName(
    guest: Preferences & { readonly id: string; readonly name: string; readonly tokenHash: string },
    date: number,
  ): Promise<Identity | "online" | "seated" | "registered" | { readonly looksLike: string }>;
  findIdentity(key: string): Promise<KnownPlayer | null>;
  /** The id of the player who has this token. */
  playerOfToken(tokenHash: string): Promise<string | null>;
  /** Newest first. */
  tokensOf(id: string): Promise<{ readonly hash: string; readonly createdAt: number }[]>;
  /** Gives an account a token, beside its newest others or in place of them all. */
  addToken(id: string, tokenHash: string, beside: boolean, date: number): Promise<void>;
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
  /** With null, an account becomes a guest again, and loses its ratings and its history. */
  setPassword(id: string, passwordHash: string | null): Promise<void>;
  /** Puts another hash of the same password in place of one, unless that has changed since. */
  replaceHash(id: string, old: string, passwordHash: string): Promise<void>;
  setLanguage(id: string, lang: Language): Promise<void>;
  /** Voids a token, or with null every token. A guest who is left with none is deleted. */
  signOut(id: string, tokenHash: string | null): Promise<void>;
}

export interface MatchQuery extends PageQuery {
  readonly game?: string;
  /** A player's id. */
  readonly player?: string;
  /** Also those of every guest who has had this name, by its `guestKey`. */
  readonly guest?: string;
  /** The key of a room's name. */
  readonly room?: string;
}

export type TakeInputs = (inputs: readonly MatchInput[]) => void;

export interface HistoryStore {
  /** With `take`, the inputs go there a slice at a time, and not into the record. */
  match(id: string, take?: TakeInputs): Promise<RecordedMatch | null>;
  /** A room's committed entries after one `seq`, up to and with another, whichever node runs it. */
  entries(room: string, after: number, upTo: number): Promise<Entry[]>;
  /** Newest first. */
  matches(query: MatchQuery): Promise<Page<FinishedMatch>>;
  /** Best first. */
  leaderboard(game: string, query: PageQuery): Promise<Page<Rating>>;
  ratings(player: string): Promise<Rating[]>;
  /**
   * Deletes, in steps small enough not to hold up play, the matches that ended before one date and
   * the guests with no seat who went offline before another. Ratings stay as they are.
   */
  prune(before: { readonly matches: number; readonly guests: number }): Promise<void>;
}

/** A ban or a mute, of a name or of an address or range. */
export interface Sanction {
  readonly id: string;
  readonly kind: "ban" | "mute";
  readonly name: string | null;
  readonly address: string | null;
  readonly reason: string;
  readonly createdAt: number;
  /** Null is for ever. */
  readonly until: number | null;
}

export interface AuditEntry {
  readonly date: number;
  readonly action: string;
  readonly target: string | null;
  readonly details: Readonly<Record<string, unknown>>;
  /** The operator's address. */
  readonly from: string;
}

export interface ModerationStore {
  /** Oldest first. */
  sanctions(): Promise<Sanction[]>;
  addSanction(sanction: Sanction): Promise<void>;
  /** False if there was none. */
  removeSanction(id: string): Promise<boolean>;
  addAudit(entry: AuditEntry): Promise<void>;
  /** Newest first. */
  audit(query: PageQuery): Promise<Page<AuditEntry>>;
}

/** For an app that Parlor is part of. */
export interface EmbeddingStore {
  /** Makes or renames an account that has no password. Whoever had the name gets another. */
  putAppUser(id: string, name: string, lang: Language, date: number): Promise<void>;
  /** From now on, for good, each finished match is noted in its own commit until it is reported. */
  keepResults(): Promise<void>;
  /** The next unreported match after a number that no other live node has claimed. */
  claimResult(after: number): Promise<{ number: number; match: FinishedMatch | null } | null>;
  markReported(number: number): Promise<void>;
}

/** Calls that concern one room or one name take effect in the order that they were made. */
export interface Store
  extends
    OperatorStore,
    SleepStore,
    TournamentStore,
    RefusalStore,
    InboxStore,
    KeyStore,
    JournalStore,
    EmbeddingStore,
    IdentityStore,
    HistoryStore,
    ModerationStore {
  close(): Promise<void>;
}

export interface OperatorStore {
  /** Those whose name's key contains `part`, in the order of those keys. */
  accounts(part: string, page: PageQuery): Promise<Page<Account>>;
  isAccount(id: string): Promise<boolean>;
  /** Turns guests into accounts that nobody has signed in to yet: all of them, or none. */
  registerAll(guests: readonly { readonly id: string; readonly hash: string }[]): Promise<void>;
  /** Remembers that a dashboard session was signed out of, for as long as it would have lasted. */
  endSession(id: string, endsAt: number, date: number): Promise<void>;
  hasSessionEnded(id: string): Promise<boolean>;
}
