/** The whole protocol as one JSON Schema, made from the zod schemas that the server runs on. */
import { z } from "zod";
import type { Game } from "../../games/contract/game.ts";
import { optionFields } from "../../games/engine/options.ts";
import { requestId } from "../../protocol/fields.ts";
import { PUSHES } from "../../protocol/messages.ts";
import * as records from "../../protocol/records.ts";
import { COMMANDS, REPLIES } from "../../protocol/schemas.ts";

export type Schema = z.core.JSONSchema.JSONSchema;
export type Definitions = Readonly<Record<string, Schema>>;

export const REF_PREFIX = "#/$defs/";

/** The parts that several messages share, and that are therefore defined once. */
export const RECORDS = {
  State: records.roomState,
  Player: records.seatedPlayer,
  Result: records.result,
  GameInfo: records.gameInfo,
  RoomListing: records.roomListing,
  SeatListing: records.seatListing,
  PlayerListing: records.playerListing,
  MatchListing: records.matchListing,
  Rating: records.rating,
};

/** Every schema by name: `request.hello`, `ok.hello`, `push.state`, `dara.view`, `State`. */
export function definitions(games: readonly Game[]): Definitions {
  const answers = Object.entries(REPLIES).map(([type, reply]) => [
    type,
    z.object({ type: z.literal("ok"), id: requestId, ...reply.shape }),
  ]);
  const registry = z.registry<{ id: string }>();
  const name = (prefix: string, schemas: Record<string, z.ZodType | undefined>): void => {
    for (const [key, schema] of Object.entries(schemas)) {
      if (schema) registry.add(schema, { id: prefix + key });
    }
  };
  name("request.", COMMANDS);
  name("ok.", Object.fromEntries(answers));
  name("push.", PUSHES);
  name("", RECORDS);
  for (const game of games) {
    const { wish, action, schemas } = game;
    name(`${game.id}.`, { options: z.strictObject(optionFields(game)), wish, action, ...schemas });
  }
  // As input, an object allows fields that it does not list, which later versions may add.
  const { schemas } = z.toJSONSchema(registry, { io: "input", uri: (id) => REF_PREFIX + id });
  return JSON.parse(JSON.stringify(schemas, withoutNoise));
}

function withoutNoise(key: string, value: unknown): unknown {
  const unbounded = typeof value === "number" && Math.abs(value) === Number.MAX_SAFE_INTEGER;
  return unbounded || ["$schema", "$id", "readOnly"].includes(key) ? undefined : value;
}

export function protocolSchema(defined: Definitions): Schema {
  const anyNamed = (pattern: RegExp): Schema => ({
    anyOf: Object.keys(defined).filter((name) => pattern.test(name))
      .map((name) => ({ $ref: REF_PREFIX + name })),
  });
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "The Parlor protocol",
    description: "One message, in either direction. Made by `deno task docs`.",
    anyOf: [{ $ref: `${REF_PREFIX}Request` }, { $ref: `${REF_PREFIX}ServerMessage` }],
    $defs: {
      Request: anyNamed(/^request\./),
      ServerMessage: anyNamed(/^(ok|push)\./),
      ...defined,
    },
  };
}
