/** A route as data, from which both the router and the OpenAPI document are made. */
import { Buffer } from "node:buffer";
import type { Context } from "hono";
import { z } from "zod";
import { plainText } from "../../protocol/names.ts";
import { ApiError, badRequest } from "./errors.ts";
import type { Feed } from "./feeds.ts";

export const MOST_BODY_BYTES = 16_384;

/** Whoever sent a request with the token. */
export interface Operator {
  /** Answers with events from `feed`, until it signs out. */
  follow(feed: Feed): Response;
  /** Adds what it did to the audit list. */
  audit(action: string, target: string | null, details?: Record<string, unknown>): Promise<void>;
}

export interface Call<Params, Query, Body> {
  readonly params: Params;
  readonly query: Query;
  readonly body: Body;
  /** In place of `body`, if the request has a type of the endpoint's `file`. */
  readonly file?: Buffer;
  readonly operator: Operator;
}

interface Definition<Params, Query, Body, Reply> {
  readonly summary: string;
  /** By default, each parameter that the path names is any string. */
  readonly params?: z.ZodObject & z.ZodType<Params>;
  readonly query?: z.ZodObject & z.ZodType<Query>;
  readonly body?: z.ZodType<Body>;
  /** A file that it takes in place of JSON. */
  readonly file?: { readonly types: readonly string[]; readonly mostBytes: number };
  /** 200 by default. */
  readonly status?: 201;
  /** Its answer in JSON. */
  readonly reply?: z.ZodType<Reply>;
  /** Its answer of another type, which `handle` gives as a `Response`. */
  readonly other?: { readonly type: string; readonly schema?: z.ZodType };
  handle(call: Call<Params, Query, Body>): NoInfer<Outcome<Reply> | Promise<Outcome<Reply>>>;
}

type Outcome<Reply> = Reply | Response;

export interface Endpoint extends Definition<unknown, unknown, unknown, unknown> {
  readonly method: "get" | "post" | "delete";
  /** Its parameters stand in braces. */
  readonly path: string;
}

export const PATH_PARAMETER = /\{(\w+)\}/g;

/** The names of a path's parameters. */
type NamesIn<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | NamesIn<Rest>
  : never;

/** Holds a handler to its schemas. */
export function endpoint<
  Path extends string,
  Query,
  Body,
  Params = Record<NamesIn<Path>, string>,
  Reply = never,
>(
  method: Endpoint["method"],
  path: Path,
  definition: Definition<Params, Query, Body, Reply>,
): Endpoint {
  const strings = path.matchAll(PATH_PARAMETER).map(([, name]) => [name, z.string()]);
  return { method, path, params: z.object(Object.fromEntries(strings)), ...definition };
}

/** Checks a request against the endpoint's schemas, and has it handled. */
export async function respond(
  endpoint: Endpoint,
  context: Context,
  operator: Operator,
): Promise<Response> {
  const { req } = context;
  const file = endpoint.file?.types.some((type) => req.header("Content-Type")?.startsWith(type))
    ? await readBytes(req.raw, endpoint.file.mostBytes)
    : undefined;
  const outcome = await endpoint.handle({
    file,
    params: checked("path", endpoint.params, req.param()),
    query: checked("query", endpoint.query, queryOf(endpoint, req.queries())),
    body: file ? undefined : endpoint.body && await readBody(context, endpoint.body),
    operator,
  });
  return outcome instanceof Response
    ? outcome
    : Response.json(outcome, { status: endpoint.status ?? 200 });
}

/** No body counts as `{}`, and the content type is not asked, so that a bare `curl -d` works. */
export async function readBody<Body>({ req }: Context, schema: z.ZodType<Body>): Promise<Body> {
  const text = (await readBytes(req.raw)).toString().trim();
  let json: unknown;
  try {
    json = JSON.parse(text || "{}");
  } catch {
    throw badRequest("The body is not JSON.");
  }
  return checked("body", schema, json)!;
}

/** Hono's `bodyLimit` copies the request, at which Deno prints a warning. */
async function readBytes({ body }: Request, mostBytes = MOST_BODY_BYTES): Promise<Buffer> {
  let bytes = Buffer.alloc(0);
  try {
    for await (const chunk of body ?? []) {
      bytes = Buffer.concat([bytes, chunk]);
      if (bytes.length > mostBytes) break;
    }
  } catch {
    throw badRequest("The body was cut short.");
  }
  if (bytes.length <= mostBytes) return bytes;
  throw new ApiError(413, "too_long", `The body is over the limit of ${mostBytes} bytes.`);
}

/** `?game=` narrows nothing, as in a form with an empty field. Only a list's name may repeat. */
function queryOf({ query }: Endpoint, given: Record<string, string[] | undefined>): object {
  return Object.fromEntries(
    Object.entries(given).flatMap(([name, all = []]) => {
      const values = all.filter((value) => value !== "");
      const isList = query?.shape[name]?.def?.innerType instanceof z.ZodArray;
      return values.length > 0 ? [[name, isList ? values : values[0]]] : [];
    }),
  );
}

function checked<Value>(
  part: string,
  schema: z.ZodType<Value> | undefined,
  input: unknown,
): Value | undefined {
  const parsed = schema?.safeParse(input);
  if (!parsed?.error) return parsed?.data;
  const [{ path, message }] = parsed.error.issues;
  const where = path.length > 0 ? `${z.core.toDotPath(path)} in the ${part}` : part;
  throw badRequest(plainText(`Bad ${where}: ${message}`).slice(0, 300));
}
