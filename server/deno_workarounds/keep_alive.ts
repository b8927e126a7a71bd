import type { Socket } from "node:net";
import { setImmediate } from "node:timers/promises";

const SOCKETS_PER_TURN = 500;

/**
 * Has the kernel find peers that vanished without a word. Deno sets how long a connection may be
 * idle before it is probed, but not the time between probes, and Linux waits 75 s after each of 9.
 * Setting the idle time anew makes a probe that is due go out at once, so this does that in turns.
 */
export class KeepAlive {
  readonly #sockets = new Set<Socket>();
  #timer: ReturnType<typeof setInterval> | undefined;
  #rounds = 0;

  constructor(private readonly idleMs: number, private readonly probeEveryMs: number) {}

  add(socket: Socket): void {
    this.#sockets.add(socket.setKeepAlive(true, this.idleMs));
    this.#timer ??= setInterval(() => this.#hurry(), this.probeEveryMs);
  }

  delete(socket: Socket): void {
    if (!this.#sockets.delete(socket) || this.#sockets.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  async #hurry(): Promise<void> {
    // A value that has not changed is not passed on.
    const idleMs = this.idleMs + ++this.#rounds % 2 * 1000;
    let done = 0;
    for (const socket of this.#sockets) {
      socket.setKeepAlive(true, idleMs);
      if (++done % SOCKETS_PER_TURN === 0) await setImmediate();
    }
  }
}
