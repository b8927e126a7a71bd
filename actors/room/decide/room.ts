/**
 * All that a running room knows, as one immutable value: what it stores, its match's clock, and who
 * is there. The functions here only read such a value or make another.
 */
import type { Game, Step } from "../../../games/contract/game.ts";
import { nameKey } from "../../../protocol/names.ts";
import type { Command } from "../../../protocol/requests.ts";
import { appended, NONE, orNone } from "../../runtime/lists.ts";
import type { Address } from "../../runtime/mod.ts";
import {
  type Attendee,
  type Follow,
  type Request,
  roomAddress,
  type RoomOutput,
} from "../messages.ts";
import type { Member } from "../stored/entries.ts";
import {
  people,
  playedOf,
  type RoomSpec,
  type RoomState,
  seatOf,
  statusOf,
  type StoredLine,
} from "../stored/state.ts";

/** How long a new room waits for its creator to sit down. */
const UNUSED_MS = 10_000;

/** What stays the same while a room runs. */
export interface Setting {
  readonly game: Game;
  /** What the ids and seeds that the room makes are derived from, so that none can be guessed. */
  readonly secret: string;
  /** How long a seat waits for a player who has dropped. */
  readonly holdMs: number;
  /** How long a quick match waits before it takes a bot. 0 is for ever. */
  readonly botAfterMs: number;
  readonly maxSpectators?: number;
}

/** An action that asked for a place, and the requests of its connection that have come since. */
export interface Undecided {
  readonly request: Request;
  readonly ticket: number;
  /** The connection's request window is its bound. */
  readonly later: readonly Request[];
}

/** When each of the room's own waits ends, on the server's clock. Infinity: there is none. */
export interface Deadlines {
  /** Its creator has not come. */
  readonly unused: number;
  /** A quick match takes a bot. */
  readonly bot: number;
  /** A quick match of many seats begins. */
  readonly countdown: number;
  /** After a failed commit, it may again make entries of its own accord. */
  readonly backoff: number;
  /** A slow room falls asleep, or one that people drop into. */
  readonly idle: number;
}

/** A message that goes out once every entry before it is committed. */
export interface Output {
  readonly to: Address;
  readonly message: unknown;
  /** A full mailbox may turn it down, since its owner then asks for the whole state. */
  readonly offered: boolean;
}

/** What a crowd's lean viewers will be told in one update, and the answers that must follow that. */
export interface Untold {
  readonly steps: readonly Step<unknown, unknown>[];
  readonly answers: readonly Output[];
}

export interface Room {
  readonly address: Address;
  readonly setting: Setting;
  /** The part that survives a restart. It changes only by an entry. */
  readonly stored: RoomState;
  readonly presence: Presence;
  readonly clock: MatchClock;
  readonly deadlines: Deadlines;
  readonly undecided: readonly Undecided[];
  readonly untold: Untold | null;
  /** The actions that wait for the next tick. Their connections' request windows are its bound. */
  readonly queued: readonly Request<Command<"act">>[];
  /** Up to when players have been warned of their turns' ends, in milliseconds of play. */
  readonly warned: number;
  /** The latest lines, which are stored too. */
  readonly chat: readonly StoredLine[];
  /** Commits that failed in a row. */
  readonly failures: number;
  readonly draining: boolean;
  /** Its last batch is on its way. */
  readonly closing: boolean;
  /** That batch puts it to sleep, and does not close it. */
  readonly sleeping?: true;
  /** It has lately asked for more than its share of its node. */
  readonly slowed?: true;
}

/** A room as it is when its actor starts, with nobody in it yet. */
export function roomOf(
  setting: Setting,
  stored: RoomState,
  nowMs: number,
  chat: readonly StoredLine[] = NONE,
): Room {
  const unused = stored.seq === 0 ? nowMs + UNUSED_MS : Infinity;
  return {
    address: roomAddress(stored.spec.name),
    setting,
    stored,
    presence: afterRestart(stored, nowMs, setting.holdMs),
    clock: stoppedAt(resumesAt(setting.game, stored)),
    deadlines: { unused, bot: Infinity, countdown: Infinity, backoff: Infinity, idle: Infinity },
    undecided: NONE,
    untold: null,
    queued: NONE,
    warned: -1,
    chat,
    failures: 0,
    draining: false,
    closing: false,
  };
}

