/**
 * Sockets that all read into one buffer. That spares a short read a buffer of its own and the way
 * through the stream, which together are a tenth of a move's cost. Take their input by `data` events
 * only: each call of `read` fetches more, however much the stream holds.
 */
import { Buffer } from "node:buffer";
import net from "node:net";

/** Who is offered each read first. One that it declines goes into the stream as usual. */
export interface Shortcut {
  /** The bytes are valid only during the call. */
  take(bytes: Uint8Array): boolean;
}

type Handle = net.SocketConstructorOpts["handle"];

const inbox = new Uint8Array(64 * 1024);

class InboxSocket extends net.Socket {
  shortcut: Shortcut | null = null;
}

const onread = {
  buffer: inbox,
  callback(this: InboxSocket, length: number): boolean {
    const bytes = inbox.subarray(0, length);
    const taken = this.readableLength === 0 && this.shortcut?.take(bytes);
    return taken || this.push(Buffer.from(bytes));
  },
};

/**
 * `node:net` offers `onread` only to sockets that dial, so this replaces Deno's maker of accepted
 * ones. A Deno that no longer calls it would make ordinary sockets, which work as well.
 */
export function withInbox(server: net.Server): net.Server {
  return Object.assign(server, {
    _createSocket(handle: Handle): net.Socket {
      const socket = new InboxSocket({ handle, allowHalfOpen: true, onread });
      return Object.assign(socket, { server, _server: server });
    },
  });
}

/** It has no effect on other streams, such as those of TLS. */
export function offerReads(stream: unknown, shortcut: Shortcut): void {
  if (stream instanceof InboxSocket) stream.shortcut = shortcut;
}
