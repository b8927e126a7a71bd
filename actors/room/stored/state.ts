/** All of a room that survives a restart. It is stored as a snapshot: only ever add to it. */
import type { OnTurn, Result } from "../../../games/contract/game.ts";
import type { Match, MatchSetup } from "../../../games/engine/match.ts";
import { turnDeadline } from "../../../games/engine/turns.ts";
import type { RoomOptions } from "../../../games/engine/options.ts";
import type { ChatLine, RoomStatus } from "../../../protocol/records.ts";
import type { Member } from "./entries.ts";
import { type Counter, type Key, playerInMatch } from "./receipts.ts";
import type { ByViewer } from "./unseen.ts";

/** What its creator may ask of a room, whatever the game. */
export interface Terms {
  /** While it waits, its seats last a day without their players, and it begins when all are there. */
  readonly keep?: true;
  /** Its match goes on by the calendar, whoever is there. */
  readonly slow?: true;
  readonly unrated?: true;
  /** As its game says: people come and go while its match runs. */
  readonly dropIn?: true;
  /** The names of those who may sit, besides the creator. */
  readonly for?: readonly string[];
  /** Their ids. Where a name was nobody's, it has none, and whoever comes by that name may sit. */
  readonly forIds?: readonly (string | null)[];
  /** The one whom it is for gets an invitation. */
  readonly challenge?: true;
  /** Its creator hosts it on a shared screen, and never sits. */
  readonly screen?: true;
}

/** What is settled when a room opens. */
export interface RoomSpec extends Terms {
  /** Never used again, unlike the name. */
  readonly id: string;
  readonly name: string;
  readonly game: string;
  readonly version: number;
  readonly options: RoomOptions;
  readonly private: boolean;
  /** For a room that `play` sends people to, what they ask for: the game and the preset. */
  readonly queue: string | null;
  /** A player's id, or null for an operator, whose room stays open while it is empty. */
  readonly creator: string | null;
  readonly openedAt: number;
  readonly fixture?: Fixture;
}

/** What makes a room one match of a tournament. */
export interface Fixture {
  /** The tournament's id. */
  readonly tournament: string;
  /** What people call it. One from format 2 has none if its tournament was gone by the upgrade. */
  readonly title?: { readonly tournament: string; readonly round: number };
  /** By seat. Nobody else may sit, and the match begins when they all do. */
  readonly members: readonly Member[];
  /** How long a seat waits for a player who has dropped. */
  readonly holdMs: number;
  /** Others are yet to play its seed, so nobody may watch. */
  readonly sealed: boolean;
}

export interface Seat {
  readonly member: Member;
  /** An account's, when it sat down or the match began. */
  readonly rating?: number;
  /** What the app had given for its user when they sat down. */
  readonly data?: unknown;
  readonly wish: unknown;
  /** The `seq` at which it was taken. */
  readonly since: number;
  readonly connected: boolean;
  readonly ready: boolean;
  readonly rematch: boolean;
  /** Its player has gone, but the match still counts the seat. */
  readonly left: boolean;
}

export interface MatchHeader {
  readonly id: string;
  readonly setup: MatchSetup;
  readonly startedAt: number;
  /** The `seq` of the entry that began it, or after which `setup.from` stands. */
  readonly beganSeq: number;
  /** Of a long match that people drop into: where it first began, and where its record will next. */
  readonly firstSeq?: number;
  readonly mark?: { readonly seq: number; readonly match: Match };
  /** In a slow room, the server's uptime then, plus any time that it stood. None while it stands. */
  readonly beganMs?: number;
  /** How far a chess clock had run when that was last noted. No entry sets it: a snapshot has it. */
  readonly playedMs?: number;
}

