import type { Viewer } from "../contract/game.ts";
import type { Cell } from "../kit/grid.ts";
import { type Pace, RESTED } from "../kit/pacing.ts";
import type { Options, TreasureRoom, View } from "./schema.ts";

/** Where a visitor stands inside a room, and until when. */
export interface Visit extends Cell {
  readonly endsAt: number;
}

/** What the other players do not see of a seat. */
export interface Seat {
  readonly pace: Pace;
  /** It sent `enter`, and the room's decision is on its way. */
  readonly knocking: boolean;
  readonly visit: Visit | null;
}

export interface State {
  readonly options: Options;
  /** What a spectator sees, countdowns aside. Only events change it. */
  readonly world: View;
  readonly seats: readonly Seat[];
  /** The insides of rooms, by place. A room that is missing here is still full. */
  readonly insides: Readonly<Record<string, readonly string[]>>;
  readonly timeUp: boolean;
}

export const NEW_SEAT: Seat = { pace: RESTED, knocking: false, visit: null };

/** The name of the exclusive place that is the room at a cell. */
export function placeOf({ row, col }: Cell): string {
  return `${row}-${col}`;
}

export function insideOf({ insides, options: { roomSize } }: State, door: Cell): readonly string[] {
  return insides[placeOf(door)] ?? Array(roomSize).fill("T".repeat(roomSize));
}

/** The room as its visitor sees it, or null for a seat that is in none. */
export function treasureRoomOf(state: State, seat: number, now: number): TreasureRoom | null {
  const visit = state.seats[seat]?.visit;
  if (!visit) return null;
  const map = insideOf(state, state.world.players[seat]);
  return { seat, row: visit.row, col: visit.col, map, msLeft: Math.max(0, visit.endsAt - now) };
}

export function view(state: State, { seat, now, reveal, replay }: Viewer): View {
  const rooms = state.world.rooms.map((room) => {
    const visit = room.visitor === null ? null : treasureRoomOf(state, room.visitor, now);
    const timed = visit ? { ...room, msLeft: visit.msLeft } : room;
    return reveal || replay ? { ...timed, map: insideOf(state, room) } : timed;
  });
  const open = { ...state.world, rooms, msLeft: Math.max(0, state.options.timeLimitMs - now) };
  const treasureRoom = seat === null ? null : treasureRoomOf(state, seat, now);
  return treasureRoom ? { ...open, treasureRoom } : open;
}
