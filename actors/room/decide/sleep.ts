/** When a slow room leaves memory, and what it leaves behind. */
import { nextDueTime, turnDeadline } from "../../../games/engine/match.ts";
import type { Sleeper } from "../sleep/store.ts";
import { statusOf, taken } from "../stored/state.ts";
import { change, type Draft, withDeadlines } from "./draft.ts";
import { whenAt } from "./match_clock.ts";
import type { Room } from "./room.ts";

/** Long enough for a page to reload. */
const IDLE_MS = 10_000;

/** Its last batch puts the room to sleep, once it has had nobody in it and nothing to do. */
export function sleepIfIdle(draft: Draft): Draft {
  const { room: { stored, presence, deadlines, closing }, now } = draft;
  if (!stored.spec.slow || closing) return draft;
  const empty = statusOf(stored) === "playing" &&
    presence.viewers.every(({ member }) => member.bot);
  if (!empty) return withDeadlines(draft, { idle: Infinity });
  if (now.ms >= deadlines.idle && !isBusy(draft.room, now.ms)) {
    return change(draft, { closing: true, sleeping: true });
  }
  const counting = now.ms < deadlines.idle && deadlines.idle < Infinity;
  return counting ? draft : withDeadlines(draft, { idle: now.ms + IDLE_MS });
}

function isBusy(room: Room, nowMs: number): boolean {
  const { seats, match } = room.stored;
  const { turn, claims } = match!;
  const botThinks = turn !== null && seats[turn]?.member.bot !== undefined;
  return botThinks || claims.length > 0 || room.clock.since === null ||
    wakeMs(room) < nowMs + IDLE_MS;
}

function wakeMs({ clock, stored: { match } }: Room): number {
  return Math.min(whenAt(clock, nextDueTime(match!)), Number.MAX_SAFE_INTEGER);
}

export function sleeperOf(room: Room): Sleeper {
  const { spec, seats, match } = room.stored;
  const turnEndsMs = whenAt(room.clock, turnDeadline(match!));
  return {
    room: spec.name,
    game: spec.game,
    members: taken(room.stored).map(({ member: { id, name } }) => ({ id, name })),
    turn: match!.turn === null ? null : seats[match!.turn]!.member.id,
    turnEndsMs: turnEndsMs < Infinity ? turnEndsMs : null,
    wakeMs: wakeMs(room),
  };
}
