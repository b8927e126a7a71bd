import type { Refusal } from "../../protocol/errors.ts";
import { Quota } from "../limits.ts";
import type { Services } from "../services.ts";
import type { RoomPlan } from "./messages.ts";

/** So many rooms may be opened before they are counted anew, which bounds the networks that are kept. */
const RECOUNT_AFTER = 10_000;

/**
 * The limits on the rooms that players make. The store knows them all, also those that are asleep or
 * from before a restart. Between two counts this only adds, so it counts anew before it refuses.
 */
export class RoomQuota {
  #quota: Quota | null = null;
  #opened = 0;
  /** No room has closed since the last count. */
  #exact = false;

  constructor(private readonly services: Services) {}

  needsCount({ network }: RoomPlan): boolean {
    if (network === undefined) return false;
    return !this.#quota || this.#opened > RECOUNT_AFTER ||
      !this.#exact && !!this.#quota.whyNot(network);
  }

  /** `opening` has the network of each room that may not be in the store yet. */
  async count(opening: readonly string[]): Promise<void> {
    const { store, limits: { maxRooms, maxRoomsPerAddress } } = this.services;
    const quota = new Quota([maxRooms, maxRoomsPerAddress], ["many_rooms", "address_rooms"]);
    for (const { network, count } of await store.roomCounts()) quota.add(network, count);
    for (const network of opening) quota.add(network, 1);
    [this.#quota, this.#opened, this.#exact] = [quota, 0, opening.length === 0];
  }

  /** Counts one more room, or says why that network may not have it. */
  take({ network }: RoomPlan): Refusal | null {
    if (network === undefined) return null;
    const refusal = this.#quota!.whyNot(network);
    if (refusal) return refusal;
    this.#quota!.add(network, 1);
    this.#opened++;
    return null;
  }

  mayHaveClosed(): void {
    this.#exact = false;
  }
}
