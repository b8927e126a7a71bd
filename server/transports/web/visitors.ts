import type { Socket } from "node:net";

/**
 * The connections that are still plain HTTP, which the gate does not count. Past the bound the
 * oldest goes, so that those who connect and say nothing cannot keep a newcomer out.
 */
export class Visitors {
  /** By both ends' address, which a TLS socket shares with the one beneath it. */
  readonly #open = new Map<string, { socket: Socket; forget: () => void }>();

  constructor(private readonly limit: number) {}

  add(socket: Socket): void {
    const key = keyOf(socket);
    const forget = (): void => {
      socket.off("close", forget);
      if (this.#open.get(key)?.socket === socket) this.#open.delete(key);
    };
    this.#open.set(key, { socket, forget });
    socket.on("close", forget);
    if (this.#open.size <= this.limit) return;
    const [oldest] = this.#open.values();
    oldest.forget();
    oldest.socket.destroy();
  }

  /** The connection has become a WebSocket. */
  release(socket: Socket): void {
    this.#open.get(keyOf(socket))?.forget();
  }
}

function keyOf({ localAddress, remoteAddress, remotePort }: Socket): string {
  return `${localAddress} ${remoteAddress} ${remotePort}`;
}
