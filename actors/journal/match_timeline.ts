import type { MatchInput } from "../../games/engine/match.ts";
import type { Replay } from "../../games/engine/replay.ts";
import type { PlaceEvent } from "../../protocol/admin.ts";
import { heldPlaces, placeEvents } from "../room/decide/timeline.ts";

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
