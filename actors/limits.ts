/** What clients can make a server hold or do. Each is a flag of `parlor serve`, and 0 is no limit. */
export interface Limits {
  /** Open rooms that players have made. Those of operators and tournaments do not count. */
  readonly maxRooms: number;
  /** Of those, from one address. */
  readonly maxRoomsPerAddress: number;
  /** Seated in the rooms of one node. */
  readonly maxBots: number;
  /** Of those, for one address. */
  readonly maxBotsPerAddress: number;
  /** In one room. */
  readonly maxSpectators: number;
  /** In one match of an added game: set at once, and fired in one second. */
  readonly maxTimers: number;
  /** Matches that one node is loading or playing again at once. */
  readonly maxReplays: number;
  /** The finished matches that one node keeps ready. */
  readonly replayCacheBytes: number;
}

export const DEFAULT_LIMITS: Limits = {
  maxRooms: 50_000,
  maxRoomsPerAddress: 2000,
  maxBots: 5000,
  maxBotsPerAddress: 1000,
  maxSpectators: 1000,
  maxTimers: 500,
  maxReplays: 250,
  replayCacheBytes: 64 * 2 ** 20,
};

export function isOver(count: number, limit: number): boolean {
  return limit > 0 && count > limit;
}
