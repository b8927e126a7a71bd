import { once } from "node:events";
import net from "node:net";
import { WebSocket } from "ws";
import { JsonClient } from "../../../support/json_client.ts";
import { liveServer } from "../../../support/live.ts";

/** A JSON client on TCP, with its socket, so that a test can stop reading or send raw bytes. */
async function dialTcp(port: number) {
  const socket = net.connect({ host: "127.0.0.1", port, noDelay: true }).setEncoding("utf8");
  const client = new JsonClient({
    write: (text) => void socket.write(text),
    close: () => void socket.destroy(),
  });
  socket.on("data", (text) => client.hear(String(text)));
  socket.on("error", () => {}).on("close", () => client.hearClose());
  await once(socket, "connect");
  const sendBytes = (bytes: Uint8Array) => void socket.write(Uint8Array.of(...bytes, 0x0a));
  return Object.assign(client, { socket, sendBytes });
}

/** The same on a WebSocket, where each line that the test writes is a message. */
export async function dialWebSocket(port: number, headers: Record<string, string> = {}) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`, { headers });
  const client = new JsonClient({
    write: (text) => text.split("\n").forEach((line) => line && socket.send(line)),
    close: () => socket.terminate(),
  });
  const { promise: closeCode, resolve } = Promise.withResolvers<number>();
  socket.on("message", (data: unknown) => client.hear(`${data}\n`));
  socket.on("error", () => {}).on("close", (code: number) => {
    client.hearClose();
    resolve(code);
  });
  await once(socket, "open");
  return Object.assign(client, {
    socket,
    closeCode,
    sendBytes: (bytes: Uint8Array) => socket.send(bytes),
  });
}

/** A live server whose `tcp` and `webSocket` clients are closed along with it. */
export async function dialable(options: Parameters<typeof liveServer>[0] = {}) {
  const server = await liveServer(options);
  const clients: JsonClient[] = [];
  const keep = <Client extends JsonClient>(client: Client) => {
    clients.push(client);
    return client;
  };
  return {
    ...server,
    tcp: () => dialTcp(server.ports.json).then(keep),
    webSocket: (headers = {}) => dialWebSocket(server.ports.web, headers).then(keep),
    async [Symbol.asyncDispose]() {
      await server[Symbol.asyncDispose]();
      await Promise.all(clients.map((client) => client.close()));
    },
  };
}
