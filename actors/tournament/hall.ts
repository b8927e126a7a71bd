import type { RoomSummary } from "../room/messages.ts";
import type { Attendant, Sighting } from "./messages.ts";
import type { Entrant } from "./state.ts";

/** Which entrants are connected, and how one tournament's rooms stand. None of it is stored. */
export class Hall {
  /** By id. `summonedTo` is what that actor was last told, if it has been told anything. */
  readonly attendants = new Map<string, Attendant & { summonedTo?: string | null }>();
  readonly #leftAt = new Map<string | null, number>();
  /** By name. */
  readonly #rooms = new Map<string, { summary: RoomSummary; since: number }>();

  /** Nobody has been waited for since before `waitingSince`: a restart, or the pairing of a round. */
  constructor(private waitingSince: number) {}

  get rooms(): RoomSummary[] {
    return this.#rooms.values().map(({ summary }) => summary).toArray();
  }

  room(name: string): RoomSummary | undefined {
    return this.#rooms.get(name)?.summary;
  }

  /** Returns whether the tournament may have something to do about it. */
  note(sighting: Sighting, now: number): boolean {
    switch (sighting.type) {
      case "entrant": {
        const { id, attendant } = sighting;
        const known = this.attendants.get(id);
        const same = known?.address === attendant?.address;
        if (attendant) this.attendants.set(id, { ...same && known, ...attendant });
        else if (this.attendants.delete(id)) this.#leftAt.set(id, now);
        return !same;
      }
      case "room": {
        const { summary } = sighting;
        const known = this.#rooms.get(summary.room);
        this.#rooms.set(summary.room, { summary, since: known?.since ?? now });
        return summary.status !== known?.summary.status;
      }
      case "closed": {
        const status = this.room(sighting.room)?.status;
        this.#rooms.delete(sighting.room);
        return status !== "over";
      }
    }
  }

  waitAnew(now: number): void {
    this.waitingSince = now;
    this.#leftAt.clear();
  }

  awayMs(id: string | null, now: number): number | null {
    return this.attendants.has(id!) ? null : now - (this.#leftAt.get(id) ?? this.waitingSince);
  }

  /** For how long a room has waited for its players, or null if it does not wait. */
  waitedMs(name: string, now: number): number | null {
    const known = this.#rooms.get(name);
    return known?.summary.status === "waiting" ? now - known.since : null;
  }

  prolong(name: string, now: number): void {
    this.#rooms.get(name)!.since = now;
  }

  /** How long until the next of these waits, for an entrant or in a room, has lasted `limitMs`. */
  untilOverdue(entrants: readonly Entrant[], limitMs: number, now: number): number {
    const waits = [
      ...entrants.map(({ id, bot }) => bot ? null : this.awayMs(id, now)),
      ...this.#rooms.keys().map((name) => this.waitedMs(name, now)),
    ];
    return Math.min(...waits.map((ms) => ms === null || ms >= limitMs ? Infinity : limitMs - ms));
  }
}
