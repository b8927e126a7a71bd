/** What actors ask of storage. `server/store/` implements it. */
import type { Language } from "../games/contract/strings.ts";
import type { Match, MatchInput } from "../games/engine/match.ts";
import type { AuditEntry, Delivery, Sanction } from "../protocol/admin.ts";
import type { Account, Details } from "../protocol/admin_accounts.ts";
import type { Page, PageQuery, Rating } from "../protocol/records.ts";
import type { Vouched } from "./embedding/contract.ts";
import type {
  IdentityStore,
  InboxStore,
  KeyStore,
  Named,
  Posting,
  RefusalStore,
} from "./player/store.ts";
import type { Sleeper, SleepStore } from "./room/sleep/sleeper.ts";
import type { Entry } from "./room/stored/entries.ts";
import type { FinishedMatch } from "./room/stored/finished_match.ts";
import type { RoomState, StoredLine } from "./room/stored/state.ts";
import type { TournamentStore } from "./tournament/store.ts";

export type { AuditEntry, FinishedMatch, Sanction };

/** The store could not do what it was asked. It throws nothing else, so any other error is a bug. */
export class StoreError extends Error {
  override readonly name: string = "StoreError";
}

/** A commit failed in such a way that it may have gone through. Any other error means it did not. */
export class UnknownOutcomeError extends StoreError {
  override readonly name = "UnknownOutcomeError";
}

/** A list was asked for with a cursor that is not one of its own. */
export class BadCursorError extends StoreError {
  override readonly name = "BadCursorError";
  override readonly message = "The cursor is not one that this list gave out";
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
  /** With `opens`, if a player made it: the network whose limit it counts against. */
  readonly network?: string;
  /** The state at `seq`. It only shortens recovery, so a store may put off writing it. */
  readonly snapshot?: RoomState;
  /**
   * The snapshot may not be put off: it has a chess clock's time, which no entry has, or the entries
   * would take long to play again.
   */
  readonly urgent?: boolean;
  /** Who has taken or given up a seat in this room. */
  readonly seating?: readonly { readonly player: string; readonly seated: boolean }[];
  readonly finished?: readonly FinishedMatch[];
  /** The room's latest lines, in place of those that are stored. */
  readonly chat?: readonly StoredLine[];
  readonly news?: readonly Posting[];
  /** The key of the room's name, if invitations to it stand no longer. They then count as read. */
  readonly lapses?: string;
  /** Entries between two `seq`s that nothing will read again. The store may delete them. */
  readonly forgets?: { readonly after: number; readonly before: number };
  /** Frees the room's name and seats. The entries of its matches stay. */
  readonly closes?: boolean;
  /** The room then belongs to no node, and takes no batch until it is woken. */
  readonly sleeps?: Sleeper;
}

export interface StoredRoom {
  readonly snapshot: RoomState;
  /** Every entry since. */
  readonly entries: readonly Entry[];
  readonly chat?: readonly StoredLine[];
  /** The first entries of the snapshot's match, where `readRoom` has added them. */
  readonly opening?: readonly Entry[];
  /** From `readRoom`: this slow room could not be read, and has stored no entry since. */
  readonly wasUnreadable?: boolean;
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
  /**
   * Makes a sleeping room this server's to run. It may be repeated. Null if it is closed or another's.
   * In a cluster, one whose rules are not among `hosted` wakes with no owner, for a node that has them.
   */
  wakeRoom(
    key: string,
    hosted?: readonly { id: string; version: number }[],
  ): Promise<StoredRoom | null>;
}

export interface MatchQuery extends PageQuery {
  readonly game?: string;
  /** A player's id. */
  readonly player?: string;
  /** Also those of every guest who has had this name, by its `guestKey`. */
  readonly guest?: string;
  /** The key of a room's name. */
  readonly room?: string;
  /** Leaves out the private matches in which the player with this id had no seat. */
  readonly listedFor?: string;
}

