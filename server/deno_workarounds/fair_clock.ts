import { on, once } from "node:events";
import net from "node:net";
import { type Clock, systemClock } from "../../actors/runtime/mod.ts";

/** After this much work, the sockets are polled before any more is done. */
const WORK_BETWEEN_POLLS_MS = 1;

/**
 * The machine's clock, with a `nextTurn` that really lets the sockets in. While one `setImmediate`
 * follows another, Deno polls them only about every 60th turn, and a `setTimeout` would idle for
 * 2 ms. So a busy loop sends itself a byte over loopback and goes on when that arrives: the poll that
 * finds the byte finds every other socket's input too.
 */
export class FairClock implements Clock, Disposable {
  readonly now = systemClock.now;
  readonly date = systemClock.date;
  readonly after = systemClock.after;
  #tasks: (() => void)[] = [];
  #workedMs = 0;

  private constructor(private readonly sender: net.Socket, private readonly receiver: net.Socket) {
    sender.on("error", () => {});
    receiver
      .on("data", () => systemClock.nextTurn(this.#turn))
      .on("close", () => systemClock.nextTurn(this.#turn))
      .on("error", () => {});
  }

  static async open(): Promise<FairClock> {
    const listener = net.createServer();
    try {
      await once(listener.listen(0, "127.0.0.1"), "listening");
      const arrivals = on(listener, "connection");
      const { port } = listener.address() as net.AddressInfo;
      const sender = net.connect({ host: "127.0.0.1", port, noDelay: true });
      await once(sender, "connect");
      for (;;) {
        const [receiver] = (await arrivals.next()).value as net.Socket[];
        if (receiver.remotePort === sender.localPort) return new FairClock(sender, receiver);
        receiver.destroy();
      }
    } finally {
      listener.close();
    }
  }

  nextTurn(task: () => void): void {
    if (this.#tasks.push(task) > 1) return;
    // The turn that is running has yet to be counted, so the choice waits for its end.
    queueMicrotask(this.#schedule);
  }

  [Symbol.dispose](): void {
    this.sender.destroy();
    this.receiver.destroy();
  }

  readonly #schedule = (): void => {
    if (this.#workedMs < WORK_BETWEEN_POLLS_MS || this.receiver.destroyed) {
      return systemClock.nextTurn(this.#turn);
    }
    this.#workedMs = 0;
    this.sender.write(".");
  };

  readonly #turn = (): void => {
    const tasks = this.#tasks;
    const startedAt = this.now();
    this.#tasks = [];
    for (const task of tasks) task();
    this.#workedMs += this.now() - startedAt;
  };
}
