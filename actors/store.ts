/** What actors ask of storage. `server/store/` implements it. */
import type { Result } from "../games/contract/game.ts";
import type { MatchInput, MatchSetup } from "../games/engine/match.ts";
import type { Language } from "../games/contract/strings.ts";
import type { Page, Rating } from "../protocol/records.ts";
import type { Entry, Member } from "./room/stored/entries.ts";
import type { RoomState } from "./room/stored/state.ts";

/** A commit failed in such a way that it may have gone through. Any other error means it did not. */
export class UnknownOutcomeError extends Error {
  override readonly name = "UnknownOutcomeError";
}

/** A list was asked for with a cursor that is not one of its own. */
export class BadCursorError extends Error {
  override readonly name = "BadCursorError";
}

export interface PageQuery {
  readonly limit: number;
  readonly cursor?: string | null;
}

export interface FinishedMatch {
  readonly id: string;
  /** The room's name. */
  readonly room: string;
  /** Its room's name is the way in, and is shown to operators alone. */
  readonly private?: boolean;
  readonly game: string;
  readonly version: number;
  readonly setup: MatchSetup;
  /** By seat, late joiners included. */
  readonly members: readonly Member[];
  readonly result: Result;
  /** Its registered members' ratings change, in the commit that stores it. */
  readonly rated: boolean;
  readonly startedAt: number;
  readonly endedAt: number;
  /** Its inputs are among the room's entries after `beganSeq`, up to and with `endedSeq`. */
  readonly beganSeq: number;
  readonly endedSeq: number;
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
  /** In order. A player has one seat: taking another replaces it, and only this room's is given up. */
  readonly seating?: readonly { readonly player: string; readonly seated: boolean }[];
  readonly finished?: readonly FinishedMatch[];
  /** Frees the room's name and seats. The entries of its matches stay. */
  readonly closes?: boolean;
}

export interface StoredRoom {
  readonly snapshot: RoomState;
  /** Every entry since. */
  readonly entries: readonly Entry[];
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
  /** Every open room that is this server's to run. */
  openRooms(): Promise<StoredRoom[]>;
  /** Null if the room is closed, or not this server's to run. */
  openRoom(id: string): Promise<StoredRoom | null>;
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
  /** Rises with each connection that takes the identity, from 1. */
  readonly generation: number;
}

/** The player actor that takes an identity, and when. */
export interface Holder {
  readonly address: string;
  readonly date: number;
}

export interface Takeover {
  readonly identity: Identity;
  /** The key of the name of the room where it has a seat. */
  readonly room: string | null;
  /** The address of the player actor that had it last, which may be gone. */
  readonly previous: string | null;
}

/** Names are looked up by their `nameKey`. Tokens and passwords arrive here only as hashes. */
export interface IdentityStore {
  /**
   * Makes a guest, who is online, or says why the name is not free. A guest who is offline and has
   * no seat gives way, and is deleted. When a store opens, nobody on this server is online.
   */
  claimName(
    guest: Preferences & { readonly id: string; readonly name: string; readonly tokenHash: string },
    holder: Holder,
  ): Promise<Identity | "online" | "seated" | "registered">;
  /** Takes the identity that has this token, online and in its next generation. */
  resume(tokenHash: string, holder: Holder): Promise<Takeover | null>;
  /** The same for an account whose password was checked, with a new token in place of the old. */
  logIn(id: string, tokenHash: string, holder: Holder): Promise<Takeover | null>;
  findIdentity(
    key: string,
  ): Promise<{ id: string; name: string; passwordHash: string | null } | null>;
  /** With null, an account becomes a guest again, and loses its ratings and its history. */
  setPassword(id: string, passwordHash: string | null): Promise<void>;
  setPreferences(id: string, preferences: Preferences): Promise<void>;
  /** Marks it offline, unless a later generation has it. */
  release(identity: Identity, date: number): Promise<void>;
  /** Deletes a guest, or voids an account's token, unless a later generation has it. */
  signOut(identity: Identity): Promise<void>;
}

export interface MatchQuery extends PageQuery {
  readonly game?: string;
  /** A player's id. */
  readonly player?: string;
  /** The key of a room's name. */
  readonly room?: string;
}

export interface HistoryStore {
  match(id: string): Promise<RecordedMatch | null>;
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

/** Calls that concern one room or one name take effect in the order that they were made. */
export interface Store extends JournalStore, IdentityStore, HistoryStore, ModerationStore {
  close(): Promise<void>;
}
