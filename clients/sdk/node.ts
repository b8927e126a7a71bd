/** The entry of `parlor-client` for Node, which has its own TCP, and before 22 no WebSocket. */
import { connect } from "node:net";
// @ts-types="@types/ws"
import NodeWebSocket from "ws";
import type { BuiltInGames, GameTypes } from "../../games/built_in_views.ts";
import { Client as PortableClient } from "./client.ts";
import { type Connector, connectorFor, lineReader, webSocketLink } from "./link.ts";
import type { ClientOptions } from "./types.ts";

export * from "./mod.ts";

export class Client<Games extends Record<string, GameTypes> = BuiltInGames>
  extends PortableClient<Games> {
  constructor(url: string | URL, options: ClientOptions = {}) {
    super(url, { ...options, connector: options.connector ?? connectorFor(new URL(url), LINKS) });
  }
}

const tcp: Connector = (url, handlers) => {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const socket = connect({ host, port: Number(url.port), noDelay: true }).setEncoding("utf8");
  const read = lineReader((line) => socket.destroyed || handlers.message(line));
  const closed = (): void => handlers.closed();
  socket.on("connect", () => handlers.opened()).on("close", closed).on("error", () => {});
  socket.on("data", (text: string) => read(text) || socket.destroy());
  return {
    send: (text) => void socket.write(`${text}\n`),
    close: () => void socket.off("close", closed).destroy(),
  };
};

const LINKS: Parameters<typeof connectorFor>[1] = {
  tcp,
  webSocket: (url, handlers) =>
    webSocketLink(url, handlers, NodeWebSocket as unknown as typeof WebSocket),
};
