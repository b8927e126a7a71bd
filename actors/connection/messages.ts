import type { PlayerOutput } from "../player/messages.ts";
import type { RoomOutput } from "../room/messages.ts";
import type { Trace } from "./trace.ts";

export type ConnectionMessage =
  | RoomOutput
  | PlayerOutput
  /** Commands have been read, or the client has no more to say. */
  | { readonly type: "input" }
  /** The next costly command may begin. */
  | { readonly type: "admitted" }
  | Trace
  /** Only ever from itself, so the closure stays on this node. */
  | { readonly type: "timer"; readonly run: () => void };

export const INPUT: ConnectionMessage = { type: "input" };
