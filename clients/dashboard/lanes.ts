/** Turns the events at a match's exclusive places into stretches of time. Pure. */
import type { PlaceEvent } from "../../protocol/admin.ts";

export interface Stretch {
  readonly seat: number;
  readonly from: number;
  /** Infinity while it lasts. */
  to: number;
}

export interface Lane {
  readonly place: string;
  readonly holds: Stretch[];
  /** Those that overlap are in different rows. */
  readonly waits: (Stretch & { readonly row: number })[];
  readonly refusals: PlaceEvent[];
}

export function lanesOf(events: readonly PlaceEvent[]): Lane[] {
  return [...Map.groupBy(events, ({ place }) => place)]
    .map(([place, events]) => laneOf(place, events))
    .sort((a, b) => a.place.localeCompare(b.place, "en", { numeric: true }));
}

function laneOf(place: string, events: readonly PlaceEvent[]): Lane {
  const lane: Lane = { place, holds: [], waits: [], refusals: [] };
  /** A seat has one claim on a place, so whatever befalls it next ends its stretch. */
  const lasting = new Map<number, Stretch>();
  for (const event of events) {
    const { seat, at, what } = event;
    const earlier = lasting.get(seat);
    if (earlier) earlier.to = at;
    lasting.delete(seat);
    const stretch = { seat, from: at, to: Infinity };
    if (what === "refused") lane.refusals.push(event);
    else if (what === "granted") {
      lane.holds.push(stretch);
      lasting.set(seat, stretch);
    } else if (what === "queued") {
      const taken = new Set(lane.waits.filter(({ to }) => to > at).map(({ row }) => row));
      let row = 0;
      while (taken.has(row)) row++;
      const wait = { ...stretch, row };
      lane.waits.push(wait);
      lasting.set(seat, wait);
    }
  }
  return lane;
}
