/** A match as a file that stands alone. */
import { z } from "zod";
import type { RecordedMatch } from "../../actors/store.ts";
import type { Match, MatchInput, MatchSetup } from "../../games/engine/match.ts";
import { plainText } from "../../protocol/names.ts";
import { matchListing, result } from "../../protocol/records.ts";
import { UserError } from "../node/user_error.ts";

const FORMAT = "parlor-replay";
const FORMAT_VERSION = 1;
const MOST_BYTES = 256 * 2 ** 20;

const at = z.number().min(0);
const seat = z.int().min(0);

const player = z.object({
  name: z.string(),
  user: z.string().optional(),
  data: z.unknown().optional(),
});

const input: z.ZodType<MatchInput> = z.discriminatedUnion("type", [
  z.object({ type: z.literal("action"), at, seat, action: z.unknown() }),
  z.object({ type: z.literal("joined"), at, seat, player: player.optional() }),
  z.object({
    type: z.enum(["dropped", "returned", "turnTimeout", "takenBack"]),
    at,
    seat,
  }),
  z.object({
    type: z.literal("out"),
    at,
    seat,
    reason: z.enum(["resigned", "abandoned", "timeout"]),
  }),
  z.object({ type: z.literal("timer"), at, key: z.string() }),
  z.object({
    type: z.literal("tick"),
    at,
    moves: z.array(z.object({ seat, action: z.unknown() })),
  }),
  z.object({ type: z.enum(["granted", "refused", "lapsed"]), at, ticket: z.int() }),
  z.object({ type: z.literal("halted"), at, reason: z.string(), winner: seat.optional() }),
]);

const from: z.ZodType<Match> = z.object({
  seed: z.string(),
  turnMs: at,
  countInMs: at.optional(),
  state: z.unknown(),
  inputs: seat,
  now: at,
  seats: seat,
  out: z.array(seat),
  names: z.array(z.string()),
  timers: z.array(z.object({ key: z.string(), dueAt: at })),
  tickAt: at.optional(),
  turn: z.union([seat, z.array(seat), z.null()]),
  turnSince: at,
  turnsSince: z.record(z.string(), at).optional(),
  quittersLose: z.literal(true).optional(),
  claims: z.array(
    z.object({
      ticket: seat,
      place: z.string(),
      seat,
      leaseMs: at,
      waits: z.boolean(),
      heldUntil: at.nullable(),
    }),
  ),
  tickets: seat,
  result: z.null(),
});

const setup: z.ZodType<MatchSetup> = z.object({
  from: from.optional(),
  seed: z.string(),
  options: z.record(z.string(), z.unknown()),
  players: z.array(player).optional(),
  wishes: z.array(z.unknown()),
  arrivals: z.array(seat),
  previous: result.nullable(),
  quittersLose: z.literal(true).optional(),
  takebacks: z.literal(true).optional(),
});

const heading = z.object({ format: z.literal(FORMAT), formatVersion: z.int() });

const replayFile = z.object({
  ...heading.shape,
  ...matchListing.shape,
  rulesVersion: z.int(),
  setup,
  inputs: z.array(input).readonly(),
});

const sealed = z.object({ seal: z.strictObject({ digest: z.number() }).optional() });
const digests = z.object({ setup: sealed, inputs: z.array(sealed) });

export type ReplayFile = z.infer<typeof replayFile>;

/** Parlor's ids of the players stay behind. What the rules were told of them cannot. */
export function replayFileOf(recorded: RecordedMatch): ReplayFile {
  const { id, room, game, version, members, rated, startedAt, endedAt } = recorded;
  return {
    format: FORMAT,
    formatVersion: FORMAT_VERSION,
    match: id,
    room,
    game,
    rulesVersion: version,
    players: members.map(({ name, bot }, seat) => ({ seat, name, ...bot && { bot } })),
    rated,
    startedAt: Math.round(startedAt),
    endedAt: Math.round(endedAt),
    result: recorded.result,
    setup: recorded.setup,
    inputs: recorded.inputs,
  };
}

/** JSON with one input a line, so that it reads and compares well. */
export function formatReplayFile(file: ReplayFile): string {
  return replayFileParts(file, [formatInputs(file.inputs)]).join("");
}

export function formatInputs(inputs: readonly MatchInput[]): string {
  return inputs.map((input) => `    ${JSON.stringify(input)}`).join(",\n");
}

/** The same text in parts, with runs of {@link formatInputs} in place of the file's own inputs. */
export function replayFileParts({ inputs: _, ...rest }: ReplayFile, runs: string[]): string[] {
  const fields = Object.entries(rest).map(([key, value]) =>
    `  "${key}": ${JSON.stringify(value)},\n`
  );
  const inputs = runs.filter(Boolean).map((run, index) => index > 0 ? `,\n${run}` : run);
  return [`{\n${fields.join("")}  "inputs": [\n`, ...inputs, "\n  ]\n}\n"];
}

export function readReplayFile(path: string): ReplayFile {
  const json = readJson(path);
  const version = heading.safeParse(json).data?.formatVersion;
  if (version === undefined) {
    throw new UserError(
      `${path} is not a Parlor replay, which has "format": "${FORMAT}" and a number as "formatVersion".`,
    );
  }
  if (version !== FORMAT_VERSION) {
    throw new UserError(
      `${path} is in replay format ${version}, and this Parlor reads format ${FORMAT_VERSION}. ` +
        "Open it with the version of Parlor that wrote it.",
    );
  }
  const parsed = replayFile.safeParse(json);
  if (parsed.success) return withDigests(parsed.data, json);
  throw new UserError(`${path} is not a valid replay: ${firstIssue(parsed.error)}.`);
}

/** A seal that has an impure game's step is not taken on a file's word, and then no digest would fit. */
function withDigests(file: ReplayFile, json: unknown): ReplayFile {
  const { data } = digests.safeParse(json);
  if (!data) return file;
  const inputs = file.inputs.map((input, at) => ({ ...input, ...data.inputs[at] }));
  return { ...file, setup: { ...file.setup, ...data.setup }, inputs };
}

export function firstIssue({ issues: [{ path, message }] }: z.ZodError): string {
  return plainText(path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message);
}

function readJson(path: string): unknown {
  try {
    if (Deno.statSync(path).size > MOST_BYTES) throw new Error(`it is over ${MOST_BYTES} bytes`);
    const bytes = Deno.readFileSync(path);
    return JSON.parse(new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes));
  } catch (cause) {
    const why = plainText((cause as Error).message);
    if (cause instanceof Deno.errors.NotFound) throw new UserError(`There is no file ${path}.`);
    if (cause instanceof TypeError) throw new UserError(`${path} is not UTF-8 or UTF-16 text.`);
    if (!(cause instanceof SyntaxError)) throw new UserError(`Cannot read ${path}: ${why}`);
    throw new UserError(`${path} is not whole JSON (${why}). Was it cut short or edited?`);
  }
}

/** Windows tools save UTF-16. JSON starts with an ASCII character, so a zero byte gives it away. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff || second === 0) return "utf-16le";
  return first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
}
