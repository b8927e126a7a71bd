/** All that a running room knows, as one immutable value. */
import type { Game } from "../../../games/contract/game.ts";
import { NONE } from "../../lists.ts";
import type { Address } from "../../runtime/mod.ts";
import { type ChatLine, type Request, roomAddress } from "../messages.ts";
import { type RoomState, statusOf } from "../stored/state.ts";
import { type MatchClock, stoppedAt } from "./match_clock.ts";
import { afterRestart, type Presence } from "./presence.ts";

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
  /** A slow room falls asleep. */
  readonly idle: number;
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
  /** The end of the turn whose player has been warned, in milliseconds of play. */
  readonly warned: number;
  /** The latest lines. */
  readonly chat: readonly ChatLine[];
  /** Commits that failed in a row. */
  readonly failures: number;
  readonly draining: boolean;
  /** Its last batch is on its way. */
  readonly closing: boolean;
  /** That batch puts it to sleep, and does not close it. */
  readonly sleeping?: true;
}

/** A room as it is when its actor starts, with nobody in it yet. */
export function roomOf(setting: Setting, stored: RoomState, nowMs: number): Room {
  const unused = stored.seq === 0 ? nowMs + UNUSED_MS : Infinity;
  return {
    address: roomAddress(stored.spec.name),
    setting,
    stored,
    presence: afterRestart(stored, nowMs, setting.holdMs),
    clock: stoppedAt(stored.match?.now ?? 0),
    deadlines: { unused, bot: Infinity, countdown: Infinity, backoff: Infinity, idle: Infinity },
    undecided: NONE,
    warned: -1,
    chat: stored.chat ?? NONE,
    failures: 0,
    draining: false,
    closing: false,
  };
}

/** After a restart, a match waits for those who were connected. */
export function isPaused({ presence, stored }: Room): boolean {
  return presence.awaited.length > 0 && statusOf(stored) === "playing";
}

/** Whether it may make entries of its own accord. */
export function isActive({ closing, deadlines }: Room): boolean {
  return !closing && deadlines.backoff === Infinity;
}
