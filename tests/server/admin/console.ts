// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import type { ServerOptions, Substitutes } from "../../../server/node/start.ts";
import { liveServer } from "../../support/live.ts";

export const MARKUP = "<img src=x onerror=f()>";

/** Reads server-sent events. */
function eventsOf(response: Response) {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  /** Null at the end of the stream. */
  async function next(): Promise<{ event: string; data: any } | null> {
    for (;;) {
      const found = /^event: (.*)\ndata: (.*)\n\n/m.exec(unread);
      if (found) {
        unread = unread.slice(found.index + found[0].length);
        return { event: found[1], data: JSON.parse(found[2]) };
      }
      const { done, value } = await reader.read();
      if (done) return null;
      unread += value;
    }
  }
  /** The data of every event up to and with the first that fits. */
  async function until(fits: (data: any) => unknown) {
    const seen = [];
    do seen.push((await next())!.data); while (!fits(seen.at(-1)));
    return seen;
  }
  return { next, until, [Symbol.asyncDispose]: () => reader.cancel().catch(() => {}) };
}

/** A real server, and an operator's way to its admin port. Paths with no slash first are the API's. */
export async function adminServer(options: ServerOptions = {}, substitutes: Substitutes = {}) {
  const server = await liveServer({ port: "off", webPort: "off", ...options }, substitutes);
  const origin = `http://127.0.0.1:${server.ports.admin}`;
  const bearer = { authorization: `Bearer ${server.adminToken}` };

  function send(method: string, path: string, body?: unknown, headers: HeadersInit = bearer) {
    const url = origin + (path.startsWith("/") ? path : `/api/v1/${path}`);
    return fetch(url, {
      method,
      headers,
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
  }
  async function ok(method: string, path: string, body?: unknown) {
    const response = await send(method, path, body);
    const reply = await response.json();
    assert.ok(response.ok, `${method} ${path} got ${JSON.stringify(reply)}`);
    return reply;
  }
  /** Checks the status and the error's shape and code, and gives its message. */
  async function fails(status: number, code: string, ...request: Parameters<typeof send>) {
    const response = await send(...request);
    const { error } = await response.json();
    assert.deepEqual([response.status, error?.code], [status, code], `${request[0]} ${request[1]}`);
    return error.message as string;
  }
  return {
    ...server,
    origin,
    bearer,
    send,
    ok,
    fails,
    get: (path: string) => ok("GET", path),
    stream: async (path: string) => eventsOf(await send("GET", path)),
    /** Oldest first. */
    audited: async () =>
      (await ok("GET", "audit")).items.map(({ action, target }: any) => `${action} ${target}`)
        .reverse(),
  };
}

export type AdminServer = Awaited<ReturnType<typeof adminServer>>;

/** Two players in a match that has begun, by seat. */
export async function duel(server: AdminServer, game: string, names = ["Ana", "Bo"], options = {}) {
  const players = [await server.player(names[0]), await server.player(names[1])];
  await players[0].ok("create", { game, room: "den", options });
  await players[1].ok("join", { room: "den" });
  await players[0].until(() => players[0].state.status === "playing");
  return players;
}
