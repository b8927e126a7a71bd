import { z } from "zod";
import type { Game } from "../contract/game.ts";
import type { Translate } from "../contract/strings.ts";

/** A field of a game's wish whose values can be listed. */
export interface WishInfo {
  readonly name: string;
  readonly label: string;
  readonly choices: { readonly value: unknown; readonly label: string }[];
}

const MAX_CHOICES = 64;

/** The strings `wish.<name>` and `wish.<name>.<value>` word them. */
export function describeWishes(game: Game, t: Translate): WishInfo[] {
  const fields = game.wish instanceof z.ZodObject ? game.wish.shape : {};
  const worded = (key: string, plain: string): string => t(key) === key ? plain : t(key);
  return Object.entries<z.ZodType>(fields).map(([name, field]) => ({
    name,
    label: worded(`wish.${name}`, name),
    choices: valuesOf(z.toJSONSchema(field, { unrepresentable: "any" }))
      .map((value) => ({ value, label: worded(`wish.${name}.${value}`, String(value)) })),
  })).filter(({ choices }) => choices.length > 0);
}

function valuesOf(schema: z.core.JSONSchema.JSONSchema): readonly unknown[] {
  const { anyOf, type, minimum = -Infinity, maximum = Infinity } = schema;
  if (anyOf) return anyOf.flatMap(valuesOf);
  if (schema.enum) return schema.enum;
  if (schema.const !== undefined) return [schema.const];
  if (type === "boolean") return [true, false];
  const length = type === "integer" ? maximum - minimum + 1 : 0;
  return length > MAX_CHOICES ? [] : Array.from({ length }, (_, index) => minimum + index);
}
