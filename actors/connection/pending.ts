import type { RequestId } from "../../protocol/requests.ts";
import type { Outcome, Request } from "../room/messages.ts";
import { REQUEST_WINDOW } from "../room/stored/receipts.ts";

/** A request that the room has yet to answer. */
export interface Pending {
  readonly request: Request;
  /** The id to answer the client with, unless a task waits for the outcome. */
  readonly id: RequestId | undefined;
  readonly resolve: ((outcome: Outcome) => void) | undefined;
}

export function isArrival({ request }: Pending): boolean {
  return "as" in request.body;
}

/** Whether another action may go out before these are answered. */
export function takesAction(pending: readonly Pending[], lastRef: number): boolean {
  const oldest = pending[0]?.request;
  return !oldest || oldest.body.type === "act" && pending.at(-1)!.request.body.type === "act" &&
      lastRef - oldest.ref < REQUEST_WINDOW - 2;
}
