/**
 * Turns the passing of time into entries. What is due is read from the room when its one timer
 * fires, so a timer that a move has overtaken finds nothing to do, and most moves set none.
 */
import { seatsOnTurn } from "../../../games/contract/game.ts";
import { nextDue, nextDueTime } from "../../../games/engine/due.ts";
import type { Match } from "../../../games/engine/match.ts";
import { deadlineOf, turnDeadline, turnSinceOf } from "../../../games/engine/turns.ts";
import { NONE } from "../../runtime/lists.ts";
import { playedOf, statusOf } from "../stored/state.ts";
import { change, type Draft, notify, playTime, record } from "./draft.ts";
import {
  isActive,
  isPaused,
  isUnattended,
  nextExpiry,
  NOTE_EVERY_MS,
  resumesAt,
  type Room,
  stoppedAt,
  whenAt,
} from "./room.ts";
import { tick } from "./ticks.ts";

const LONGEST_WARNING_MS = 30_000;
/** A game that keeps setting timers for this instant goes on when the room's timer next fires. */
const TIMERS_AT_ONCE = 100;
/** A timer that repeats catches up so often in one go. The rest of its backlog is time that is lost. */
const REPEATS_AT_ONCE = 2;
const LONGEST_STEP_MS = 250;
/** Nearly every match has a long limit on its turns, which is noted only so often in one turn. */
const NOTES_A_TURN = 10;
/** Rooms make their notes at moments this far apart, so that many share a commit. */
const NOTE_SLOT_MS = 250;

/** The clock runs exactly while a match can be played and saved. */
export function keepTime(draft: Draft): Draft {
  const { room, now } = draft;
  // Its clock says when to wake it.
  if (room.sleeping) return draft;
  const runs = statusOf(room.stored) === "playing" && !isPaused(room) && isActive(room) &&
    !isUnattended(room);
  if (runs === (room.clock.since !== null)) return draft;
  if (runs && room.stored.spec.slow && room.stored.header!.beganMs === undefined) {
    const at = playTime(draft);
    return keepTime(record(draft, { type: "resumed", at, beganMs: now.ms - at }));
  }
  // A slow match's time has gone on while its room was not running.
  const beganMs = runs ? room.stored.header!.beganMs ?? now.ms : now.ms;
  const playedMs = Math.max(playTime(draft), Math.floor(now.ms - beganMs));
  return change(draft, {
    clock: runs ? { playedMs, since: now.ms } : stoppedAt(playedMs),
    warned: -1,
  });
}

/** Plays the game's timers that are overdue. A tick or a turn's end yields to a move that got here first. */
export function catchUp(draft: Draft, endTurns: boolean): Draft {
  const at = playTime(draft);
  let next = draft;
  /** The keys of timers, and null for ticks. */
  let fired: readonly (string | null)[] = NONE;
  for (let count = 0; count < TIMERS_AT_ONCE && next.room.clock.since !== null; count++) {
    const match = next.room.stored.match!;
    const due = nextDueTime(match) <= at && nextDue(match);
    if (!due || due.type !== "timer" && !endTurns) break;
    const repeats = due.type === "timer" || due.type === "tick";
    if (repeats && due.at > match.now && !next.room.stored.spec.slow) {
      const key = due.type === "timer" ? due.key : null;
      if (fired.filter((other) => other === key).length === REPEATS_AT_ONCE) return rest(next, 0);
      fired = [...fired, key];
    }
    const dueAt = Math.max(due.at, match.now);
    next = due.type === "tick" ? tick(next, dueAt) : record(next, { ...due, at: dueAt });
  }
  return next;
}

/** The match's time gives back what its last step took, and any backlog, and stands still for a while. */
export function rest(draft: Draft, forMs: number): Draft {
  const { room: { clock, stored: { match } }, now } = draft;
  if (clock.since === null) return draft;
  const playedMs = Math.max(
    match!.now,
    clock.playedMs,
    Math.min(playTime(draft) - LONGEST_STEP_MS, nextDueTime(match!) - 1),
  );
  return change(draft, { clock: { playedMs, since: now.ms + forMs } });
}

export function isResting({ room, now }: Draft): boolean {
  return (room.clock.since ?? now.ms) > now.ms;
}

export function warnOfTurn(draft: Draft): Draft {
  const { room } = draft;
  if (room.clock.since === null || warningAt(room) > playTime(draft)) return draft;
  const [match, at] = [room.stored.match!, playTime(draft)];
  return seatsOnTurn(match.turn).reduce((next, seat) => {
    if (warningOf(match, seat, room.warned) > at) return next;
    const seconds = Math.ceil((deadlineOf(match, seat) - at) / 1000);
    return notify(next, "turn_warning", { seconds }, seat);
  }, change(draft, { warned: at }));
}

/**
 * Stores how far a turn's clock has run, once that is so far beyond what is stored. The note replaces
 * the room's snapshot, so the journal does not grow and nobody gets an update.
 */
export function noteTime(draft: Draft, afterMs?: number): Draft {
  const { room, room: { stored } } = draft;
  const playedMs = playTime(draft);
  if (!isActive(room) || playedMs < noteAt(room, afterMs)) return draft;
  return change(draft, { stored: { ...stored, header: { ...stored.header!, playedMs } } });
}

/** A slow match needs no notes, since it runs by the server's uptime. */
function noteAt(
  { stored, stored: { match, spec }, setting: { game } }: Room,
  afterMs?: number,
): number {
  if (!match || match.result || spec.slow) return Infinity;
  if (game.secretTurn) return resumesAt(game, stored);
  if (turnDeadline(match) === Infinity) return Infinity;
  const everyMs = Math.max(NOTE_EVERY_MS, match.clock ? 0 : match.turnMs / NOTES_A_TURN);
  return playedOf(stored) + (afterMs ?? everyMs);
}

/** When the room has something to do by itself, on the server's clock. */
export function nextDueAt(room: Room): number {
  if (!isActive(room)) return room.closing ? Infinity : room.deadlines.backoff;
  const { clock, stored: { match } } = room;
  const inMatch = match ? Math.min(nextDueTime(match), warningAt(room)) : Infinity;
  const note = whenAt(clock, noteAt(room));
  // Under `secretTurn`, a restart counts on the note's exact time.
  const shared = room.setting.game.secretTurn
    ? note
    : Math.ceil(note / NOTE_SLOT_MS) * NOTE_SLOT_MS;
  return Math.min(nextDeadline(room), whenAt(clock, inMatch), shared);
}

/** The same for all that is no part of the match. */
export function nextDeadline(
  { deadlines: { unused, bot, countdown, idle }, presence }: Room,
): number {
  return Math.min(unused, bot, countdown, idle, nextExpiry(presence));
}

function warningAt({ stored: { match }, warned }: Room): number {
  let first = Infinity;
  for (const seat of seatsOnTurn(match!.turn)) {
    first = Math.min(first, warningOf(match!, seat, warned));
  }
  return first;
}

function warningOf(match: Match, seat: number, warned: number): number {
  const deadline = deadlineOf(match, seat);
  const turnMs = deadline - turnSinceOf(match, seat);
  const at = deadline - Math.min(LONGEST_WARNING_MS, Math.floor(turnMs / 3));
  return at > warned ? at : Infinity;
}
