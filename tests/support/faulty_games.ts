import type { Game } from "../../games/contract/game.ts";
import { guardGame, type GuardOptions, type Problem } from "../../games/guard/mod.ts";
import { nim, type Pile } from "../games/toy_games.ts";

export type Nim = Partial<typeof nim>;

export function spin(): never {
  for (;;);
}

/** Nim with some of its parts replaced, under a guard as an added game is. */
export function addedNim(changes: Nim = {}, options: Partial<GuardOptions> = {}) {
  const problems: Problem[] = [];
  const game = guardGame({ ...nim, patch: undefined, ...changes } as Game, {
    onProblem: (problem) => problems.push(problem),
    ...options,
  });
  return { games: [game], problems };
}

/** Taking three stones does this instead. */
export function onThree(instead: (state: Pile) => unknown): Nim {
  return {
    apply: (state, action, move) =>
      action.take === 3 ? instead(state) as never : nim.apply(state, action, move),
  };
}

/** Each move sets a timer. */
export function withTimer(afterMs: number, on: Nim["on"]): Nim {
  const effects = [{ type: "setTimer", key: "tick", afterMs }] as const;
  return {
    apply: (state, action, move) => ({ ...nim.apply(state, action, move), effects }),
    on: (state, happening, at) =>
      happening.type === "timer" ? on!(state, happening, at) : undefined,
  };
}
