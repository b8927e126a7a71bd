/** The table of requests, as zod schemas. */
import { z } from "zod";
import * as fields from "./fields.ts";
import { type RequestRow, REQUESTS, type RequestType, type ShapeOf } from "./requests.ts";

type Envelope<Type extends string> = {
  type: z.ZodLiteral<Type>;
  id: z.ZodOptional<typeof fields.requestId>;
};

function byType(build: (type: string, row: RequestRow) => z.ZodObject): unknown {
  return Object.fromEntries(
    Object.entries(REQUESTS).map(([type, row]) => [type, build(type, row)]),
  );
}

/** Each request's whole shape, by its `type`. */
export const COMMANDS = byType((type, row) =>
  z.object({ type: z.literal(type), id: fields.requestId.optional(), ...row.fields?.(fields) })
    .describe(row.about)
) as { [Type in RequestType]: z.ZodObject<Envelope<Type> & ShapeOf<Type, "fields">> };

/** What `ok` adds, by the request's `type`. */
export const REPLIES = byType((_, row) => z.object(row.reply?.(fields))) as {
  [Type in RequestType]: z.ZodObject;
};
