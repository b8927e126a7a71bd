/** A game's rules under a guard. They get frozen arguments, and their steps in play are checked for purity. */
import { type Game, isRefusal, type Moment } from "../contract/game.ts";
import { forkRandom, type Random, seededRandom } from "../contract/random.ts";
import { SPECTATORS_VIEW } from "./fault.ts";
import type { Guard } from "./guard.ts";
import { type Impurity, isFrozenError, startSpying, stopSpying } from "./impurity.ts";
import { lineOf } from "./lines.ts";
import { detach, measure } from "./plain_data.ts";
import { SHAPES } from "./shapes.ts";

const DIFFERS = "gave two results for the same arguments, so it uses something besides them";
const LOSSY =
  "made a state with NaN, Infinity, or undefined in a list, which a restart turns to null";
const CHANGES = "changes a value that it was given, where it should make a new one";

/**
 * A step is made twice, to see that it gives the same, until that has taken so long, and then one in
 * so many. One that differs unseen is still caught when it is played again, by the digest in its entry.
 */
const TRUST = { afterMs: 100, oneIn: 32 };

const NOT_MADE = { state: null };
/** Each call within a step of several has its own. */
const NO_RANDOM = seededRandom("");

/** Runs `work` on frozen data. If it writes to that, its author is told, and it gets a copy. */
export function onFrozen<Data extends unknown[], Value>(
  guard: Guard,
  name: string,
  data: Data,
  work: (...data: Data) => Value,
): Value {
  for (const item of data) measure(item);
  try {
    return work(...data);
  } catch (error) {
    if (!isFrozenError(error)) throw error;
    guard.noteImpurity(name, { what: CHANGES, line: lineOf(error) });
    // Through JSON, so that parts that were one object are as many as they are after a restart.
    return work(...JSON.parse(JSON.stringify(data)) as Data);
  }
}

export function guardRules(game: Game, guard: Guard): Partial<Game> {
  let steps = 0;
  /** How long steps have been checked for. Minus infinity, once any has differed. */
  let checkedMs = 0;

  /** Calls a function that makes no step. A fault in it is reported under the name `call`. */
  function read<Data extends unknown[], Value>(
    name: "view" | "legal" | "result" | "turn" | "lineUp" | "scores" | "verdict",
    data: Data,
    work: (...data: Data) => Value,
    call: string = name,
  ): Value {
    return guard.call(call, SHAPES[name], () => onFrozen(guard, call, data, work));
  }

  function step<Data extends unknown[], Value extends object>(
    name: "setup" | "apply" | "on" | "tick",
    random: Random,
    data: Data,
    work: (random: Random, ...data: Data) => Value,
  ): Value {
    let impurity = null as Impurity | null;
    const checked = guard.call(name, SHAPES[name], () => {
      if (!guard.inPlay) return onFrozen(guard, name, data, (...data) => work(random, ...data));
      const once = (): Value =>
        onFrozen(guard, name, data, (...data) => work(forkRandom(random), ...data));
      let made: Value;
      startSpying();
      try {
        made = once();
      } finally {
        impurity = stopSpying();
      }
      if (Object(made) !== made || isRefusal(made)) return made;
      if (!impurity && (checkedMs < TRUST.afterMs || ++steps % TRUST.oneIn === 0)) {
        const startedAt = performance.now();
        made = detach(made).value;
        if (measure(detach(once()).value).digest !== measure(made).digest) {
          impurity = { what: DIFFERS, line: null };
        }
        checkedMs += impurity ? -Infinity : performance.now() - startedAt;
      }
      return made;
    });
    if (impurity && !isRefusal(checked)) {
      guard.noteImpurity(name, impurity);
      guard.impureSteps.add(checked);
    }
    if (guard.inPlay && checked && "state" in checked && measure(checked.state).lossy) {
      guard.noteImpurity(name, { what: LOSSY, line: null });
    }
    return checked;
  }

  guard.asOneStep = (state, play) => {
    if (!guard.inPlay || guard.timesEachCall) return null;
    try {
      const made = step("tick", NO_RANDOM, [state], (_, state) => {
        try {
          return play(game, state) ?? NOT_MADE;
        } catch {
          return NOT_MADE;
        }
      });
      return made.state === null ? null : made;
    } catch {
      return null;
    }
  };

  return {
    setup: ({ random, ...setup }) =>
      step("setup", random, [setup], (random, setup) => game.setup({ ...setup, random })),
    apply: (state, action, move) =>
      step(
        "apply",
        move.random,
        [state, action],
        (random, state, action) => game.apply(state, action, { ...move, random }),
      ),
    on: game.on &&
      ((state, happening, { now, random }: Moment) =>
        step(
          "on",
          random,
          [state, happening] as const,
          (random, state, happening) =>
            game.on!(state, { ...happening }, { now, random }) ?? { state },
        )),
    tick: game.tick &&
      ((state, { now, random }) =>
        step("tick", random, [state], (random, state) => game.tick!(state, { now, random }))),
    view(state, viewer) {
      const call = viewer.seat === null ? SPECTATORS_VIEW : "view";
      return read("view", [state], (state) => game.view(state, viewer), call);
    },
    legal: (state, seat, now) => read("legal", [state], (state) => game.legal(state, seat, now)),
    result: (state) => read("result", [state], (state) => game.result(state)),
    turn: game.turn && ((state) => read("turn", [state], (state) => game.turn!(state))),
    offTurn: game.offTurn &&
      ((...given) => read("verdict", given, (...all) => game.offTurn!(...all), "offTurn")),
    hears: game.hears &&
      ((...given) => read("verdict", given, (...all) => game.hears!(...all), "hears")),
    forfeit: game.forfeit &&
      ((...given) => read("result", given, (...all) => game.forfeit!(...all), "forfeit")),
    lineUp: game.lineUp && ((...given) => read("lineUp", given, (...all) => game.lineUp!(...all))),
    scores: game.scores && ((state) => read("scores", [state], (state) => game.scores!(state))),
  };
}
