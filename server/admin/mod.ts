/** The admin port: the dashboard, the API, metrics and health checks. */
import type { Binding, PortListener } from "../transports/binding.ts";
import type { Config } from "../node/config.ts";
import type { Core } from "../node/core.ts";
import { letOthersRun } from "../store/slices.ts";
import { TrustedProxies } from "../transports/web/proxies.ts";
import type { adminApp, AppOptions } from "./app.ts";
import { EventStreams } from "./event_stream.ts";
import { serveHttp } from "./serve_http.ts";

type AdminOptions = Binding & Pick<Config, "trustProxy"> & Omit<AppOptions, "streams">;

/** Loading code holds up every match. So it is done when a start is just over, and few are on. */
const LOAD_AFTER_MS = 1000;

/** A request is read in one turn of the loop and answered in a later one, before the next step. */
async function pause(): Promise<void> {
  for (let turn = 0; turn < 3; turn++) await letOthersRun();
}

/** Each import holds the loop for as long as it runs what the earlier ones have not. */
async function loadInSteps(): Promise<typeof adminApp> {
  await import("./prometheus.ts").then(pause);
  await import("./sign_in.ts").then(pause);
  await import("./routes/accounts.ts").then(pause);
  const { adminApp } = await import("./app.ts");
  await pause();
  return adminApp;
}

export function listenAdmin(core: Core, options: AdminOptions): PortListener {
  const proxies = new TrustedProxies(options.trustProxy);
  const streams = new EventStreams(core.system.clock, core.metrics);
  let app: Promise<ReturnType<typeof adminApp>> | undefined;
  const load = (): NonNullable<typeof app> =>
    app ??= loadInSteps().then((make) => make(core, { ...options, streams }));

  const handle: Deno.ServeHandler<Deno.NetAddr> = async (request, { remoteAddr }) => {
    const { headers } = request;
    const from = proxies.clientOf(remoteAddr.hostname, headers.get("X-Forwarded-For") ?? "");
    const secure = options.tls !== undefined || headers.get("X-Forwarded-Proto") === "https";
    return (await load()).fetch(request, { from, secure });
  };

  let serving = serveHttp(options, handle);
  // If it cannot be loaded, each request fails with the reason.
  const cancelLoad = core.system.clock.after(LOAD_AFTER_MS, () => load().catch(() => {}));
  return {
    port: serving.port,
    async close() {
      cancelLoad();
      streams.closeAll();
      await Promise.all([serving.close(), app?.catch(() => {})]);
    },
    // `Deno.serve` keeps the certificate that it began with.
    async renew(tls) {
      streams.closeAll();
      await serving.close();
      serving = serveHttp({ ...options, port: serving.port, tls }, handle);
    },
  };
}
