/** What Parlor uses of `ssh2` beyond its documentation. The tests fail if a new version moves it. */
// @ts-types="@types/ssh2"
import type { Connection } from "ssh2";
import type { Ciphers } from "../../deno_workarounds/ssh_ciphers.ts";

/** The client's side of a channel that it opens. */
interface Opening {
  readonly sender: number;
  readonly packetSize: number;
}

/** It reads and writes the packets of one connection. */
export interface Protocol extends Ciphers {
  readonly _handlers: {
    SERVICE_REQUEST(protocol: Protocol, service: string): void;
    CHANNEL_OPEN(protocol: Protocol, opening: Opening): void;
    CHANNEL_DATA(protocol: Protocol, channel: number, data: Uint8Array): void;
  };
  /** The packets that wait for a change of keys to end. */
  readonly _queue?: readonly Uint8Array[];
  /** Makes the connection emit `error`. */
  _onError(error: unknown): void;
  parse(bytes: Uint8Array, from: number, to: number): void;
  serviceAccept(service: string): void;
  channelOpenConfirm(theirs: number, ours: number, window: number, packetSize: number): void;
  channelWindowAdjust(theirs: number, bytes: number): void;
}

export function protocolOf(client: Connection): Protocol {
  return (client as Connection & { _protocol: Protocol })._protocol;
}
