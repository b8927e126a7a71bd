import type { Game, Step } from "../../games/contract/game.ts";
import type { Claim } from "../../games/engine/claims.ts";
import type { Match, MatchInput, MatchSetup } from "../../games/engine/match.ts";
import { playAgain, startAgain } from "../../games/engine/replay.ts";
import type { PlaceEvent } from "../../protocol/admin.ts";

/** Every hold, wait and refusal at a match's exclusive places, as they follow from its inputs. */
export class MatchTimeline {
  readonly events: PlaceEvent[];
  #match: Match;
  #played = 0;

  constructor(private readonly game: Game, setup: MatchSetup) {
    this.#match = startAgain(game, setup).match;
    this.events = this.#match.claims.map((claim) => asked(claim, 0));
  }

  /** Plays the next inputs, each as a slice of work. What a room journals after the end is none. */
  *play(inputs: Pick<readonly MatchInput[], "length" | "at">): Generator<void, void> {
    for (let index = 0; index < inputs.length && !this.#match.result; index++) {
      const [before, input] = [this.#match, inputs.at(index)!];
      const { match, step } = playAgain(this.game, before, input, ++this.#played);
      if (match.claims !== before.claims) {
        this.events.push(...placeEvents(before, match, input, step));
      }
      this.#match = match;
      yield;
    }
  }
}

function event({ place, seat }: Claim, what: PlaceEvent["what"], at: number): PlaceEvent {
  return { at, place, seat, what };
}

function asked(claim: Claim, at: number): PlaceEvent {
  return event(claim, claim.heldUntil !== null ? "granted" : claim.waits ? "queued" : "asked", at);
}

/** What one input did at the places. */
function placeEvents(
  before: Match,
  after: Match,
  input: MatchInput,
  step: Step<unknown, unknown>,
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
    return step.answer ? ["refused"] : ["granted", "released"];
  }
  return [
    ...before.claims.flatMap((claim) => fate(claim).map((what) => event(claim, what, input.at))),
    ...after.claims.filter((claim) => lacks(before, claim)).map((claim) => asked(claim, input.at)),
  ];
}
