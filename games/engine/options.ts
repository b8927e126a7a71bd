import { z } from "zod";
import { type Game, isDuel, type Refusal, refuse } from "../contract/game.ts";
import { duration } from "../kit/duration.ts";
import { formatDuration } from "../kit/duration_text.ts";
import { parseWith } from "../guard/guarded.ts";
import { USUAL_TURN_MS } from "./chess_clock.ts";

/** A room's options: the game's own, and those that the room adds. */
export interface RoomOptions {
  /** Secret until the match ends. */
  readonly seed?: string | number;
  readonly turnMs?: number;
  readonly countInMs?: number;
  readonly bankMs?: number;
  readonly incrementMs?: number;
  readonly seats?: number;
  readonly [name: string]: unknown;
}

const DAY_MS = 86_400_000;

/** The default and the limit of a turn. */
const TURNS = {
  quick: { usualMs: USUAL_TURN_MS, longestMs: DAY_MS },
  slow: { usualMs: 3 * DAY_MS, longestMs: 14 * DAY_MS },
};

export type Pace = keyof typeof TURNS;

function ownShape(game: Game): Record<string, z.ZodType> {
  return game.options instanceof z.ZodObject ? game.options.shape : {};
}

/** A game that has options of these names keeps its own time. Banks would tell a secret turn. */
export function takesChessClock(game: Game): boolean {
  const own = ownShape(game);
  return game.turn !== undefined && !game.seats.dropIn && !game.secretTurn &&
    !("bankMs" in own || "incrementMs" in own);
}

/** It has turned the turn clock off for timers of its own, and no options make it wait for a move. */
export function keepsOwnTime(game: Game): boolean {
  return !game.clocked && ownShape(game).turnMs?.safeParse(undefined).data === 0;
}

function roomShape(game: Game, pace: Pace): Record<string, z.ZodType> {
  const { min, max } = game.seats;
  const { usualMs, longestMs } = TURNS[pace];
  const time = duration(0, longestMs);
  const noneUnlessGiven = time.optional().meta({ unit: "ms", default: 0 });
  // A game that keeps time by its own timers turns the turn clock off by an option of that name.
  const ownMs = pace === "quick" &&
    time.safeParse(ownShape(game).turnMs?.safeParse(undefined).data);
  return {
    seed: z.union([z.int(), z.string().min(1).max(64)]).optional(),
    ...game.turn && { turnMs: time.default(ownMs && ownMs.success ? ownMs.data : usualMs) },
    ...takesChessClock(game) && { bankMs: noneUnlessGiven, incrementMs: noneUnlessGiven },
    ...!game.turn && { countInMs: duration(0, 10_000).optional() },
    ...!isDuel(game) && { seats: z.int().min(min).max(max).default(max) },
  };
}

interface Schemas {
  readonly room: z.ZodType<RoomOptions>;
  /** Every option, the game's first. */
  readonly fields: Readonly<Record<string, z.ZodType>>;
}

const KNOWN = { quick: new WeakMap<Game, Schemas>(), slow: new WeakMap<Game, Schemas>() };

function schemasOf(game: Game, pace: Pace = "quick"): Schemas {
  return KNOWN[pace].getOrInsertComputed(game, () => {
    const room = roomShape(game, pace);
    return { room: z.object(room), fields: { ...ownShape(game), ...room } };
  });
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
  pace: Pace = "quick",
): { readonly options: RoomOptions } | Refusal {
  const presets = game.presets ?? {};
  if (preset !== undefined && !Object.hasOwn(presets, preset)) {
    const known = Object.keys(presets).join(", ");
    return refuse("bad_request", known ? "unknown_preset" : "no_presets", { preset, known });
  }
  const { room, fields } = schemasOf(game, pace);
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(fields, name));
  if (unknown === "bankMs" || unknown === "turnMs") {
    return refuse("bad_request", game.secretTurn ? "turn_is_secret" : "clock_needs_turns");
  }
  if (unknown !== undefined) {
    const known = Object.keys(fields).join(", ");
    return refuse("bad_request", "unknown_option", { option: unknown, known });
  }

  const asked: RoomOptions = { ...preset === undefined ? {} : presets[preset], ...given };
  const wanted = pace === "slow" || asked.bankMs ? { ...game.clocked, ...asked } : asked;
  const { seed: _seed, turnMs: _turnMs, countInMs: _countInMs, seats: _seats, ...ownWanted } =
    wanted;
  const clocked = takesChessClock(game);
  if (clocked) {
    if (wanted.incrementMs && !wanted.bankMs) return refuse("bad_request", "increment_alone");
    delete ownWanted.bankMs;
    delete ownWanted.incrementMs;
  }
  // With a bank, a turn has no limit of its own unless one is asked for.
  const ofRoom = room.safeParse(clocked && wanted.bankMs ? { turnMs: 0, ...wanted } : wanted);
  if (!ofRoom.success) return badOption(game, ofRoom.error, pace);
  const ofGame = game.options && parseWith(game, game.options, ownWanted);
  if (ofGame?.error) return badOption(game, ofGame.error);
  return { options: { ...ofGame?.data as object | undefined, ...ofRoom.data } };
}

/** A game's own check across options names one of its strings as the message. */
function badOption(game: Game, error: z.ZodError, pace?: Pace): Refusal {
  const [issue] = error.issues;
  const option = String(issue.path[0] ?? Object.keys(ownShape(game)).join(", "));
  if (issue.code === "custom") {
    const { message, params } = issue;
    if (Object.hasOwn(game.strings.en, message)) return refuse("bad_request", message, params);
    // Zod's own message, for a check that was given none, says nothing.
    const problem = message === "Invalid input" ? "" : message;
    return refuse("bad_request", "option_not_taken", { option, problem });
  }
  const range = describeOptions(game, pace).find(({ name }) => name === option)?.range ??
    issue.message;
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

export function describeOptions(game: Game, pace?: Pace): OptionInfo[] {
  return Object.entries(schemasOf(game, pace).fields).map(([name, field]) => {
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
  if (bounded && schema.unit === "ms") {
    return [schema.minimum ?? 0, schema.maximum!].map(formatDuration).join("..");
  }
  return bounded ? `${schema.minimum ?? ""}..${schema.maximum}` : String(schema.type);
}
