import type { Transport } from "../../actors/connection/codec.ts";
import type { Listener, Socket } from "../../actors/connection/socket.ts";
import type { Catalog } from "../../games/engine/catalog.ts";
import { hostName } from "../admin/host_name.ts";
import { type Config, DEFAULT_TLS_PORT, flagName, type Port } from "../node/config.ts";
import type { Core } from "../node/core.ts";
import { UserError } from "../node/user_error.ts";
import type { Recipe } from "../pages/recipe.ts";
import { bindError, type Binding, type PortListener, reachable, type Tls } from "./binding.ts";
import { CLASSIC_PORTS, listenerName, portSetting } from "./classic/built_in.ts";
import { jsonLines, jsonMessages } from "./json/mod.ts";
import { listenTcp } from "./tcp/listen.ts";
import { type PageUrl, unlessBrowser } from "./text/browsers.ts";
import { text } from "./text/mod.ts";
import { parseOrigin } from "./web/origins.ts";
import { TrustedProxies } from "./web/proxies.ts";

/** The ports that a server listens on, by listener. One that is off is absent. */
export type Ports = Readonly<Record<string, number | undefined>>;

/** Opens and closes every port of a server. */
export class Listeners {
  sshFingerprint: string | null = null;
  /** By listener, of those that are on. */
  readonly #bindings = new Map<string, Binding>();
  readonly #open = new Map<string, PortListener>();
  /** The same ports on the IPv6 loopback. */
  readonly #twins: PortListener[] = [];

  /** Refuses settings that are unfit. */
  constructor(
    private readonly config: Config,
    catalog: Catalog,
    private readonly tls: Tls | undefined,
    private readonly languageModules: Recipe["made"] = {},
  ) {
    if (config.proxyProtocol && config.trustProxy.length === 0) {
      throw new UserError("--proxy-protocol needs --trust-proxy, with the balancer's address.");
    }
    const proxies = new TrustedProxies(config.trustProxy);
    const proxyProtocol = config.proxyProtocol ? { trusts: proxies.has.bind(proxies) } : undefined;
    const add = (name: string, setting: string, port: Port = "off", host = config.host): void => {
      if (port === "off") return;
      this.#bindings.set(name, { host, port, flag: flagName(setting), proxyProtocol });
    };
    add("text", "port", config.port);
    add("json", "jsonPort", config.jsonPort);
    if (tls) add("tls", "tlsPort", config.tlsPort ?? DEFAULT_TLS_PORT);
    add("ssh", "sshPort", config.sshPort);
    for (const { game } of config.classic ? CLASSIC_PORTS : []) {
      const setting = portSetting(game);
      if (catalog.find(game)) add(listenerName(game), setting, config[setting]);
    }
    add("web", "webPort", config.webPort);
    add("admin", "adminPort", config.adminPort, config.adminHost);
    config.allowOrigin.forEach(parseOrigin);
    config.adminName.forEach(hostName);
  }

  /** Takes every port and lets it go again, so that one that cannot be had is refused early. */
  probe(): void {
    using held = new DisposableStack();
    for (const binding of this.#bindings.values()) {
      try {
        held.use(Deno.listen({ hostname: binding.host, port: binding.port }));
      } catch (error) {
        throw bindError(binding, error);
      }
    }
  }

  async open(core: Core, adminToken: string | null): Promise<Ports> {
    const { config, tls } = this;
    const { gate, services } = core;
    const backlog = core.system;
    const tcp = (transport: Transport) => (binding: Binding): Promise<Listener> =>
      listenTcp(binding, backlog, (socket) => gate.admit(socket, transport));

    const pageUrl: PageUrl = (host) => {
      const port = this.#open.get("web")?.port;
      return port ? `${tls ? "https" : "http"}://${host}:${port}/` : null;
    };
    const terminals = (tls?: Tls) => (binding: Binding): Promise<Listener> =>
      listenTcp(
        { ...binding, tls },
        backlog,
        (socket) => unlessBrowser(socket, pageUrl, (socket) => gate.admit(socket, text)),
      );

    await this.#listen("text", terminals());
    await this.#listen("json", tcp(jsonLines));
    await this.#listen("tls", terminals(tls));
    await this.#listen("ssh", async (binding) => {
      const { listenSsh } = await import("./ssh/mod.ts");
      const { loadHostKey } = await import("./ssh/host_key.ts");
      const { store } = services;
      const hostKey = await loadHostKey(store);
      this.sshFingerprint = hostKey.fingerprint;
      return listenSsh(binding, { hostKey, store, backlog, admit: gate.admit.bind(gate) });
    });
    if (config.classic) {
      const { classicTransports } = await import("./classic/mod.ts");
      for (const [game, transport] of await classicTransports(services.botAfterMs)) {
        await this.#listen(listenerName(game), tcp(transport));
      }
    }
    await this.#listen("web", async (binding) => {
      const { listenWeb } = await import("./web/mod.ts");
      const { allowOrigin, trustProxy, title, appUrl } = config;
      const site = { title, ofApp: !!services.authenticate, appUrl };
      const { system: { clock }, services: { catalog: { games } } } = core;
      const admit = (socket: Socket): void => gate.admit(socket, jsonMessages);
      return listenWeb({
        ...binding,
        tls,
        games,
        site,
        languageModules: this.languageModules,
        allowOrigin,
        trustProxy,
        clock,
        backlog,
        admit,
      });
    });
    await this.#listen("admin", async (binding) => {
      const { listenAdmin } = await import("../admin/mod.ts");
      const { adminHost: host, adminName, trustProxy } = config;
      const names = [host, config.host, ...adminName];
      const playPage = (): string | null =>
        pageUrl(reachable(config.host).replace(/.*:.*/, "[$&]"));
      return listenAdmin(core, {
        ...binding,
        tls,
        token: adminToken!,
        names,
        trustProxy,
        playPage,
      });
    });
    return Object.fromEntries(this.#open.entries().map(([name, { port }]) => [name, port]));
  }

  async renew(tls: Tls): Promise<void> {
    for (const listener of [...this.#open.values(), ...this.#twins]) await listener.renew?.(tls);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open.values(), ...this.#twins].map((listener) => listener.close()));
  }

  async #listen(
    name: string,
    listen: (binding: Binding) => Listener | Promise<Listener>,
  ): Promise<void> {
    const binding = this.#bindings.get(name);
    if (!binding) return;
    const first = await listen(binding);
    this.#open.set(name, first);
    if (binding.host !== "127.0.0.1") return;
    // Where `localhost` is ::1, many clients try nothing else. A machine may also have no IPv6.
    try {
      this.#twins.push(await listen({ ...binding, host: "::1", port: first.port }));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
}
