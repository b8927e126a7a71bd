import { type Refusal, refuse, type Why } from "../protocol/errors.ts";
/** What clients can make a server hold or do. Each is a flag of `parlor serve`, and 0 is no limit. */
export interface Limits {
  /** Open rooms that players have made, asleep or awake. Those of operators and tournaments do not count. */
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

/** Counts what rooms hold, in all and for each network that asked for it. */
export class Quota {
  readonly #byRoom = new Map<string, { readonly network: string; readonly count: number }>();
  readonly #byNetwork = new Map<string, number>();
  #total = 0;

  constructor(
    private readonly limits: readonly [all: number, each: number],
    private readonly whys: readonly [all: Why, each: Why],
  ) {}

  /** Why that network may not have one more. The empty one is not known, and has no limit of its own. */
  whyNot(network: string): Refusal | null {
    const counts = [this.#total, network === "" ? 0 : this.#byNetwork.get(network) ?? 0];
    const at = counts.findIndex((count, at) => isOver(count + 1, this.limits[at]));
    return at === -1 ? null : refuse("limit_reached", this.whys[at], { limit: this.limits[at] });
  }

  /** What a room holds now. It stays with the network that it had, unless another is given. */
  set(room: string, count: number, network = this.#byRoom.get(room)?.network ?? ""): void {
    const before = this.#byRoom.get(room);
    if (before) this.add(before.network, -before.count);
    this.add(network, count);
    if (count === 0) this.#byRoom.delete(room);
    else this.#byRoom.set(room, { network, count });
  }

  add(network: string, change: number): void {
    const count = (this.#byNetwork.get(network) ?? 0) + change;
    this.#total += change;
    if (count === 0) this.#byNetwork.delete(network);
    else this.#byNetwork.set(network, count);
  }
}
