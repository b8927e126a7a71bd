/** What the table of requests builds its shapes from. */
import { z } from "zod";
import { LANGUAGES } from "../games/contract/strings.ts";

export { z };
export * as records from "./records.ts";

export const requestId = z.union(
  [z.string().max(128), z.number()],
  "expected a number or a string",
);
export const text = z.string();
export const language = z.enum(LANGUAGES);
export const anyFields = z.record(z.string(), z.unknown());
export const cursor = z.string().nullish().describe("The `next` of the page before");
export const wish = anyFields.optional()
  .describe("A game's wishes, such as `symbol`, or a `seat` to take");
export const asText = flag("True: also draw the board as `lines` of text");
export const lines = z.array(z.string()).readonly().optional().describe("With `text`");
export const preferences = {
  lang: language.optional(),
  views: flag("True: every update carries the whole view"),
};
export const share = flag("True: join this player's other connections, and replace none");
export const seated = { room: text, seat: z.int() };
export const returned = {
  name: text,
  token: text,
  registered: z.boolean(),
  room: text.optional(),
  seat: z.int().optional(),
  n: z.int().optional().describe("The last `n` played in this match"),
};

export function flag(description: string): z.ZodOptional<z.ZodBoolean> {
  return z.boolean().optional().describe(description);
}

export function pageOf<Item extends z.ZodType>(
  item: Item,
): { items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString> } {
  return { items: z.array(item), next: z.string().nullable() };
}
