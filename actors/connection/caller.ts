import type { ErrorMessage, Notice } from "../../protocol/messages.ts";
import type { Command, Reply, RequestType } from "../../protocol/requests.ts";
import type { Refusal } from "../../protocol/errors.ts";
import type { Context, Task } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { ConnectionMessage } from "./messages.ts";
import type { PlayerLink } from "./player_link.ts";
import type { RoomLink } from "./room_link.ts";
import type { SocketWire } from "./socket_wire.ts";

/** A connection, as the handlers of its requests see it. */
export interface Caller {
  readonly context: Context<ConnectionMessage>;
  readonly services: Services;
  readonly wire: SocketWire;
  readonly player: PlayerLink;
  readonly room: RoomLink;
  /** Closes the connection once this request is answered. With `quit`, seat and token go too. */
  end(quit: boolean, why: ErrorMessage | Notice): void;
}

/** The work of one request. A wait that fails becomes its refusal. */
export type Handled<Type extends RequestType> = Task<Reply<Type> | Refusal>;

export type Handler<Type extends RequestType> = (
  caller: Caller,
  command: Command<Type>,
) => Handled<Type> | Reply<Type> | Refusal;
