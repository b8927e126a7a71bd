import { once } from "node:events";
import type net from "node:net";
import { setImmediate } from "node:timers";
import type { Server as TlsServer } from "node:tls";
import { getLogger } from "@logtape/logtape";
import { bindError, type Binding, type PortListener, type Tls } from "../binding.ts";
import { hasDescriptors } from "../../deno_workarounds/descriptors.ts";
import { KeepAlive } from "../../deno_workarounds/keep_alive.ts";
import { passOnPressure } from "../../deno_workarounds/tls_pressure.ts";
import { expectProxyHeaders } from "./proxy_protocol.ts";

const log = getLogger(["parlor", "tcp"]);

const BACKLOG = 4096;
const RETRY_MS = 250;
/** A peer that vanished is found within two minutes. Its name and seat would stay taken otherwise. */
const keepAlive = new KeepAlive(25_000, 10_000);

/** The descriptors are the whole process's, so when they run out every port is affected. */
const ports = new Set<OpenPort>();

/** Makes a TCP, TLS or HTTP server listen. Rejects with a `UserError` if it cannot. */
export async function openPort(server: net.Server, binding: Binding): Promise<PortListener> {
  if (binding.proxyProtocol) expectProxyHeaders(server, binding.proxyProtocol);
  try {
    await once(
      server.listen({ host: binding.host, port: binding.port, backlog: BACKLOG }),
      "listening",
    );
  } catch (error) {
    throw bindError(binding, error);
  }
  return new OpenPort(server, binding.host);
}

/**
 * Once an accept has failed for want of a descriptor, Deno's `node:net` never accepts on that port
 * again, and does not say so. This notices, and listens anew as soon as a descriptor is free.
 */
class OpenPort implements PortListener {
  readonly port: number;
  readonly #streams = new Set<net.Socket>();
  #looking = false;
  /** Set while the port is starved. */
  #retry: ReturnType<typeof setInterval> | null = null;

  constructor(private readonly server: net.Server, private readonly host: string) {
    this.port = (server.address() as net.AddressInfo).port;
    ports.add(this);
    const streams = this.#streams;
    function forget(this: net.Socket): void {
      streams.delete(this);
      keepAlive.delete(this);
      for (const port of ports) if (port.#retry) setImmediate(() => port.#revive());
    }
    server.prependListener("connection", (stream) => {
      keepAlive.add(stream.setNoDelay(true));
      streams.add(stream.on("close", forget));
      // One look serves all that were accepted together.
      if (!this.#looking) queueMicrotask(() => this.#lookForStarvation());
      this.#looking = true;
    });
    server.prependListener("secureConnection", passOnPressure);
    server.on("error", (error) => {
      log.warn("Cannot accept on port {port}: {error}", { port: this.port, error });
      this.#starve();
    });
  }

  renew(tls: Tls): void {
    (this.server as Partial<TlsServer>).setSecureContext?.(tls);
  }

  async close(): Promise<void> {
    ports.delete(this);
    this.#stopRetrying();
    this.server.close();
    // TLS sends a write only once the one before has completed, and last words may be two.
    await new Promise((done) => setImmediate(done));
    const closed = Array.from(
      this.#streams,
      (stream) => new Promise((done) => stream.destroy().on("close", done)),
    );
    await Promise.all(closed);
  }

  #lookForStarvation(): void {
    this.#looking = false;
    if (this.#retry || hasDescriptors(1)) return;
    const { port } = this;
    log.warn("Cannot accept on port {port}: out of descriptors. Raise ulimit -n.", { port });
    for (const starved of ports) starved.#starve();
  }

  #starve(): void {
    if (ports.has(this)) this.#retry ??= setInterval(() => this.#revive(), RETRY_MS);
  }

  #revive(): void {
    if (!this.#retry || !hasDescriptors(1)) return;
    this.#stopRetrying();
    this.server.close().listen({ host: this.host, port: this.port, backlog: BACKLOG });
  }

  #stopRetrying(): void {
    clearInterval(this.#retry ?? undefined);
    this.#retry = null;
  }
}
