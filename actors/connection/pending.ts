import type { RequestId } from "../../protocol/requests.ts";
import type { Outcome, Request } from "../room/messages.ts";
import { REQUEST_WINDOW } from "../room/stored/receipts.ts";

/** A request that the room has yet to answer. */
export interface Pending {
  readonly request: Request;
  /** The match that was in view when it was first sent. */
  readonly match: string | undefined;
  /** The id to answer the client with, unless a task waits for the outcome. */
  readonly id: RequestId | undefined;
  readonly resolve: ((outcome: Outcome) => void) | undefined;
}

export function isArrival({ request }: Pending): boolean {
  return "as" in request.body;
}

/** The same request, to be sent again. An action is then good only for the match that it was meant for. */
export function repeated(pending: Pending): Pending {
  const { request, request: { body, again = 0 }, match } = pending;
  const meant = body.type === "act" ? { match, ...body } : body;
  return { ...pending, request: { ...request, body: meant, again: again + 1 } };
}

/**
 * Whether another action may go out before these are answered. The room's receipts must reach back
 * to the oldest of them, with numbers to spare for a `reattach`.
 */
export function takesAction(pending: readonly Pending[], lastRef: number): boolean {
  const oldest = pending[0]?.request;
  return !oldest || oldest.body.type === "act" && pending.at(-1)!.request.body.type === "act" &&
      lastRef - oldest.ref < REQUEST_WINDOW - 2;
}
