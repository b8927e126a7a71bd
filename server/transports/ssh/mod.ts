/** SSH: one more way to the text codec. A connection gets one terminal session, and nothing else. */
import net from "node:net";
// @ts-types="@types/ssh2"
import ssh2, { type Connection } from "ssh2";
import { getLogger } from "@logtape/logtape";
import type { Transport } from "../../../actors/connection/codec.ts";
import { networkOf } from "../../../actors/connection/network.ts";
import type { Listener, Socket } from "../../../actors/connection/socket.ts";
import type { Store } from "../../../actors/store.ts";
import { finishCiphers } from "../../deno_workarounds/ssh_ciphers.ts";
import type { Binding } from "../binding.ts";
import { openPort } from "../tcp/open_port.ts";
import { ALGORITHMS } from "./algorithms.ts";
import { authenticate } from "./authenticate.ts";
import { containThrows } from "./contain_throws.ts";
import type { HostKey } from "./host_key.ts";
import { protocolOf } from "./internals.ts";
import { allowRepeatedService } from "./repeated_service.ts";
import { acceptSession } from "./session.ts";
import { type Pacer, readInSlices } from "./slices.ts";

const log = getLogger(["parlor", "ssh"]);

/** From connecting to having a session. A person may have to confirm the host, and unlock a key. */
export interface HandshakeLimits {
  readonly ms: number;
  readonly inAll: number;
  readonly perAddress: number;
}

const LIMITS: HandshakeLimits = { ms: 60_000, inAll: 1000, perAddress: 250 };
/** What SSH itself answers is bounded too, for a client that asks and never reads. */
const MAX_UNSENT_BYTES = 2 ** 20;

export interface SshOptions {
  readonly hostKey: HostKey;
  readonly store: Store;
  readonly backlog: Pacer;
  readonly limits?: HandshakeLimits;
  admit(socket: Socket, transport: Transport): void;
}

export function listenSsh(binding: Binding, options: SshOptions): Promise<Listener> {
  const { hostKey, store, backlog, limits = LIMITS } = options;
  const config = { hostKeys: [hostKey.secret], ident: "Parlor", algorithms: ALGORITHMS };
  /** The network of each connection that has no session yet. */
  const handshakes = new Map<net.Socket, string>();

  function accept(stream: net.Socket): void {
    const remote = stream.remoteAddress?.replace(/^::ffff:/, "");
    stream.on("error", () => {});
    if (!remote || handshakes.size >= limits.inAll) return void stream.destroy();
    const network = networkOf(remote);
    const own = handshakes.values().reduce((count, other) => count + Number(other === network), 0);
    if (own >= limits.perAddress) return void stream.destroy();
    const timer = setTimeout(() => stream.destroy(), limits.ms);
    const settle = (): void => {
      clearTimeout(timer);
      handshakes.delete(stream);
    };
    handshakes.set(stream.on("close", settle), network);

    const serve = (client: Connection): void => {
      const protocol = protocolOf(client);
      containThrows(protocol);
      allowRepeatedService(protocol);
      readInSlices(protocol, stream, backlog);
      client.on("close", finishCiphers(protocol));
      client.on("error", (error) => {
        log.debug("An SSH client at {remote} failed: {error}", { remote, error });
        stream.destroy();
      });
      const admit: SshOptions["admit"] = (socket, transport) => {
        settle();
        options.admit(socket, transport);
      };
      authenticate(client, store, hostKey, (visitor) => {
        acceptSession(client, { ...visitor, stream, remote, backlog }, admit);
      });
    };
    // The library tells a client from its stream only by a server of its own.
    new ssh2.Server(config, serve).injectSocket(stream);
    // After its goodbye the library would go on reading, and keep some of what it reads.
    stream.prependListener("data", () => {
      if (stream.writableEnded || stream.writableLength > MAX_UNSENT_BYTES) stream.destroy();
    });
  }

  return openPort(net.createServer(accept), binding);
}
