import { type Game, isRefusal } from "../contract/game.ts";
import { type Advance, advance, type MatchInput, type MatchSetup, startMatch } from "./match.ts";

/** Seeking back costs at most this many inputs. */
const CHECKPOINT_EVERY = 256;

/** The rules turn down an input that a record says was accepted. */
class ReplayError extends Error {
  override readonly name = "ReplayError";
}

interface Position {
  /** How many inputs led here. */
  readonly played: number;
  readonly current: Advance;
}

/** Plays a recorded match again. Step 0 is the opening, and step `n` follows the `n`th input. */
export class Replay {
  readonly #game: Game;
  readonly #inputs: readonly MatchInput[];
  readonly #checkpoints: Advance[];
  /** Where the last seek ended, so that a step forward costs one input. */
  #last: Position;

  constructor(game: Game, record: { setup: MatchSetup; inputs: readonly MatchInput[] }) {
    this.#game = game;
    this.#inputs = record.inputs;
    this.#checkpoints = [startMatch(game, record.setup)];
    this.#last = { played: 0, current: this.#checkpoints[0] };
  }

  /** The last step. */
  get steps(): number {
    return this.#inputs.length;
  }

  /** The match at a step; past the end, at the end. */
  at(step: number): Advance {
    const seeking = this.seek(step);
    for (;;) {
      const { done, value } = seeking.next();
      if (done) return value;
    }
  }

  /** The same in slices, for a caller that must not hold up the event loop. */
  *seek(step: number): Generator<void, Advance> {
    const target = Math.min(step, this.steps);
    let { played, current } = this.#nearestBefore(target);
    while (played < target) {
      const next = advance(this.#game, current.match, this.#inputs[played++]);
      if (isRefusal(next)) {
        throw new ReplayError(`The rules refuse input ${played}: ${next.why ?? next.refused}`);
      }
      current = next;
      if (played % CHECKPOINT_EVERY !== 0) continue;
      this.#checkpoints[played / CHECKPOINT_EVERY] = current;
      yield;
    }
    this.#last = { played, current };
    return current;
  }

  #nearestBefore(target: number): Position {
    const index = Math.min(Math.floor(target / CHECKPOINT_EVERY), this.#checkpoints.length - 1);
    const played = index * CHECKPOINT_EVERY;
    const lastIsNearer = played < this.#last.played && this.#last.played <= target;
    return lastIsNearer ? this.#last : { played, current: this.#checkpoints[index] };
  }
}
