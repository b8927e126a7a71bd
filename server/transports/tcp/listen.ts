/**
 * TCP and TLS, on `node:net`. Under saturation it serves every connection in turn, where the read
 * loops of `Deno.listen` leave some waiting for seconds.
 */
import net from "node:net";
import type { Listener, Socket } from "../../../actors/connection/socket.ts";
import type { Binding } from "../binding.ts";
import { openPort } from "./open_port.ts";
import { type Backlog, TcpSocket } from "./tcp_socket.ts";

const HANDSHAKE_MS = 10_000;

/** Listens for TCP, or with a certificate for TLS. Rejects with a `UserError` if it cannot. */
export async function listenTcp(
  binding: Binding,
  backlog: Backlog,
  accepted: (socket: Socket) => void,
): Promise<Listener> {
  const { tls } = binding;
  function accept(stream: net.Socket): void {
    // A client that has reset the connection already has no address.
    const remote = stream.remoteAddress?.replace(/^::ffff:/, "");
    if (remote) accepted(new TcpSocket(stream, remote, backlog));
    else stream.destroy();
  }
  const server: net.Server = tls
    ? (await import("node:tls"))
      .createServer({ allowHalfOpen: true, ...tls, handshakeTimeout: HANDSHAKE_MS }, accept)
      .on("tlsClientError", (_, stream) => stream.destroy())
    : net.createServer({ allowHalfOpen: true }, accept);
  return await openPort(server, binding);
}