export interface RoomState {
  readonly spec: RoomSpec;
  readonly seq: number;
  /** Null is a free seat, which only a waiting room has. */
  readonly seats: readonly (Seat | null)[];
  /** Both are null while the room waits. */
  readonly header: MatchHeader | null;
  readonly match: Match | null;
  /** Of a sealed match that is over: how it stood before its last input, which its players are shown. */
  readonly beforeEnd?: Match;
  /** How many matches have begun here. */
  readonly matches: number;
  readonly counters?: readonly Counter[];
  /** How many entries each viewer has not been told of. */
  readonly unseen?: ByViewer;
  /** The seats that have yet to act in this match. */
  readonly unmoved?: readonly number[];
  /** In a room that people drop into, the date at which the last of them went. */
  readonly lastLeftAt?: number;
  /** The seat whose offer of a draw stands. */
  readonly drawOffer?: number;
  /** It outlasts its maker's moves. */
  readonly drawLasts?: true;
  /** The seat that asks to take its last move back. */
  readonly takebackOffer?: number;
  /** Where moves may be taken back: the `seq` of each seat's last. */
  readonly lastMoves?: readonly number[];
  /** The id of the last player who had gone when a rematch was asked for, and whether that still invites them. */
  readonly rival?: { readonly id: string; readonly invited: boolean };
  /** Who has a place but no seat: a screen's host, and latecomers in the order that they came. */
  readonly standing?: readonly Member[];
  /** The latest to be kicked, with the date of that. */
  readonly kicked?: readonly (Pick<Member, "id" | "name"> & { readonly date: number })[];
}

/** A line of a room's chat. The lines are stored beside the journal, and end with the room. */
export interface StoredLine extends ChatLine, Partial<Key> {
  readonly date: number;
  /** The speaker's id. Lines from format 2 have none. */
  readonly player?: string;
  /** In a game with `hears`: its `line` for each listener, or 0 for one whom it did not reach. */
  readonly heard?: ByViewer;
}

/** What a room's actor begins with. */
export interface Restored {
  readonly room: RoomState;
  readonly chat: readonly StoredLine[];
}

/** What snapshots of the formats 1 and 2 have beyond today's. */
interface OlderState extends RoomState {
  readonly seats: readonly (Seat & { played?: { n: number; seq: number } | null } | null)[];
  readonly chat?: readonly Omit<StoredLine, "line">[];
}

/** A snapshot of any format as today's, and the chat that it held. */
export function upgraded({ chat = [], ...room }: OlderState): Restored {
  const counters = room.counters ?? room.seats.flatMap((seat) => {
    if (!seat?.played || !room.header) return [];
    const receipts = [{ ref: seat.played.n, seq: seat.played.seq }];
    return { by: playerInMatch(seat.member.id, room.header.id), receipts };
  });
  return { room: { ...room, counters }, chat: chat.map((said, at) => ({ ...said, line: at + 1 })) };
}

export function openedRoom(spec: RoomSpec): RoomState {
  return { spec, seq: 0, seats: [], header: null, match: null, matches: 0, counters: [] };
}

export function statusOf({ match }: RoomState): RoomStatus {
  if (!match) return "waiting";
  return match.result ? "over" : "playing";
}

/** The seat that a player has and has not left, or null. */
export function seatOf({ seats }: RoomState, player: string): number | null {
  const seat = seats.findIndex((seat) => seat?.member.id === player && !seat.left);
  return seat === -1 ? null : seat;
}

/** The seats that are taken, with their numbers. */
export function taken({ seats }: RoomState): (Seat & { readonly seat: number })[] {
  return seats.flatMap((held, seat) => held ? [{ ...held, seat }] : []);
}

/** The seats of people, as against bots, who have not left. */
export function people(state: RoomState): (Seat & { readonly seat: number })[] {
  return taken(state).filter(({ member, left }) => !member.bot && !left);
}

export function resultOf({ match }: RoomState): Result | null {
  return match?.result ?? null;
}

/** The milliseconds of play that are stored, from which the match goes on after a restart. */
export function playedOf({ match, header }: RoomState): number {
  return Math.max(match?.now ?? 0, header?.playedMs ?? 0);
}

/** Whether someone who is still in the match has yet to move, outside a tournament. */
export function isAbortable({ spec, match, unmoved }: RoomState): boolean {
  if (!unmoved?.length || !match || match.result || spec.fixture) return false;
  return unmoved.some((seat) => !match.out.includes(seat));
}

/** Whether the room's terms and these players let a match be rated. */
export function mayBeRated(spec: RoomSpec, members: readonly Member[]): boolean {
  return !spec.unrated && spec.options.seed === undefined && members.every(({ bot }) => !bot) &&
    members.filter(({ registered }) => registered).length >= 2;
}

export function turnOf({ match }: RoomState): OnTurn {
  return match?.turn ?? null;
}

export function hasClocks({ match }: RoomState): boolean {
  return !!match && (!!match.clock || turnDeadline(match) < Infinity);
}