/** After a restart, a match waits for those who were connected. */
export function isPaused({ presence, stored }: Room): boolean {
  return presence.awaited.length > 0 && statusOf(stored) === "playing" && !stored.spec.dropIn;
}

/** A match that people drop into waits for none of them, but stands still while none is there. */
export function isUnattended({ presence, stored }: Room): boolean {
  return !!stored.spec.dropIn &&
    !presence.viewers.some(({ seat, member }) => seat !== null && !member.bot);
}

/** From so many viewers on, a room in which all act at once speaks by the beat, if not by ticks. */
const CROWD = 8;

export function isCrowded({ presence, stored: { match }, setting }: Room): boolean {
  return presence.viewers.length >= CROWD && match?.turn === null && !match.result &&
    match.tickAt === undefined && !setting.game.secretTurn;
}

/** Whether it may make entries of its own accord. */
export function isActive({ closing, deadlines }: Room): boolean {
  return !closing && deadlines.backoff === Infinity;
}

/** Milliseconds of play. They stand still while a match is paused, over, or cannot be saved. */
export interface MatchClock {
  readonly playedMs: number;
  /**
   * Since when it has run on from there, on the server's clock. Null while it stands, and in the
   * future while its room rests.
   */
  readonly since: number | null;
}

export function stoppedAt(playedMs: number): MatchClock {
  return { playedMs, since: null };
}

/** A kill gives a player on a chess clock back this much at most, and the time of one commit. */
export const NOTE_EVERY_MS = 4000;

/**
 * Where a match's time goes on after a restart. If that were the time of a secret input, countdowns
 * would give it away. So under `secretTurn` it is where the next note of the time was due.
 */
export function resumesAt({ secretTurn }: Game, stored: RoomState): number {
  const playedMs = playedOf(stored);
  if (!secretTurn || stored.spec.slow || statusOf(stored) !== "playing") return playedMs;
  return playedMs - playedMs % NOTE_EVERY_MS + NOTE_EVERY_MS;
}

export function readClock({ playedMs, since }: MatchClock, nowMs: number): number {
  return since === null ? playedMs : playedMs + Math.max(0, Math.floor(nowMs - since));
}

/** When, on the server's clock, it will show `atMs`. */
export function whenAt({ playedMs, since }: MatchClock, atMs: number): number {
  return since === null ? Infinity : since + atMs - playedMs;
}

const KEPT_MS = 86_400_000;
const SLOW_KEPT_MS = 14 * KEPT_MS;

export function isInvited(
  spec: Pick<RoomSpec, "for" | "forIds" | "creator">,
  { id, name, bot, user }: Pick<Member, "id" | "name" | "bot" | "user">,
): boolean {
  if (!spec.for || bot || id === spec.creator) return true;
  return spec.for.some((invited, at) => {
    const known = spec.forIds?.[at];
    return known ? known === id : invited === user || nameKey(invited) === nameKey(name);
  });
}

/** How long a seat waits for a player who is not there. */
export function holdMs({ stored, setting }: Room): number {
  const { keep, slow, fixture } = stored.spec;
  if (fixture) return fixture.holdMs;
  switch (statusOf(stored)) {
    case "waiting":
      return Math.max(setting.holdMs, slow ? SLOW_KEPT_MS : keep ? KEPT_MS : 0);
    case "playing":
      return slow ? Infinity : setting.holdMs;
    case "over":
      return setting.holdMs;
  }
}

/** A kept room or a screen's may fill while someone is away, who would then lose without a move. */
export function waitsForAbsent({ stored, presence }: Room): boolean {
  return (stored.spec.keep ?? stored.spec.screen) === true && !stored.spec.slow &&
    people(stored).some(({ member }) => !isOnline(presence, member.id));
}

/** After a restart, how long the first player is waited for at the least, and then the rest. */
const WAIT_FOR_FIRST_MS = 15 * 60_000;
const WAIT_FOR_REST_MS = 30_000;

/** A connection or a bot that looks at the room. One member may have several. */
export interface Viewer extends Attendee {
  readonly address: Address<RoomOutput>;
  /** The address in short, for receipts. */
  readonly id: string;
  /** Null for a spectator. */
  readonly seat: number | null;
}

