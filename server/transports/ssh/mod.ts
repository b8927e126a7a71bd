/** SSH: one more way to the text codec. A connection gets one terminal session, and nothing else. */
import net from "node:net";
// @ts-types="@types/ssh2"
import ssh2, { type Connection } from "ssh2";
import { getLogger } from "@logtape/logtape";
import type { Transport } from "../../../actors/connection/codec.ts";
import type { Listener, Socket } from "../../../actors/connection/socket.ts";
import type { Store } from "../../../actors/store.ts";
import { SSH_CIPHERS } from "../../deno_workarounds/ssh_ciphers.ts";
import type { Binding } from "../binding.ts";
import { openPort } from "../tcp/open_port.ts";
import type { Backlog } from "../tcp/tcp_socket.ts";
import { authenticate } from "./authenticate.ts";
import type { HostKey } from "./host_key.ts";
import { acceptSession } from "./session.ts";

const log = getLogger(["parlor", "ssh"]);

/** From connecting to having a session. A person may have to confirm the host, and unlock a key. */
export interface HandshakeLimits {
  readonly ms: number;
  readonly inAll: number;
  readonly perAddress: number;
}

const LIMITS: HandshakeLimits = { ms: 60_000, inAll: 1000, perAddress: 250 };
/** What SSH itself answers is bounded too, for a client that asks and never reads. */
const MAX_UNSENT_BYTES = 4 * 2 ** 20;

export interface SshOptions {
  readonly hostKey: HostKey;
  readonly store: Store;
  readonly backlog: Backlog;
  readonly limits?: HandshakeLimits;
  admit(socket: Socket, transport: Transport): void;
}

export function listenSsh(binding: Binding, options: SshOptions): Promise<Listener> {
  const { hostKey, store, backlog, limits = LIMITS } = options;
  /** The address of each connection that has no session yet. */
  const handshakes = new Map<net.Socket, string>();

  function accept(stream: net.Socket): void {
    const remote = stream.remoteAddress?.replace(/^::ffff:/, "");
    stream.on("error", () => {});
    const own = handshakes.values().reduce((count, other) => count + Number(other === remote), 0);
    if (!remote || handshakes.size >= limits.inAll || own >= limits.perAddress) {
      return void stream.destroy();
    }
    const timer = setTimeout(() => stream.destroy(), limits.ms);
    const settle = (): void => {
      clearTimeout(timer);
      handshakes.delete(stream);
    };
    handshakes.set(stream.on("close", settle), remote);

    const serve = (client: Connection): void => {
      client.on("error", (error) => {
        log.debug("An SSH client at {remote} failed: {error}", { remote, error });
        stream.destroy();
      });
      authenticate(
        client,
        store,
        hostKey,
        (visitor) =>
          acceptSession(client, { ...visitor, stream, remote, backlog }, (socket, transport) => {
            settle();
            options.admit(socket, transport);
          }),
      );
    };
    // The library tells a client from its stream only by a server of its own.
    new ssh2.Server({
      hostKeys: [hostKey.secret],
      ident: "Parlor",
      algorithms: { cipher: [...SSH_CIPHERS] },
    }, serve).injectSocket(stream);
    stream.on("data", () => stream.writableLength > MAX_UNSENT_BYTES && stream.destroy());
  }

  return openPort(net.createServer(accept), binding);
}
