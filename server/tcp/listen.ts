import { getLogger } from "@logtape/logtape";
import { setTimeout as sleep } from "node:timers/promises";
import { bindError, type Binding } from "../binding.ts";
import type { Listener, Socket } from "../socket.ts";
import { TcpSocket } from "./tcp_socket.ts";

const log = getLogger(["parlor", "tcp"]);

const BACKLOG = 4096;
const ACCEPT_BACKOFF_MS = 50;
/** A listener that keeps failing says so no more often than this. */
const COMPLAINT_GAP_MS = 10_000;

/** Listens for TCP, or with a certificate for TLS. Throws a `UserError` if it cannot. */
export function listenTcp(binding: Binding, accepted: (socket: Socket) => void): Listener {
  const listener = bind(binding);
  const sockets = new Set<TcpSocket>();
  const forget = (socket: TcpSocket): void => void sockets.delete(socket);
  let listening = true;

  async function acceptAll(): Promise<void> {
    let complainedAt = -Infinity;
    while (listening) {
      let conn: Deno.Conn<Deno.NetAddr> | undefined;
      try {
        conn = await listener.accept();
        if (!binding.tls) (conn as Deno.TcpConn).setNoDelay(true);
        const socket = new TcpSocket(
          conn,
          conn.remoteAddr.hostname.replace(/^::ffff:/, ""),
          forget,
        );
        sockets.add(socket);
        accepted(socket);
      } catch (error) {
        conn?.close();
        if (!listening || conn) continue;
        // Most likely out of descriptors, which mends itself as connections close.
        if (performance.now() - complainedAt > COMPLAINT_GAP_MS) {
          complainedAt = performance.now();
          log.warn("Cannot accept on port {port}: {error}", { port: listener.addr.port, error });
        }
        await sleep(ACCEPT_BACKOFF_MS);
      }
    }
  }

  const accepting = acceptAll();
  return {
    port: listener.addr.port,
    async close(): Promise<void> {
      listening = false;
      listener.close();
      await accepting;
      for (const socket of sockets) socket.destroy();
    },
  };
}

function bind(binding: Binding): Deno.TcpListener | Deno.TlsListener {
  const options = { hostname: binding.host, port: binding.port, tcpBacklog: BACKLOG };
  try {
    return binding.tls ? Deno.listenTls({ ...options, ...binding.tls }) : Deno.listen(options);
  } catch (error) {
    throw bindError(binding, error);
  }
}