export type TakeInputs = (inputs: readonly MatchInput[], snapshots: readonly Match[]) => void;

export interface HistoryStore {
  /** With `take`, the inputs go there a slice at a time, and not into the record. */
  match(id: string, take?: TakeInputs): Promise<RecordedMatch | null>;
  /** A room's committed entries after one `seq`, up to and with another, whichever node runs it. */
  entries(room: string, after: number, upTo: number): Promise<Entry[]>;
  /** Newest first. */
  matches(query: MatchQuery): Promise<Page<FinishedMatch>>;
  /** Best first. `withUsers` is for operators. */
  leaderboard(
    game: string,
    query: PageQuery,
    withUsers?: boolean,
  ): Promise<Page<Rating & { user?: string }>>;
  ratings(player: string): Promise<Rating[]>;
  /**
   * Deletes, in steps small enough not to hold up play, the matches that ended before one date and
   * the guests with no seat who went offline before another. Ratings stay as they are.
   */
  prune(
    before: {
      readonly matches: number;
      readonly guests: number;
      readonly sparesUnreported?: boolean;
    },
    date: number,
  ): Promise<void>;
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
  /** Makes or renames an account that has no password. If another has the name, it gets a suffix. */
  putAppUser(user: Named & { readonly app: Vouched }, lang: Language, date: number): Promise<void>;
  /** When this player's session ends. 0 if the app has never said. */
  vouchedUntil(id: string): Promise<number>;
  /** From now on, for good, each finished match is noted in its own commit until it is reported. */
  keepResults(): Promise<void>;
  /** An unreported match that is due, and that no other live node has claimed. New ones come first. */
  claimResult(
    date: number,
  ): Promise<{ number: number; attempts: number; match: FinishedMatch | null } | null>;
  /** When there will be one, unless another is noted. */
  nextResultDue(): Promise<number | null>;
  markReported(number: number): Promise<void>;
  /** Counts a failed attempt, and gives the claim up. */
  putOffResult(number: number, error: string, dueAt: number): Promise<void>;
  /** Makes all that have failed due. */
  retryResults(): Promise<void>;
  /** Gives up on a match, by its id. False if it was not waiting. */
  dropResult(match: string): Promise<boolean>;
  /** Newest first. */
  deliveries(page: PageQuery): Promise<Page<Delivery>>;
  /** How many have failed, up to 1,000. */
  stuckResults(): Promise<number>;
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
  /** How many open rooms the players of each network have made, whether they are awake or not. */
  roomCounts(): Promise<{ readonly network: string; readonly count: number }[]>;
  close(): Promise<void>;
}

export interface Student extends Details {
  readonly number: string | null;
}

/** An account that came from no roster has its login for a full name, and no columns. */
export interface StudentAccount extends Student {
  readonly id: string;
  readonly name: string;
  readonly user?: string;
  /** It has never signed in. */
  readonly unused: boolean;
}

export interface OperatorStore {
  /** Those whose login, full name or number contains `part`, a search key, in the order of logins. */
  accounts(part: string, page: PageQuery): Promise<Page<Account>>;
  /** The accounts with this login, or with the student's number. */
  studentsLike(login: string, student?: Student): Promise<StudentAccount[]>;
  /** Goes through every account that came from a roster. */
  students(fits: (student: StudentAccount) => boolean): Promise<StudentAccount[]>;
  studentById(id: string): Promise<StudentAccount | undefined>;
  /** Keeps what a roster says of a player, until their account is deleted. */
  setStudent(id: string, student: Student): Promise<void>;
  isNameFree(name: string): Promise<boolean>;
  /** Sets passwords, all or none. A guest becomes an account that nobody has signed in to yet. */
  registerAll(guests: readonly { readonly id: string; readonly hash: string }[]): Promise<void>;
  /** Remembers that a dashboard session was signed out of, for as long as it would have lasted. */
  endSession(id: string, endsAt: number, date: number): Promise<void>;
  hasSessionEnded(id: string): Promise<boolean>;
}
