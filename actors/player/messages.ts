import type { Language } from "../../games/contract/strings.ts";
import type { Chat, ErrorMessage, Notice, ServerMessage } from "../../protocol/messages.ts";
import type { Rejected } from "../../protocol/parse_request.ts";
import type { Command } from "../../protocol/requests.ts";
import type { RoomOutput } from "../room/messages.ts";
import type { Address } from "../runtime/mod.ts";
import type { Finding } from "./errand.ts";

/** What a player actor sends to its connection. */
export type ConnectionOutput =
  | ServerMessage
  | Trace
  | { readonly type: "language"; readonly lang: Language }
  | { readonly type: "close"; readonly why: ErrorMessage | Notice | null };

/** The connection that a player actor is made for. */
export interface Origin {
  readonly connection: Address<ConnectionOutput>;
  readonly transport: string;
  /** The client's IP address. */
  readonly remote: string;
  /** It cannot resume, so losing it gives up the seat. */
  readonly forgetful: boolean;
}

/** A line that crossed a connection, with its secrets blanked. */
export interface Traced {
  readonly type: "traced";
  /** The connection's. */
  readonly from: Address;
  readonly direction: "in" | "out";
  readonly text: string;
  readonly date: number;
}

/** Copies a connection's lines to an actor, for as long as that actor lives. */
export interface Trace {
  readonly type: "trace";
  readonly to: Address<Traced>;
}

/** A newer connection has taken an identity from those who had it up to this generation. */
export interface Replaced {
  readonly type: "replaced";
  readonly player: string;
  readonly generation: number;
}

export type PlayerMessage =
  | { readonly type: "command"; readonly command: Command | Rejected }
  /** The client has no more to say: close once all is answered. */
  | { readonly type: "hangUp" }
  | RoomOutput
  /** The lobby's chat. */
  | { readonly type: "hear"; readonly chat: Chat }
  | Replaced
  | { readonly type: "kick"; readonly reason: string }
  | { readonly type: "checkBan" }
  /** Another quick match that waits would now take this player. */
  | { readonly type: "requeue" }
  | Trace
  /** The usher lets the next costly command begin. */
  | { readonly type: "admitted" }
  | { readonly type: "errandDone"; readonly finding: Finding }
  | { readonly type: "signedOff"; readonly saved: boolean }
  | { readonly type: "namingEnded" | "checkAnswers" | "signOffAgain" };
