import type { Action } from "../../games/bombman/schema.ts";

/** A step is the same in both games. */
export type { Action };

export interface Workload {
  readonly spec: { readonly game: string; readonly options: Readonly<Record<string, number>> };
  readonly rooms: number;
  readonly seats: number;
  readonly needsReady: boolean;
  /** For how long the last action of a round still makes work. */
  readonly tailMs: number;
  /** What a player does again and again. It must step down first from the top row, or else up. */
  routine(atTop: boolean, room: number): Action[];
}

/** Short, since each round waits for its last bombs. */
const FUSE_MS = 500;
/** No match ends during a run. With no pacing, actions that come close together all count. */
const UNHURRIED = { stepMs: 0, timeLimitMs: 3_600_000 };

function toAndFro(atTop: boolean): Action[] {
  const dirs = atTop ? ["down", "up"] as const : ["up", "down"] as const;
  return dirs.map((dir) => ({ type: "step", dir }));
}

/** Two rooms make 25,000 updates a second, which the load's one core can still read in time. */
export const RACES: Workload = {
  spec: { game: "treasure", options: { ...UNHURRIED, size: 32, treasures: 200, seats: 50 } },
  rooms: 2,
  seats: 50,
  needsReady: false,
  tailMs: 0,
  routine: toAndFro,
};

export const DUELS: Workload = {
  spec: { game: "bombman", options: { ...UNHURRIED, fuseMs: FUSE_MS, throwMs: 0 } },
  rooms: 500,
  seats: 2,
  needsReady: true,
  tailMs: FUSE_MS,
  // The bomb hurts nobody. Rooms throw at different points, so that bombs are spread evenly too.
  routine: (atTop, room) =>
    [...toAndFro(atTop), ...toAndFro(atTop)].toSpliced(room % 5, 0, { type: "throw", dir: "left" }),
};
