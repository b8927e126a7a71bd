import type { SeatedPlayer, State } from "../../sdk/mod.ts";

/** What each part of a room's screen is given. */
export interface RoomProps {
  readonly state: State;
}

export function ownSeat(state: State): SeatedPlayer | undefined {
  return state.players.find(({ seat }) => seat === state.seat);
}

/** Whether the viewer is in a running match, and so has something to lose by leaving. */
export function isPlaying(state: State | null): boolean {
  return state?.status === "playing" && state.seat !== null && !ownSeat(state)?.out;
}
