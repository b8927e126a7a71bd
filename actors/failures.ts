/** How Parlor's actors are restarted. */
import { getLogger } from "@logtape/logtape";
import { type Refusal, refuse } from "../protocol/errors.ts";
import { NoAnswerError } from "./runtime/mod.ts";
import { BadCursorError } from "./store.ts";

/** The first restart is at once. Later ones wait, so that a lasting fault does not spin. */
export const RESTARTED = { maxRestarts: 3, backoffMs: 50 } as const;

/** For an actor that its node cannot do without. If it keeps failing, the node stops. */
export const ESSENTIAL = { maxRestarts: 10, backoffMs: 50, escalates: true } as const;

const log = getLogger(["parlor", "actors"]);

/** What to tell someone whose request failed on its way to the store or to another actor. */
export function refusalFor(error: unknown): Refusal {
  if (error instanceof BadCursorError) return refuse("bad_request", "bad_cursor");
  if (error instanceof NoAnswerError) return refuse("busy");
  log.debug("A request could not reach the store: {error}", { error });
  return refuse("storage_unavailable");
}