export interface Presence {
  readonly viewers: readonly Viewer[];
  /** The actors of seated players who have a connection that looks elsewhere. */
  readonly followers: readonly Omit<Follow, "type">[];
  /** The ids of those who were connected before a restart, and are not back yet. */
  readonly awaited: readonly string[];
  readonly awaitedUntil: number;
  readonly anyoneBack: boolean;
  /** The seats that wait for a player who has dropped. */
  readonly holds: readonly { readonly player: string; readonly until: number }[];
}

export function afterRestart(stored: RoomState, nowMs: number, holdMs: number): Presence {
  // A slow match never pauses.
  const awaited = people(stored).filter((seat) => seat.connected && !stored.spec.slow).map((seat) =>
    seat.member.id
  );
  const forFirstMs = stored.spec.dropIn ? WAIT_FOR_REST_MS : Math.max(WAIT_FOR_FIRST_MS, holdMs);
  const awaitedUntil = nowMs + forFirstMs;
  return { viewers: NONE, followers: NONE, awaited, awaitedUntil, anyoneBack: false, holds: NONE };
}

export function viewerAt({ viewers }: Presence, address: Address): Viewer | undefined {
  return viewers.find((viewer) => viewer.address === address);
}

export function viewersOf({ viewers }: Presence, player: string): Viewer[] {
  return viewers.filter(({ member }) => member.id === player);
}

export function isOnline({ viewers }: Presence, player: string): boolean {
  return viewers.some(({ member }) => member.id === player);
}

/** Lets a connection in, in place of its member's connections of earlier generations. */
export function withViewer(
  presence: Presence,
  address: Address<RoomOutput>,
  { member, ratings, data, generation, views, lean, network }: Attendee,
  stored: RoomState,
): Presence {
  const others = presence.viewers.filter((other) =>
    other.address !== address && (other.member.id !== member.id || other.generation >= generation)
  );
  const id = address.slice(address.indexOf("/") + 1);
  const seat = seatOf(stored, member.id);
  return {
    ...presence,
    viewers: appended(others, {
      address,
      id,
      member,
      ratings,
      data,
      generation,
      views,
      lean,
      network,
      seat,
    }),
  };
}

export function changeViewer(presence: Presence, address: Address, to: Partial<Viewer>): Presence {
  const viewers = presence.viewers.map((one) => one.address === address ? { ...one, ...to } : one);
  return { ...presence, viewers };
}

export function without(presence: Presence, gone: (viewer: Viewer) => boolean): Presence {
  return { ...presence, viewers: presence.viewers.filter((viewer) => !gone(viewer)) };
}

export function withoutFollower(presence: Presence, address: Address): Presence {
  return { ...presence, followers: presence.followers.filter(({ from }) => from !== address) };
}

/** Gives each viewer the seat that the room has for it. The others stay the same objects. */
export function reseated(presence: Presence, { seats }: RoomState): Presence {
  const byMember = new Map(seats.map((held, seat) => [!held?.left && held?.member.id, seat]));
  const viewers = presence.viewers.map((viewer) => {
    const seat = byMember.get(viewer.member.id) ?? null;
    return seat === viewer.seat ? viewer : { ...viewer, seat };
  });
  return { ...presence, viewers };
}

/** A person has come to their seat. If they are the first, the rest have little time left. */
export function withFirstBack(presence: Presence, nowMs: number): Presence {
  if (presence.anyoneBack) return presence;
  return { ...presence, anyoneBack: true, awaitedUntil: nowMs + WAIT_FOR_REST_MS };
}

/** Holds the seats of just these players. A hold that has begun is never lengthened. */
export function withHolds(
  presence: Presence,
  absent: readonly string[],
  untilOf: (player: string) => number,
): Presence {
  const holds = absent.flatMap((player) => {
    const until = untilOf(player);
    const begun = presence.holds.find((hold) => hold.player === player && hold.until <= until);
    return until === Infinity ? [] : begun ?? { player, until };
  });
  return { ...presence, holds: orNone(holds) };
}

export function nextExpiry({ awaited, awaitedUntil, holds }: Presence): number {
  let first = awaited.length > 0 ? awaitedUntil : Infinity;
  for (const { until } of holds) first = Math.min(first, until);
  return first;
}
