/** The admin port: the dashboard, the API, metrics and health checks. */
import { bindError, type Binding, type PortListener, type Tls } from "../transports/binding.ts";
import type { Config } from "../node/config.ts";
import type { Core } from "../node/core.ts";
import { TrustedProxies } from "../transports/web/proxies.ts";
import type { adminApp } from "./app.ts";
import { EventStreams } from "./event_stream.ts";

export interface AdminOptions extends Binding, Pick<Config, "trustProxy"> {
  readonly token: string;
  /** The host names that it answers to, besides `localhost` and IP addresses. */
  readonly names: readonly string[];
}

export function listenAdmin(core: Core, options: AdminOptions): PortListener {
  const { host, port, tls, token, names } = options;
  const proxies = new TrustedProxies(options.trustProxy);
  const streams = new EventStreams(core.system.clock, core.metrics);
  /** Players do not wait for its code to load: the first operator does. */
  let app: ReturnType<typeof adminApp> | undefined;

  const handle: Deno.ServeHandler<Deno.NetAddr> = async (
    request,
    { remoteAddr: { hostname: peer } },
  ) => {
    const { headers } = request;
    const from = proxies.clientOf(peer, headers.get("X-Forwarded-For") ?? undefined);
    const secure = tls !== undefined || headers.get("X-Forwarded-Proto") === "https";
    if (!app) {
      const { adminApp } = await import("./app.ts");
      app ??= adminApp(core, { token, names, streams });
    }
    return app.fetch(request, { from, secure });
  };

  function serve(port: number, tls: Tls | undefined): PortListener {
    // Aborting cuts every connection; a graceful shutdown would wait for a client that does not read.
    const closing = new AbortController();
    try {
      const listening = { hostname: host, port, ...tls, signal: closing.signal, onListen() {} };
      const server = Deno.serve(listening, handle);
      return {
        port: server.addr.port,
        async close() {
          streams.closeAll();
          closing.abort();
          await server.finished;
        },
      };
    } catch (error) {
      throw bindError(options, error);
    }
  }

  let serving = serve(port, tls);
  return {
    port: serving.port,
    close: () => serving.close(),
    // `Deno.serve` keeps the certificate that it began with.
    async renew(tls) {
      await serving.close();
      serving = serve(serving.port, tls);
    },
  };
}
