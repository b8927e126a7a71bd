import { roomAddress, type RoomSummary } from "../room/messages.ts";
import type { Attendant, Sighting } from "./messages.ts";

/** Who is connected, and how one tournament's rooms stand. None of it is stored. */
export class Hall {
  readonly #tournament: string;
  /** By id. */
  readonly #attendants = new Map<string, Attendant>();
  readonly #leftAt = new Map<string | null, number>();
  /** By address. */
  readonly #players = new Map<string, string>();
  readonly #rooms = new Map<string, { summary: RoomSummary; since: number }>();
  /** Nobody has been waited for since before this: a restart, or the pairing of a round. */
  #waitingSince: number;

  constructor(tournament: string, now: number) {
    this.#tournament = tournament;
    this.#waitingSince = now;
  }

  get rooms(): RoomSummary[] {
    return this.#rooms.values().map(({ summary }) => summary).toArray();
  }

  room(name: string): RoomSummary | undefined {
    return this.#rooms.get(roomAddress(name))?.summary;
  }

  attendant(id: string | null): Attendant | undefined {
    return id === null ? undefined : this.#attendants.get(id);
  }

  /** Returns whether a tournament may have something to do about it. */
  note(sighting: Sighting, now: number): boolean {
    switch (sighting.type) {
      case "present": {
        const { presence } = sighting;
        const known = this.#attendants.get(presence.id)?.address === presence.address;
        this.#attendants.set(presence.id, presence);
        this.#players.set(presence.address, presence.id);
        return !known;
      }
      case "room": {
        const { summary } = sighting;
        if (summary.tournament !== this.#tournament) return false;
        const address = roomAddress(summary.room);
        const known = this.#rooms.get(address);
        this.#rooms.set(address, { summary, since: known?.since ?? now });
        return summary.status !== "playing" && summary.status !== known?.summary.status;
      }
      case "gone": {
        const id = this.#players.get(sighting.address) ?? null;
        this.#players.delete(sighting.address);
        if (this.attendant(id)?.address === sighting.address) {
          this.#attendants.delete(id!);
          this.#leftAt.set(id, now);
        }
        const status = this.#rooms.get(sighting.address)?.summary.status ?? "over";
        this.#rooms.delete(sighting.address);
        return status !== "over";
      }
    }
  }

  waitAnew(now: number): void {
    this.#waitingSince = now;
    this.#leftAt.clear();
  }

  /** It matters only of entrants when they left. */
  forgetStrangers(entrants: readonly { readonly id: string | null }[]): void {
    const ids = new Set(entrants.map(({ id }) => id));
    for (const id of this.#leftAt.keys()) if (!ids.has(id)) this.#leftAt.delete(id);
  }

  awayMs(id: string | null, now: number): number | null {
    return this.attendant(id) ? null : now - (this.#leftAt.get(id) ?? this.#waitingSince);
  }

  /** For how long a room has waited for its players, or null if it does not wait. */
  waitedMs(name: string, now: number): number | null {
    const known = this.#rooms.get(roomAddress(name));
    return known?.summary.status === "waiting" ? now - known.since : null;
  }
}
