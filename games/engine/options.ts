import { z } from "zod";
import { type Game, isDuel, type Refusal, refuse } from "../contract/game.ts";
import { duration } from "../kit/duration.ts";
import { parseWith } from "../guard/guarded.ts";

/** A room's options: the game's own, and those that the room adds. */
export interface RoomOptions {
  /** Secret until the match ends. */
  readonly seed?: string | number;
  readonly turnMs?: number;
  readonly countInMs?: number;
  readonly seats?: number;
  readonly [name: string]: unknown;
}

const DAY_MS = 86_400_000;

function roomShape(game: Game): Record<string, z.ZodType> {
  const { min, max } = game.seats;
  return {
    seed: z.union([z.int(), z.string().min(1).max(64)]).optional(),
    ...game.turn && { turnMs: duration(0, DAY_MS).default(300_000) },
    ...!game.turn && { countInMs: duration(0, 10_000).optional() },
    ...!isDuel(game) && { seats: z.int().min(min).max(max).default(max) },
  };
}

interface Schemas {
  readonly room: z.ZodType<RoomOptions>;
  /** Every option, the game's first. */
  readonly fields: Readonly<Record<string, z.ZodType>>;
}

const schemasByGame = new WeakMap<Game, Schemas>();

function schemasOf(game: Game): Schemas {
  let schemas = schemasByGame.get(game);
  if (!schemas) {
    const own = game.options instanceof z.ZodObject ? game.options.shape : {};
    const room = roomShape(game);
    schemas = { room: z.object(room), fields: { ...own, ...room } };
    schemasByGame.set(game, schemas);
  }
  return schemas;
}

/** Every option's schema, by name. */
export function optionFields(game: Game): Readonly<Record<string, z.ZodType>> {
  return schemasOf(game).fields;
}

/** Lays `given` over a preset, checks the whole and fills in defaults. */
export function resolveOptions(
  game: Game,
  preset: string | undefined,
  given: Readonly<Record<string, unknown>> = {},
): { readonly options: RoomOptions } | Refusal {
  const presets = game.presets ?? {};
  if (preset !== undefined && !Object.hasOwn(presets, preset)) {
    const known = Object.keys(presets).join(", ") || "-";
    return refuse("bad_request", "unknown_preset", { preset, known });
  }
  const { room, fields } = schemasOf(game);
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(fields, name));
  if (unknown !== undefined) {
    const known = Object.keys(fields).join(", ");
    return refuse("bad_request", "unknown_option", { option: unknown, known });
  }

  const wanted = { ...preset === undefined ? {} : presets[preset], ...given };
  const { seed: _seed, turnMs: _turnMs, countInMs: _countInMs, seats: _seats, ...ownWanted } =
    wanted;
  const ofRoom = room.safeParse(wanted);
  if (!ofRoom.success) return badOption(game, ofRoom.error);
  const ofGame = game.options && parseWith(game, game.options, ownWanted);
  if (ofGame?.error) return badOption(game, ofGame.error);
  return { options: { ...ofGame?.data as object | undefined, ...ofRoom.data } };
}

/** A game's own check across options names one of its strings as the message. */
function badOption(game: Game, error: z.ZodError): Refusal {
  const [issue] = error.issues;
  if (issue.code === "custom") return refuse("bad_request", issue.message, issue.params);
  const option = String(issue.path[0]);
  const range = describeOptions(game).find(({ name }) => name === option)?.range ?? issue.message;
  return refuse("bad_request", "bad_option", { option, range });
}

export interface OptionInfo {
  readonly name: string;
  /** In signs that need no translation, such as `1..1000` or `full|small`. */
  readonly range: string;
  readonly default?: unknown;
  /** The option's JSON Schema, from which a page builds its form. */
  readonly schema: Readonly<Record<string, unknown>>;
}

export function describeOptions(game: Game): OptionInfo[] {
  return Object.entries(optionFields(game)).map(([name, field]) => {
    const { $schema: _, ...schema } = z.toJSONSchema(field, { unrepresentable: "any" });
    return { name, range: rangeOf(schema), default: schema.default, schema };
  });
}

function rangeOf(schema: z.core.JSONSchema.JSONSchema): string {
  if (schema.anyOf) return schema.anyOf.map(rangeOf).join("|");
  if (schema.enum) return schema.enum.join("|");
  if (schema.const !== undefined) return String(schema.const);
  if (schema.type === "boolean") return "true|false";
  if (schema.type === "string") return schema.maxLength ? `text(${schema.maxLength})` : "text";
  const bounded = schema.maximum !== undefined && schema.maximum < Number.MAX_SAFE_INTEGER;
  return bounded ? `${schema.minimum ?? ""}..${schema.maximum}` : String(schema.type);
}
