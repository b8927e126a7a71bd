/**
 * Who hears what is said in a room. With the game's `hears`, each listener has line numbers and
 * latest lines of their own, so that no gap tells of what they did not hear.
 */
import { LIMITS } from "../../../protocol/limits.ts";
import type { MayWhisper } from "../messages.ts";
import { type Onlooker, sightOf } from "../sight.ts";
import { roleOf } from "../stored/standing.ts";
import { seatOf, type StoredLine, taken } from "../stored/state.ts";
import { keyOfSeat, numberFor, viewerKeys } from "../stored/unseen.ts";
import { isOnline, type Room } from "./room.ts";

/** However many circles of listeners a game makes, a room keeps no more lines. */
const MOST_LINES = 10 * LIMITS.chatLines;

/** Before and after a match everyone hears everyone, and a seat always hears itself. */
function hears(
  { setting, stored: { match } }: Room,
  speaker: number | null,
  listener: number | null,
): boolean {
  if (!match || match.result || speaker !== null && speaker === listener) return true;
  return setting.game.hears?.(match.state, speaker, listener) ?? true;
}

/**
 * The rules have no say unless both players are in the room, or have left a seat of its match.
 * A room that has just moved or restarted has no viewers yet, so it is told who is `watching`.
 */
export function hearsWhisper(room: Room, { speaker, listener, watching }: MayWhisper): boolean {
  const [from, to] = [speaker, listener].map((player) =>
    seatOf(room.stored, player) ??
      (isOnline(room.presence, player) || watching.includes(player) || roleOf(room.stored, player)
        ? null
        : taken(room.stored).find(({ member }) => member.id === player)?.seat)
  );
  return from === undefined || to === undefined || hears(room, from, to);
}

/** A line's number for a seat or a spectator, or 0 if it did not reach them. */
export function lineFor(
  { stored }: Room,
  { line, heard }: StoredLine,
  seat: number | null,
): number {
  return heard ? numberFor(heard, keyOfSeat(stored, seat)) : line;
}

export function chatFor(room: Room, who: Onlooker): readonly StoredLine[] {
  if (!room.setting.game.hears || sightOf(who, false) === "everything") return room.chat;
  return room.chat
    .map((said) => ({ ...said, line: lineFor(room, said, typeof who === "number" ? who : null) }))
    .filter(({ line }) => line > 0).slice(-LIMITS.chatLines);
}

/** The room's chat with one more line at its end. */
export function withLine(
  room: Room,
  said: Omit<StoredLine, "line">,
  speaker: number | null,
): StoredLine[] {
  const line = (room.chat.at(-1)?.line ?? 0) + 1;
  if (!room.setting.game.hears) return [...room.chat, { ...said, line }].slice(-LIMITS.chatLines);
  const listeners = viewerKeys(room.stored).map(([seat, key]) => ({
    key,
    reached: hears(room, speaker, seat),
    lines: room.chat.filter((earlier) => lineFor(room, earlier, seat) > 0),
    seat,
  }));
  const heard = Object.fromEntries(listeners.map(({ key, reached, lines, seat }) => {
    const last = lines.at(-1);
    return [key, reached ? (last ? lineFor(room, last, seat) : 0) + 1 : 0];
  }));
  const latest = [room.chat, ...listeners.map(({ lines }) => lines)];
  const kept = new Set(latest.flatMap((lines) => lines.slice(-LIMITS.chatLines)));
  return [...room.chat.filter((one) => kept.has(one)), { ...said, line, heard }].slice(-MOST_LINES);
}
