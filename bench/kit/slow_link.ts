import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

export interface Delay {
  readonly roundTripMs: number;
  /** Each way, a chunk takes up to so much more or less. */
  readonly jitterMs: number;
}

/** Passes on what comes, late but in order, as TCP would. */
function relay(from: Socket, to: Socket, { roundTripMs, jitterMs }: Delay): void {
  let queue = Promise.resolve();
  function later(task: () => void): void {
    const delayMs = roundTripMs / 2 + (Math.random() * 2 - 1) * jitterMs;
    const due = new Promise((resolve) => setTimeout(resolve, delayMs));
    queue = queue.then(() => due).then(task);
  }
  from.setNoDelay();
  from.on("data", (chunk) => later(() => to.write(chunk)));
  from.on("close", () => later(() => to.end()));
  from.on("error", () => to.destroy());
}

/** A proxy on a free port of the loopback, before another port of it. */
export async function slowLink(port: number, delay: Delay): Promise<{ port: number } & Disposable> {
  const server = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    relay(near, far, delay);
    relay(far, near, delay);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { port: (server.address() as AddressInfo).port, [Symbol.dispose]: () => server.close() };
}
