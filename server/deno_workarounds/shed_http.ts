import type { Socket } from "node:net";

/** None of it is documented. Where Deno has something else, nothing is saved and nothing harmed. */
interface Internals {
  _events?: Record<string, unknown>;
  _sockname?: unknown;
  _peername?: unknown;
  [field: symbol]: unknown;
}

/**
 * Frees the kilobyte that an HTTP server leaves on a socket which has become a WebSocket: a timer
 * that is cleared, addresses that can be asked for again, and the room of listeners that are gone.
 */
export function shedHttp(stream: Socket): void {
  const socket = stream as unknown as Internals;
  const timer = Object.getOwnPropertySymbols(socket).find((key) => key.description === "timeout");
  if (timer && !stream.timeout) socket[timer] = null;
  socket._sockname = socket._peername = undefined;
  socket._events &&= Object.fromEntries(
    Object.entries(socket._events).map(([event, to]) => [event, Array.isArray(to) ? [...to] : to]),
  );
}
