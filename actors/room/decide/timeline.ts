/** The comings and goings at a match's exclusive places, as they follow from its entries. */
import type { Claim } from "../../../games/engine/claims.ts";
import type { Match } from "../../../games/engine/match.ts";
import type { PlaceEvent } from "../../../protocol/admin.ts";
import type { Entry } from "../stored/entries.ts";

const KEPT = 500;

function event({ place, seat }: Claim, what: PlaceEvent["what"], at: number): PlaceEvent {
  return { at, place, seat, what };
}

function asked(claim: Claim, at: number): PlaceEvent {
  return event(claim, claim.heldUntil !== null ? "granted" : claim.waits ? "queued" : "asked", at);
}

/** What a timeline begins with after a restart. */
export function heldPlaces(match: Match | null): PlaceEvent[] {
  return match?.claims.map((claim) => asked(claim, match.now)) ?? [];
}

export function timelineAfter(
  timeline: readonly PlaceEvent[],
  before: Match | null,
  after: Match | null,
  entry: Entry,
): readonly PlaceEvent[] {
  if (entry.type === "began") return heldPlaces(after);
  if (!before || !after || before.claims === after.claims) return timeline;
  const lacks = ({ claims }: Match, { ticket }: Claim): boolean =>
    !claims.some((claim) => claim.ticket === ticket);
  const events = before.claims.flatMap((claim) => {
    const verdict = "ticket" in entry && entry.ticket === claim.ticket ? entry.type : null;
    const released = lacks(after, claim) && (verdict === null || verdict === "granted");
    return [verdict ?? [], released ? "released" as const : []].flat()
      .map((what) => event(claim, what, entry.at));
  });
  const added = after.claims.filter((claim) => lacks(before, claim));
  return [...timeline, ...events, ...added.map((claim) => asked(claim, entry.at))].slice(-KEPT);
}
