import net from "node:net";

const inbox = new Uint8Array(64 * 1024);

const onread = {
  buffer: inbox,
  callback(this: net.Socket, length: number): boolean {
    this.emit("data", inbox.subarray(0, length));
    return true;
  },
};

/**
 * A server whose sockets all read into one buffer, so the bytes of a `data` event are valid only
 * during it. That saves a buffer for each read, and a tenth of a move's cost.
 */
export class InboxServer extends net.Server {
  /**
   * `node:net` offers `onread` only to sockets that dial, so this replaces Deno's maker of accepted
   * ones. A Deno that no longer calls it would make ordinary sockets, which work as well.
   */
  _createSocket(handle: net.SocketConstructorOpts["handle"]): net.Socket {
    const options = { handle, allowHalfOpen: true, onread };
    return Object.assign(new net.Socket(options), { server: this, _server: this });
  }
}
