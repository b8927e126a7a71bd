import type net from "node:net";
import { type Backlog, SLICE_BYTES } from "../tcp/tcp_socket.ts";
import type { Protocol } from "./internals.ts";

/** Bulk input waits its turn, as on every port. One read of tiny packets would hold up everyone. */
export function readInSlices(protocol: Protocol, stream: net.Socket, backlog: Backlog): void {
  const { parse } = protocol;
  function nextSlice(): void {
    if (stream.destroyed) return;
    if (stream.readableLength <= SLICE_BYTES) return void stream.resume();
    // A read comes back to `parse` at once, so the lane sees what it costs.
    stream.read(SLICE_BYTES);
    backlog.inBackground("input", nextSlice);
  }
  protocol.parse = (bytes) => {
    if (bytes.length <= SLICE_BYTES) return parse.call(protocol, bytes, 0, bytes.length);
    stream.pause().unshift(bytes);
    backlog.inBackground("input", nextSlice);
  };
}
