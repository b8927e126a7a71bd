/** Connecting to NATS. */
import {
  type NatsConnection,
  NatsConnectionImpl,
  type NodeConnectionOptions,
  setTransportFactory,
} from "@nats-io/transport-node";
import { nodeResolveHost, NodeTransport } from "@nats-io/transport-node/lib/node_transport.js";
import { UserError } from "../node/user_error.ts";

const CONNECTION: NodeConnectionOptions = {
  name: "parlor",
  timeout: 5000,
  // A server that has gone silent is noticed in a few seconds, and tried again for ever.
  pingInterval: 1000,
  maxPingOut: 3,
  maxReconnectAttempts: -1,
  reconnectTimeWait: 250,
  ignoreAuthErrorAbort: true,
  noAsyncTraces: true,
};

/** Mends three faults of the client's transport. */
class SafeTransport extends NodeTransport {
  #hostname = "";

  override dial(server: { hostname: string; port: number }): ReturnType<NodeTransport["dial"]> {
    this.#hostname = server.hostname;
    return super.dial(server);
  }

  /** With an IP address and no name, it would check the certificate against `localhost`. */
  override startTLS(): ReturnType<NodeTransport["startTLS"]> {
    const tls = { ...this.options.tls, host: this.#hostname };
    this.options = { ...this.options, tls };
    return super.startTLS();
  }

  /** It would wait for what is unsent to go, which to a server that hangs it never does. */
  override disconnect(): void {
    this.socket?.destroy();
  }

  /**
   * It takes every listener off a socket that it gives up. If the server has sent an error and then
   * reset the connection, the socket's own error is still to come, and would end the process.
   */
  override setupHandlers(): void {
    super.setupHandlers();
    const removeAllListeners = this.socket.removeAllListeners.bind(this.socket);
    this.socket.removeAllListeners = () => removeAllListeners().on("error", () => {});
  }
}

/** `urls` are separated by commas. What keeps it from connecting is a `UserError`. */
export async function connectToNats(urls: string): Promise<NatsConnection> {
  const options = optionsOf(urls);
  setTransportFactory({ factory: () => new SafeTransport(), dnsResolveFn: nodeResolveHost });
  try {
    return await NatsConnectionImpl.connect({ ...CONNECTION, ...options });
  } catch (error) {
    const why = (error as Error).message;
    throw new UserError(`Cannot use NATS at ${options.servers}: ${why}. Check --nats.`);
  }
}

/** The client takes no credentials in a URL. Those of the first are used for all. */
function optionsOf(urls: string): NodeConnectionOptions {
  try {
    const parsed = urls.split(/,(?=\w+:\/\/)/).map((url) => {
      // Nothing may follow the host, or it could be a part of a password that is shown as the host.
      if (!/^(nats|tls):\/\/([^/?#]*@)?[^/?#@]+\/?$/.test(url)) throw new SyntaxError();
      return new URL(url);
    });
    const [{ protocol, username, password }] = parsed;
    const [user, pass] = [username, password].map(decodeURIComponent);
    return {
      servers: parsed.map(({ host }) => host),
      ...pass ? { user, pass } : user && { token: user },
      ...protocol === "tls:" && { tls: {} },
    };
  } catch {
    throw new UserError(
      "--nats takes a URL such as nats://user:password@host:4222, or several with commas. " +
        "Percent-encode any @ / ? # or % in the password.",
    );
  }
}
