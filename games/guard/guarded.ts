/** How the code that runs any game reaches the guard of one that has it. It loads none of the guard. */
import type { z } from "zod";
import type { Game } from "../contract/game.ts";
import type { Guard } from "./guard.ts";

export const GUARD: unique symbol = Symbol("guard");

/** The guard of an added game. A built-in game has none. */
export function guardOf(game: Game | undefined): Guard | undefined {
  return (game as { [GUARD]?: Guard } | undefined)?.[GUARD];
}

/** Parses under the game's guard, if it has one, since a schema can hold the game's own code. */
export function parseWith<Data>(
  game: Game,
  schema: Pick<z.ZodType<Data>, "safeParse">,
  given: unknown,
): z.ZodSafeParseResult<Data> {
  return guardOf(game)?.parse(schema, given) ?? schema.safeParse(given);
}
