import assert from "node:assert/strict";
import { type Game, isRefusal, type Refusal, type Step } from "../../games/contract/game.ts";
import { advance, type Match, type MatchInput, type MatchSetup } from "../../games/engine/match.ts";
import { startMatch, viewOf } from "../../games/engine/match.ts";
import { resolveOptions } from "../../games/engine/options.ts";
import { translator } from "../../games/contract/strings.ts";
import { normalizeLine, paintPlain, type Reader } from "../../games/contract/text.ts";

interface Opening extends Partial<Omit<MatchSetup, "options">> {
  preset?: string;
  options?: Record<string, unknown>;
  seats?: number;
}

/** A match that a test plays by hand, typing as a player would. */
export class TestMatch<State, Action, View, Options, Event, Wish> {
  readonly game: Game;
  match: Match;
  step: Step<unknown, unknown>;

  constructor(game: Game<State, Action, View, Options, Event, Wish>, opening: Opening = {}) {
    const { preset, options, seats = 2, ...rest } = opening;
    const resolved = resolveOptions(game, preset, options);
    assert(!isRefusal(resolved), JSON.stringify(resolved));
    const arrivals = [...Array(seats).keys()];
    const setup = { seed: "test", wishes: arrivals.map(() => null), arrivals, previous: null };
    this.game = game;
    ({ match: this.match, step: this.step } = startMatch(game, { ...setup, ...resolved, ...rest }));
  }

  get state(): State {
    return this.match.state as State;
  }

  get events(): Event[] {
    return this.step.events as Event[];
  }

  view(seat: number | null = null, reveal = false): View {
    return viewOf(this.game, this.match, seat, this.match.now, { reveal }) as View;
  }

  /** Changes the state, to set up a position. */
  arrange(change: Partial<State>): this {
    const state = { ...this.state, ...change };
    this.match = { ...this.match, state, turn: this.game.turn?.(state) ?? null };
    return this;
  }

  offer(input: MatchInput): Refusal | undefined {
    const outcome = advance(this.game, this.match, input);
    if (isRefusal(outcome)) return outcome;
    ({ match: this.match, step: this.step } = outcome);
  }

  feed(input: MatchInput | null): this {
    assert(input);
    assert.equal(this.offer(input), undefined);
    return this;
  }

  type(line: string, seat = this.match.turn ?? 0): Refusal | undefined {
    const typed = this.game.text.parse(normalizeLine(line), this.view(seat), seat);
    assert(typed && "actions" in typed, `"${line}" is no action`);
    return this.offer({ type: "action", seat, action: typed.actions[0], at: this.match.now + 10 });
  }

  /** Plays lines that must be accepted, each for the seat on turn. */
  play(...lines: string[]): this {
    for (const line of lines) assert.equal(this.type(line), undefined, line);
    return this;
  }

  reader(more: Partial<Reader> = {}): Reader {
    const names = ["Ana", "Bo", "Cy"];
    return { seat: 0, names, t: translator("en", this.game.strings), paint: paintPlain, ...more };
  }

  draw(more: Partial<Reader> = {}): readonly string[] {
    return this.game.text.draw(this.view(0), this.reader(more));
  }
}
