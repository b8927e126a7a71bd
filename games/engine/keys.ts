import { z } from "zod";
import type { Game } from "../contract/game.ts";

const KEY = "one lower-case character but / and q, or up, down, left or right";

const bindings = z.array(
  z.object({
    key: z.string(KEY).regex(/^(up|down|left|right|[^/q\p{Lu}])$/u, KEY),
    action: z.custom((action) => action !== undefined, "an action"),
    label: z.string("the key of a string"),
  }, "{ key, action, label }"),
  "a list of { key, action, label }",
).optional();

/** What is wrong with a game's single keys, one fault each. */
export function keyFaults({ text: { keys } }: Game): string[] {
  return bindings.safeParse(keys).error?.issues
    .map(({ path, message }) => `${["text.keys", ...path].join(".")} must be ${message}`) ?? [];
}
