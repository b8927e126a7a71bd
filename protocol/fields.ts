/** What the table of requests builds its shapes from. */
import { z } from "zod";
import { LANGUAGES } from "../games/contract/strings.ts";

export { z };
export * as news from "./news.ts";
export * as records from "./records.ts";
export * as tournaments from "./tournaments.ts";

export const requestId = z.union(
  [z.string().max(128), z.number()],
  "expected a number or a string",
);
export const text = z.string();
/** No `z.enum`, which would not know the languages that a server adds. */
export const language = z.string().refine((code) => LANGUAGES.includes(code), {
  error: () => `expected one of ${LANGUAGES.map((code) => `"${code}"`).join("|")}`,
}).meta({ enum: [...LANGUAGES] });
export const anyFields = z.record(z.string(), z.unknown());
export const cursor = z.string().nullish().describe("The `next` of the page before");
export const wish = anyFields.optional()
  .describe("A game's wishes, such as `symbol`, or a `seat` to take");
export const asText = flag("True: also draw the board as `lines` of text");
export const lines = z.array(z.string()).readonly().optional().describe("With `text`");
export const preferences = {
  lang: language.optional(),
  views: flag("True: every update carries the whole view"),
  lean: flag("True: one update may stand for several inputs, and carry a `change` for a view"),
  turns: flag("True: this connection gets the push `turn`"),
  linger: flag("True: a result stays in view for a moment before a tournament's next match"),
  device: z.object({ id: z.string().max(64), label: z.string().max(64) }).optional()
    .describe("Sign-ins with the same random `id` are one item of `devices`, with this `label`"),
};
export const returning = {
  ...preferences,
  share: flag("True: join this player's other connections, and replace none"),
  back: z.enum(["lobby", "seat", "watch"]).optional()
    .describe("Where to go, in place of the usual seat. If `room` is no more, the lobby"),
  room: text.optional().describe("With `back`"),
};
export const reached = { name: text, away: z.boolean().describe("It waits for that player") };
export const newToken = text.optional().describe("In place of the old, which has ended");
export const newRoom = {
  game: text,
  room: text.optional(),
  private: flag("True: the room is not listed"),
  preset: text.optional(),
  options: anyFields.optional(),
  wish,
  keep: flag("True: while it waits, seats last a day, and the match begins when all are there"),
  slow: flag("True: turns last days, and nobody need stay connected"),
  screen: flag("True: the creator hosts the room, and takes no seat. Only for `create`"),
  rated: flag("False: its matches change no rating"),
  for: z.array(text).max(64).optional().describe("The only other players who may sit"),
};
export const seated = { room: text, seat: z.int() };
export const placed = {
  room: text,
  seat: z.int().nullable().describe("Null only for a shared screen's host, and with `wait`"),
};
export const returned = {
  name: text,
  token: text,
  registered: z.boolean(),
  room: text.optional(),
  seat: z.int().optional(),
  n: z.int().optional().describe("The last `n` played in this match"),
  watched: text.optional().describe("The room that was being watched when a connection was lost"),
};

export function flag(description: string): z.ZodOptional<z.ZodBoolean> {
  return z.boolean().optional().describe(description);
}

export function pageOf<Item extends z.ZodType>(
  item: Item,
): { items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString> } {
  return { items: z.array(item), next: z.string().nullable() };
}
