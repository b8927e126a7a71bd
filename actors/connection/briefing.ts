import type { Values } from "../../games/contract/strings.ts";
import type { NewsItem } from "../../protocol/messages.ts";
import type { SeatListing } from "../../protocol/records.ts";
import { seatAfter } from "../../protocol/room_copy.ts";
import type { HeldSeat, PlayerState } from "../player/messages.ts";
import type { StoredNews } from "../player/store.ts";
import type { SocketWire } from "./socket_wire.ts";

/** Two readings of one deadline may differ by this much. */
const SAME_DEADLINE_MS = 250;

/**
 * What one client has been told of its player. It turns each state of the player's actor into the
 * pushes that the client lacks, so none is lost or repeated when that actor restarts or moves.
 */
export class Briefing {
  readonly #seats = new Map<string, HeldSeat & { readonly listing: SeatListing }>();
  /** As JSON, by the tournament's name. */
  #entries: ReadonlyMap<string, string> = new Map();
  #unread: ReadonlySet<number> = new Set();

  constructor(private readonly wire: SocketWire) {}

  /** `inView` is the key of the room that the client looks at, which speaks for itself. */
  tell({ seats, unread, entries }: PlayerState, inView: string | null, date: number): void {
    const { wire } = this;
    for (const [key, { listing: { room } }] of this.#seats) {
      if (seats.some((seat) => seat.key === key)) continue;
      this.#seats.delete(key);
      wire.show({ type: "seat", room, gone: true });
    }
    for (const { key, listing: reported, date: then } of seats) {
      if (!reported || key === inView) continue;
      const listing = seatAfter(reported, date - then);
      const told = this.#seats.get(key);
      if (told && isSame(seatAfter(told.listing, date - told.date), listing)) continue;
      this.#seats.set(key, { key, listing, date });
      wire.show({ type: "seat", ...listing });
    }
    const known = this.#entries;
    this.#entries = new Map(entries.map((entry) => [entry.tournament, JSON.stringify(entry)]));
    for (const tournament of known.keys()) {
      if (!this.#entries.has(tournament)) wire.show({ type: "entry", tournament, gone: true });
    }
    for (const entry of entries) {
      if (known.get(entry.tournament) !== this.#entries.get(entry.tournament)) {
        wire.show({ type: "entry", ...entry });
      }
    }
    const before = this.#unread;
    this.#unread = new Set(unread.map(({ item }) => item));
    for (const item of before.difference(this.#unread)) wire.show({ type: "read", item });
    for (const news of unread.filter(({ item }) => !before.has(item))) {
      const { read: _, ...push } = worded(news, wire);
      wire.show(push);
    }
  }

  /** The client has the room itself in view now, and drops what it knew of the seat. */
  entered(key: string): void {
    this.#seats.delete(key);
  }
}

/** News as a client gets it. What has no push of its own is a notice, in the client's language. */
export function worded(news: StoredNews, wire: SocketWire): NewsItem {
  if (news.type === "unseated") {
    const { type, room, ...rest } = news;
    return { ...wire.notice(type, { room }), ...rest };
  }
  if (news.type !== "declined" && news.type !== "renamed") return news;
  const { item, time, read } = news;
  const values: Values = news.type === "declined"
    ? { name: news.from }
    : { old: news.old, name: news.name };
  return { ...wire.notice(news.type, values), item, time, read };
}

function isSame(one: SeatListing, other: SeatListing): boolean {
  const close = (a = -Infinity, b = -Infinity): boolean =>
    a === b || Math.abs(a - b) <= SAME_DEADLINE_MS;
  const timeless = ({ turnMsLeft: _, holdMsLeft: __, ...rest }: SeatListing): string =>
    JSON.stringify(rest);
  return close(one.turnMsLeft, other.turnMsLeft) && close(one.holdMsLeft, other.holdMsLeft) &&
    timeless(one) === timeless(other);
}
