import type { RequestListener } from "node:http";
import type { Socket } from "node:net";

/** Browsers and proxies wait for each answer before they ask again. */
const MAX_UNANSWERED = 16;

/**
 * Deno reads on from a client that sends its requests in bulk and takes no answers, and keeps every
 * one of them. This drops such a client.
 */
export function boundPipelining(listener: RequestListener): RequestListener {
  const unanswered = new WeakMap<Socket, number>();
  return (request, response) => {
    const { socket } = request;
    const count = (change: number): number => {
      const now = (unanswered.get(socket) ?? 0) + change;
      unanswered.set(socket, now);
      return now;
    };
    if (count(1) > MAX_UNANSWERED) return void socket.destroy();
    response.on("finish", () => count(-1));
    listener(request, response);
  };
}
