/** The comings and goings at a match's exclusive places, as they follow from its entries. */
import type { Step } from "../../../games/contract/game.ts";
import type { Claim } from "../../../games/engine/claims.ts";
import type { Match, MatchInput } from "../../../games/engine/match.ts";
import type { PlaceEvent } from "../../../protocol/admin.ts";
import type { Entry } from "../stored/entries.ts";

/** What a running room keeps. A finished match's timeline is made anew from its inputs, whole. */
const MOST_KEPT = 5000;
const KEPT_AFTER_TRIM = 4000;

function event({ place, seat }: Claim, what: PlaceEvent["what"], at: number): PlaceEvent {
  return { at, place, seat, what };
}

function asked(claim: Claim, at: number): PlaceEvent {
  return event(claim, claim.heldUntil !== null ? "granted" : claim.waits ? "queued" : "asked", at);
}

/** What a timeline begins with after a restart. A hold is as old as its lease. */
export function heldPlaces(match: Match | null): PlaceEvent[] {
  return match?.claims.map((claim) =>
    asked(claim, claim.heldUntil === null ? match.now : claim.heldUntil - claim.leaseMs)
  ).sort((a, b) => a.at - b.at) ?? [];
}

/** What one input did at the places. */
export function placeEvents(
  before: Match,
  after: Match,
  input: Entry | MatchInput,
  step: Step<unknown, unknown> | null,
): PlaceEvent[] {
  const lacks = ({ claims }: Match, { ticket }: Claim): boolean =>
    !claims.some((claim) => claim.ticket === ticket);
  const gone = before.claims.filter((claim) => lacks(after, claim));
  /** Its place was shut as the holder came out, as when a treasure room is emptied. */
  const shutOut = ({ place, heldUntil }: Claim): boolean =>
    heldUntil === null && !after.result && input.type !== "halted" &&
    gone.some((other) => other.place === place && other.heldUntil !== null);

  function fate(claim: Claim): PlaceEvent["what"][] {
    if (!("ticket" in input) || input.ticket !== claim.ticket) {
      return !gone.includes(claim) ? [] : shutOut(claim) ? ["refused"] : ["released"];
    }
    if (input.type !== "granted" || !gone.includes(claim)) return [input.type];
    // The place was free, but the game would not let the seat in.
    return step?.answer ? ["refused"] : ["granted", "released"];
  }
  return [
    ...before.claims.flatMap((claim) => fate(claim).map((what) => event(claim, what, input.at))),
    ...after.claims.filter((claim) => lacks(before, claim)).map((claim) => asked(claim, input.at)),
  ];
}

export function timelineAfter(
  timeline: readonly PlaceEvent[],
  before: Match | null,
  after: Match | null,
  entry: Entry,
  step: Step<unknown, unknown> | null,
): readonly PlaceEvent[] {
  if (entry.type === "began") return heldPlaces(after);
  if (!before || !after || before.claims === after.claims) return timeline;
  const longer = timeline.concat(placeEvents(before, after, entry, step));
  return longer.length > MOST_KEPT ? trimmed(longer) : longer;
}

/** Knocks go first, then the oldest events, but never the start of a stay that reaches into the rest. */
function trimmed(timeline: readonly PlaceEvent[]): PlaceEvent[] {
  const drawn = timeline.filter(({ what }) => what !== "asked");
  const old = drawn.slice(0, -KEPT_AFTER_TRIM);
  const latest = new Set(new Map(old.map((one) => [`${one.seat} ${one.place}`, one])).values());
  const lasting = old.filter((one) => latest.has(one) && ["granted", "queued"].includes(one.what));
  return lasting.concat(drawn.slice(-KEPT_AFTER_TRIM));
}
