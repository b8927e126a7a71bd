/** What can be told about a stranger's game before anyone plays it. */
import { z } from "zod";
import { type Game, isRefusal } from "../../games/contract/game.ts";
import { clashesOf } from "../../games/engine/clashes.ts";
import { keyFaults } from "../../games/engine/keys.ts";
import { legalActions, startMatch, viewOf } from "../../games/engine/match.ts";
import { describeOptions, resolveOptions } from "../../games/engine/options.ts";
import { paintPlain } from "../../games/contract/text.ts";
import { detach, NotDataError } from "../../games/guard/plain_data.ts";
import { translatorFor } from "../../protocol/strings.ts";

const ID_RULE = "a lower-case letter, then up to 31 lower-case letters, digits or _";
export const gameId: z.ZodString = z.string(ID_RULE).regex(/^[a-z][a-z0-9_]{0,31}$/, ID_RULE);

const method = z.custom((value) => typeof value === "function", "a function");
const schema = z.custom((value) => value instanceof z.ZodType, "a zod schema");
const objectSchema = z.custom((value) => value instanceof z.ZodObject, "a z.object");
const count = z.int("a whole number from 1").min(1, "a whole number from 1");
const words = z.string("some text").min(1, "some text");
const flag = z.boolean("true or false").optional();
const MS_RULE = "a whole number of milliseconds";
// An action is answered with its tick, and must not be taken for lost meanwhile.
const TICK_RULE = "a whole number from 10 to 5000";
const FILE_RULE = 'a file, as in new URL("./name", import.meta.url)';
const file = z.instanceof(URL, { error: FILE_RULE })
  .refine(({ protocol }) => protocol === "file:", FILE_RULE);
const phrases = z.record(z.string(), z.string("some text"), "an object of strings");

const rules = z.object({
  id: gameId,
  version: count,
  seats: z.object(
    { min: count, max: count, lateJoin: flag, dropIn: flag, needsReady: flag },
    "{ min, max }",
  )
    .refine(({ min, max }) => min <= max, "{ min, max }, with min at most max")
    .refine(({ dropIn, lateJoin }) => !dropIn || lateJoin, "given `lateJoin` beside `dropIn`"),
  options: objectSchema.optional(),
  clocked: z.looseObject({}, "an object of options").optional(),
  presets: z.record(z.string(), z.looseObject({}, "an object of options"), "an object").optional(),
  action: schema,
  wish: objectSchema.optional(),
  schemas: z.object({ view: schema, event: schema.optional() }, "{ view, event }").optional(),
  openInformation: flag,
  viewIsState: flag,
  hides: z.enum(["nothing", "until_end"]).optional(),
  placeKind: words.optional(),
  openWishes: flag,
  lineUp: method.optional(),
  setup: method,
  apply: method,
  on: method.optional(),
  tickMs: z.int(TICK_RULE).min(10, TICK_RULE).max(5000, TICK_RULE).optional(),
  tick: method.optional(),
  view: method,
  patch: method.optional(),
  legal: method,
  result: method,
  turn: method.optional(),
  offTurn: method.optional(),
  forfeit: method.optional(),
  hears: method.optional(),
  secretTurn: flag,
  leaversMayWin: flag,
  holdMs: z.int(MS_RULE).min(0, MS_RULE).optional(),
  scores: method.optional(),
  text: z.object({ draw: method, parse: method, format: method }, "{ draw, parse, format }"),
  strings: z.object({
    en: z.object(
      { name: words, summary: words, rules: words, moves: words },
      "an object of strings",
    )
      .catchall(z.string("some text")),
  }, "{ en }").catchall(phrases.optional()),
  bot: z.object({ think: method, paceMs: method.optional() }, "{ think }").optional(),
  board: file.optional(),
  emblem: file.optional(),
}, "an object");

const shape = rules.extend({ earlier: z.array(rules, "a list of games").optional() });

/** What is wrong with the fields of a game, one fault each. */
export function shapeFaults(candidate: unknown): string[] {
  const { data, error } = shape.safeParse(candidate, { reportInput: true });
  if (error) {
    return error.issues.map(({ path, input, message }) => {
      const field = path.join(".") || "the game";
      if (input === undefined) return `${field} is missing (${message})`;
      const given = typeof input === "string" || typeof input === "number";
      return `${field} must be ${message}${given ? `, not ${JSON.stringify(input)}` : ""}`;
    });
  }
  const { id, version, earlier = [] } = data;
  if (!data.tick !== !data.tickMs) return ["tick and tickMs must be given together"];
  if (data.tick && data.turn) return ["a game has tick or turn, but not both"];
  const faults = [...keyFaults(candidate as Game), ...clashesOf(candidate as Game)];
  if (faults.length > 0) return faults;
  return earlier.flatMap((old, index) =>
    old.id === id && old.version < version
      ? []
      : `earlier.${index} must have the id "${id}" and a version below ${version}`
  );
}

/** A replacer that throws on what would not come back from a snapshot as it went in. */
function plainData(this: Record<string, unknown>, key: string, value: unknown): unknown {
  // `value` has been through `toJSON` already.
  const given = this[key];
  const plain = typeof given === "object"
    ? given === null || Array.isArray(given) ||
      [Object.prototype, null].includes(Object.getPrototypeOf(given))
    : ["string", "boolean", "undefined"].includes(typeof given) || Number.isFinite(given);
  if (plain) return value;
  const kind = typeof given === "number" ? given : `a ${Object(given).constructor?.name}`;
  throw new Error(`the state must be plain JSON data, but ${key || "it"} is ${kind}`);
}

/** By the guard's measure, which would otherwise stop every match as it starts. */
function checkView(view: unknown): void {
  try {
    detach(view);
  } catch (error) {
    if (!(error instanceof NotDataError)) throw error;
    const where = error.path.slice(0, 8).join(".") || "it";
    throw new Error(`the view must be plain JSON data, but ${where} is ${error.message}`);
  }
}

/** Opens a match and looks at it as everyone would. Throws whatever the game throws. */
export function tryOpening(game: Game): void {
  describeOptions(game);
  const resolved = resolveOptions(game, undefined);
  if (isRefusal(resolved)) throw new Error("every option needs a default that it accepts");
  const seats = Array.from({ length: game.seats.min }, (_, seat) => seat);
  const checked: Game = {
    ...game,
    setup(setup) {
      const step = game.setup(setup);
      if (step?.state === undefined) throw new Error("setup must return { state }");
      return step;
    },
  };
  const { match } = startMatch(checked, {
    seed: "opening",
    options: resolved.options,
    wishes: seats.map(() => null),
    arrivals: seats,
    previous: null,
  });
  JSON.stringify(match.state, plainData);
  const reader = { names: seats.map(String), t: translatorFor("en", game), paint: paintPlain };
  for (const seat of [...seats, null]) {
    const view = viewOf(game, match, seat);
    if (view === undefined || view === null) throw new Error("view must return what is seen");
    checkView(view);
    if (!Array.isArray(game.text.draw(view, { ...reader, seat }))) {
      throw new Error("text.draw must return a list of lines");
    }
    if (seat !== null && !Array.isArray(legalActions(game, match, seat))) {
      throw new Error("legal must return a list of actions");
    }
  }
}
