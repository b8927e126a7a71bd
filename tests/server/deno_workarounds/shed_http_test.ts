import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { shedHttp } from "../../../server/deno_workarounds/shed_http.ts";

const UPGRADE = "GET / HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n";

const timersOf = (socket) =>
  Reflect.ownKeys(socket).filter((key) => socket[key]?.constructor?.name === "Timeout");

Deno.test("an upgraded socket sheds its timer, and keeps its listeners and addresses", async () => {
  const server = http.createServer().setTimeout(30_000).listen(0, "127.0.0.1");
  await once(server, "listening");
  const client = net.connect(server.address().port, "127.0.0.1");
  client.write(UPGRADE);
  const [, socket] = await once(server, "upgrade");
  const heard = [];
  socket.setTimeout(0)
    .on("data", (bytes) => heard.push(`first ${bytes}`))
    .on("data", (bytes) => heard.push(`second ${bytes}`));
  const ports = [socket.localPort, socket.remotePort];
  assert.equal(timersOf(socket).length, 1);

  shedHttp(socket);
  assert.deepEqual(timersOf(socket), []);
  assert.deepEqual([socket.localPort, socket.remotePort], ports);
  client.end("hello");
  await once(socket, "end");
  assert.deepEqual(heard, ["first hello", "second hello"]);

  socket.destroy();
  await Promise.all([once(client, "close"), once(server.close(), "close")]);
});
