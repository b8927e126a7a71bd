import type { Step } from "../../games/contract/game.ts";
import type { Claim } from "../../games/engine/claims.ts";
import type { Match, MatchInput } from "../../games/engine/match.ts";
import type { Replay } from "../../games/engine/replay.ts";
import type { PlaceEvent } from "../../protocol/admin.ts";

/** Every hold, wait and refusal of a finished match, made from its inputs in slices. */
export function* matchTimeline(
  replay: Replay,
  inputs: { at(index: number): MatchInput | undefined },
): Generator<void, PlaceEvent[]> {
  let before = (yield* replay.seek(0)).match;
  const events = heldPlaces(before);
  for (let played = 0; played < replay.steps; played++) {
    const { match, step } = yield* replay.seek(played + 1);
    if (match.claims !== before.claims) {
      events.push(...placeEvents(before, match, inputs.at(played)!, step));
    }
    before = match;
  }
  return events;
}

function event({ place, seat }: Claim, what: PlaceEvent["what"], at: number): PlaceEvent {
  return { at, place, seat, what };
}

function asked(claim: Claim, at: number): PlaceEvent {
  return event(claim, claim.heldUntil !== null ? "granted" : claim.waits ? "queued" : "asked", at);
}

/** What a timeline begins with after a restart. A hold is as old as its lease. */
function heldPlaces(match: Match | null): PlaceEvent[] {
  return match?.claims.map((claim) =>
    asked(claim, claim.heldUntil === null ? match.now : claim.heldUntil - claim.leaseMs)
  ).sort((a, b) => a.at - b.at) ?? [];
}

/** What one input did at the places. */
function placeEvents(
  before: Match,
  after: Match,
  input: MatchInput,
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
