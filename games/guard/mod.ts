/**
 * Keeps the accidents of an added game in the call that they happen in: a throw, an endless loop or
 * recursion, a promise, what is not JSON, a huge state. It is no sandbox against hostile code.
 */
import type { Game } from "../contract/game.ts";
import { Guard, type GuardOptions } from "./guard.ts";
import { GUARD, guardOf } from "./guarded.ts";
import { guardPresentation } from "./presentation.ts";
import { guardRules } from "./rules.ts";

export { GameFault, type Problem } from "./fault.ts";
export type { GuardOptions };
export { guardOf };
export { containStrays } from "./strays.ts";

export const GUARD_LIMITS = { maxCallMs: 200, maxBytes: 4 * 2 ** 20 } as const;

/** The same game, whose functions throw a `GameFault` where they would have done harm. */
export function guardGame(
  game: Game,
  options: Partial<GuardOptions> & Pick<GuardOptions, "onProblem">,
): Game {
  if (guardOf(game)) return game;
  const guard = new Guard(game.id, { ...GUARD_LIMITS, ...options });
  return Object.assign(
    { [GUARD]: guard },
    game,
    guardRules(game, guard),
    guardPresentation(game, guard),
    {
      earlier: game.earlier?.map((earlier) => guardGame(earlier, options)),
    },
  );
}
