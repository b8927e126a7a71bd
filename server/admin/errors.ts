import { getLogger } from "@logtape/logtape";
import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { NoAnswerError } from "../../actors/runtime/mod.ts";
import { BadCursorError, StoreError } from "../../actors/store.ts";
import { type Game } from "../../games/contract/game.ts";
import { isRefusal, type Refusal, refuse } from "../../protocol/errors.ts";
import type { ApiErrorBody } from "../../protocol/admin.ts";
import { plainText } from "../../protocol/names.ts";
import { errorMessage, translatorFor } from "../../protocol/strings.ts";

const log = getLogger(["parlor", "admin"]);

/** A refusal with any other code is a conflict with the state of things: 409. */
const STATUS_BY_CODE: Readonly<Record<string, ContentfulStatusCode>> = {
  bad_request: 400,
  too_long: 400,
  no_such_game: 404,
  no_such_match: 404,
  no_such_player: 404,
  no_such_room: 404,
  no_such_tournament: 404,
  not_entered: 404,
  rate_limited: 429,
  internal_error: 500,
  busy: 503,
  storage_unavailable: 503,
  unavailable: 503,
};

/** Ends a request with this status and the API's error shape. */
export class ApiError extends Error {
  constructor(readonly status: ContentfulStatusCode, readonly code: string, message: string) {
    super(message);
  }

  /** With its game, a refusal may use that game's own words. */
  static from(refusal: Refusal, game?: Game): ApiError {
    const { code, message } = errorMessage(refusal, translatorFor("en", game));
    return new ApiError(STATUS_BY_CODE[code] ?? 409, code, message);
  }
}

export function badRequest(message: string): ApiError {
  return new ApiError(400, "bad_request", message);
}

export function badCursor(): ApiError {
  return ApiError.from(refuse("bad_request", "bad_cursor"));
}

/** The outcome, unless it is a refusal, which is thrown. */
export function accepted<Value extends object>(outcome: Value | Refusal, game?: Game): Value {
  if (isRefusal(outcome)) throw ApiError.from(outcome, game);
  return outcome;
}

/** The same for what a request's body asks to make, where an unknown game is a 400, not a 404. */
export function acceptedBody<Value extends object>(outcome: Value | Refusal, game?: Game): Value {
  if (!isRefusal(outcome) || outcome.refused !== "no_such_game") return accepted(outcome, game);
  throw new ApiError(400, outcome.refused, ApiError.from(outcome).message);
}

export function errorResponse(error: Error, context: Context): Response {
  const { status, code, message } = explained(error);
  return context.json({ error: { code, message } } satisfies ApiErrorBody, status);
}

/** What to tell an operator of an error. A failure of the store and a bug are also logged. */
export function explained(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof BadCursorError) return badCursor();
  if (error instanceof StoreError) {
    log.warn("An operator's request could not reach the store: {error}", { error });
    return new ApiError(503, "storage_unavailable", "The store does not answer. Try again soon.");
  }
  if (error instanceof NoAnswerError) return new ApiError(503, "busy", `${error.message}.`);
  log.error("An operator's request failed: {error}", { error, stack: true });
  return new ApiError(500, "internal_error", "The server failed. Its log gives the cause.");
}

/** A name from a request, fit to be repeated in an error. */
export function shown(name: string): string {
  return JSON.stringify(plainText(name).slice(0, 40));
}
