/**
 * The pace of walking in real-time games. A step that comes too early is kept until its moment and
 * a newer one replaces it, so a held key moves smoothly and stops at once.
 */
import type { Effect } from "../contract/game.ts";
import type { Direction } from "./grid.ts";

/** One seat's pace. */
export interface Pace {
  readonly nextStepAt: number;
  /** The early step that waits for `nextStepAt`. */
  readonly kept: Direction | null;
}

/** A new pace, and the timers to set or cancel for it. */
export interface Paced {
  readonly pace: Pace;
  readonly effects: readonly Effect[];
}

export const RESTED: Pace = { nextStepAt: 0, kept: null };

const TIMER_PREFIX = "step:";

/** Paces a step. Walk it now, unless it is the new pace's `kept`. */
export function paceStep(
  pace: Pace,
  dir: Direction,
  { seat, now, stepMs }: { readonly seat: number; readonly now: number; readonly stepMs: number },
): Paced {
  const afterMs = pace.nextStepAt - now;
  if (afterMs <= 0) {
    return { pace: { nextStepAt: now + stepMs, kept: null }, effects: cancelled(pace, seat) };
  }
  const timer: Effect = { type: "setTimer", key: TIMER_PREFIX + seat, afterMs };
  return { pace: { ...pace, kept: dir }, effects: pace.kept ? [] : [timer] };
}

/** Drops the kept step, for a player who is no longer where they were when they asked for it. */
export function forgetStep(pace: Pace, seat: number): Paced {
  return { pace: pace.kept ? { ...pace, kept: null } : pace, effects: cancelled(pace, seat) };
}

function cancelled({ kept }: Pace, seat: number): Effect[] {
  return kept ? [{ type: "cancelTimer", key: TIMER_PREFIX + seat }] : [];
}

/** The seat whose kept step a timer brings due, or null for any other timer. */
export function seatOfStepTimer(key: string): number | null {
  return key.startsWith(TIMER_PREFIX) ? Number(key.slice(TIMER_PREFIX.length)) : null;
}

/** A gap between steps that is safely past `stepMs`, so that none of them replaces another. */
export function unhurriedMs({ stepMs }: { readonly stepMs: number }): number {
  return stepMs === 0 ? 0 : stepMs + 20;
}
