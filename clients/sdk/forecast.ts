import type { Prediction } from "../../games/contract/prediction.ts";
import type { State } from "../../protocol/records.ts";
import type { Change, Timers } from "./types.ts";

/** Past the time that the rules may keep an action, its event gets this long to arrive. */
const JITTER_MS = 250;

export type AnyPrediction = Prediction<unknown, unknown, unknown>;

/** An action that the server's view does not have yet. */
interface Guess {
  readonly action: unknown;
  accepted: boolean;
  cancelTimer?: () => void;
}

/**
 * The room as the player should see it: the server's, with the player's own actions laid over it.
 * A guess ends with its event, its refusal, or a bounded time after it was accepted. Every request
 * is answered or times out, so what is shown always comes back to the server's view.
 */
export class Forecast {
  readonly predictions = new Map<string, AnyPrediction>();
  shown: State | null = null;
  #state: State | null = null;
  /** Oldest first. */
  #guesses: readonly Guess[] = [];

  constructor(
    private readonly clock: Timers,
    private readonly changed: (shown: State | null) => void,
  ) {}

  /** Shows an action. The returned function is told whether the server accepted it. */
  guess(action: unknown): ((accepted: boolean) => void) | undefined {
    const prediction = this.#prediction();
    if (!prediction) return undefined;
    const guess: Guess = { action, accepted: false };
    this.#keep([...this.#guesses, guess]);
    return (accepted) => {
      if (!this.#guesses.includes(guess)) return;
      const end = (): void => this.#keep(this.#guesses.filter((other) => other !== guess));
      const keptMs = accepted && prediction.keptMs?.(this.#state!.view, action);
      if (!keptMs) return end();
      guess.accepted = true;
      guess.cancelTimer = this.clock.after(keptMs + JITTER_MS, end);
    };
  }

  /** A whole state tells no events, so what was accepted before it is taken to be in it. */
  replaced(state: State | null): void {
    const sameMatch = state?.match === this.#state?.match;
    this.#state = state;
    this.#keep(sameMatch ? this.#guesses.filter(({ accepted }) => !accepted) : []);
  }

  updated({ state, events }: Change): void {
    this.#state = state;
    const prediction = this.#prediction();
    let guesses = this.#guesses;
    for (const event of guesses.length > 0 ? events : []) {
      const done = guesses.find(({ action }) => prediction?.fulfils(event, action, state.seat!));
      guesses = guesses.filter((guess) => guess !== done);
    }
    this.#keep(guesses);
  }

  close(): void {
    this.#keep([]);
  }

  #prediction(): AnyPrediction | undefined {
    const state = this.#state;
    if (state?.status !== "playing" || state.seat === null) return undefined;
    return this.predictions.get(state.game);
  }

  #keep(guesses: readonly Guess[]): void {
    for (const guess of this.#guesses) if (!guesses.includes(guess)) guess.cancelTimer?.();
    this.#guesses = guesses;
    const shown = this.#foresee();
    if (shown !== this.shown) this.changed(this.shown = shown);
  }

  #foresee(): State | null {
    const prediction = this.#prediction();
    let state = this.#state;
    if (!state || !prediction) return state;
    for (const { action } of this.#guesses) {
      const view = prediction.foresee(state.view, action, state.seat!);
      if (view === null) break;
      state = { ...state, view };
    }
    return state;
  }
}
