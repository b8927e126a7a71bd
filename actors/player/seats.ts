import { nameKey } from "../../protocol/names.ts";
import { type Follow, ROOM_PREFIX, roomAddress, type SeatReport } from "../room/messages.ts";
import { sleepingSeat } from "../room/sleep/sleeper.ts";
import { appended, NONE, orNone } from "../runtime/lists.ts";
import type { Address, Context } from "../runtime/mod.ts";
import type { HeldSeat, Outlook, PlayerMessage } from "./messages.ts";
import type { Holdings } from "./store.ts";

interface Seat extends HeldSeat {
  /** Its room sleeps or was just lost, so there is nothing to follow until the store is read again. */
  readonly dormant: boolean;
  /** Its room has been asked to report. */
  readonly followed: boolean;
}

/**
 * A player's seats. The store says where they are. How each one stands is told by its room, which is
 * followed for as long as a connection looks elsewhere, so a player who simply plays costs it nothing.
 */
export class Seats {
  /** Oldest first. Each change makes a new list. */
  all: readonly Seat[] = NONE;

  constructor(private readonly context: Context<PlayerMessage>, private readonly player: string) {}

  has(key: string): boolean {
    return this.all.some((seat) => seat.key === key);
  }

  /** Takes the store's word. A room that is asleep has left there how its seats stand. */
  replace(stored: Holdings["seats"], uptimeMs: number): void {
    const date = this.context.clock.date();
    this.#keep(stored.map(({ key, sleeper }) => {
      const listing = sleeper && sleepingSeat(sleeper, this.player, uptimeMs);
      if (listing) return { key, listing, date, dormant: true, followed: false };
      return this.all.find((seat) => seat.key === key && !seat.dormant) ?? unknownSeat(key);
    }));
  }

  change(key: string, seated: boolean): void {
    if (seated === this.has(key)) return;
    this.#keep(
      seated ? appended(this.all, unknownSeat(key)) : this.all.filter((seat) => seat.key !== key),
    );
  }

  take({ from, listing, date }: SeatReport): void {
    const seat = this.#followedAt(from);
    if (seat && listing) this.#put(seat, { listing, date });
    else if (seat) this.change(seat.key, false);
  }

  /** The room has restarted or stopped, and so forgotten its followers. */
  lost(room: Address): void {
    const seat = this.#followedAt(room);
    if (seat) this.#put(seat, { followed: false, dormant: true, listing: null });
    this.context.unwatch(room);
  }

  follow(outlooks: readonly Outlook[]): void {
    for (const seat of this.all) {
      // A seat is followed while any connection looks elsewhere. One that is sitting down does not
      // count for a seat that is new, since it is most likely about to look at that.
      const followed = !seat.dormant &&
        outlooks.some(({ room, sitting }) =>
          (room === null || nameKey(room) !== seat.key) && (seat.followed || !sitting)
        );
      if (followed === seat.followed) continue;
      this.#put(seat, { followed, listing: null });
      this.#tell(seat, followed ? "follow" : "unfollow");
    }
  }

  #followedAt(room: Address): Seat | undefined {
    return this.all.find(({ key, followed }) => followed && ROOM_PREFIX + key === room);
  }

  #put(seat: Seat, changes: Partial<Seat>): void {
    this.all = this.all.map((one) => one === seat ? { ...seat, ...changes } : one);
  }

  #keep(seats: readonly Seat[]): void {
    for (const seat of this.all) {
      if (seat.followed && !seats.includes(seat)) this.#tell(seat, "unfollow");
    }
    this.all = orNone(seats);
  }

  #tell({ key }: Seat, type: Follow["type"]): void {
    const { context, player } = this;
    const room = roomAddress(key);
    if (type === "follow") context.watch(room);
    else context.unwatch(room);
    context.system.send(room, { type, from: context.self, player });
  }
}

function unknownSeat(key: string): Seat {
  return { key, listing: null, date: 0, dormant: false, followed: false };
}
