import { type Refusal, refuse, type Why } from "../protocol/errors.ts";
import { isOver } from "./limits.ts";

/** Counts what rooms hold, in all and for each network that asked for it. */
export class Quota {
  readonly #limits: readonly [all: number, each: number];
  readonly #whys: readonly [all: Why, each: Why];
  readonly #byRoom = new Map<string, { readonly network: string; readonly count: number }>();
  readonly #byNetwork = new Map<string, number>();
  #total = 0;

  constructor(limits: readonly [all: number, each: number], whys: readonly [all: Why, each: Why]) {
    this.#limits = limits;
    this.#whys = whys;
  }

  /** Why that network may not have one more. The empty one is not known, and has no limit of its own. */
  whyNot(network: string): Refusal | null {
    const counts = [this.#total, network === "" ? 0 : this.#byNetwork.get(network) ?? 0];
    const at = counts.findIndex((count, at) => isOver(count + 1, this.#limits[at]));
    return at === -1 ? null : refuse("limit_reached", this.#whys[at], { limit: this.#limits[at] });
  }

  /** What a room holds now. It stays with the network that it had, unless another is given. */
  set(room: string, count: number, network = this.#byRoom.get(room)?.network ?? ""): void {
    const before = this.#byRoom.get(room);
    if (before) this.#add(before.network, -before.count);
    this.#add(network, count);
    if (count === 0) this.#byRoom.delete(room);
    else this.#byRoom.set(room, { network, count });
  }

  #add(network: string, change: number): void {
    const count = (this.#byNetwork.get(network) ?? 0) + change;
    this.#total += change;
    if (count === 0) this.#byNetwork.delete(network);
    else this.#byNetwork.set(network, count);
  }
}
