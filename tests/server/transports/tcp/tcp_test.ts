import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { Duplex } from "node:stream";
import { ActorSystem } from "../../../../actors/runtime/mod.ts";
import { TcpSocket } from "../../../../server/transports/tcp/tcp_socket.ts";
import { JsonClient } from "../../../support/json_client.ts";
import {
  FREE_PORTS,
  liveServer,
  LOCKED,
  ROOT,
  scratchFolder,
  whenReady,
} from "../../../support/live.ts";
import { slowClock } from "../../../support/slow_clock.ts";
import { dialable } from "../web/dial.ts";

async function eventually(attempt: () => Promise<unknown>, tries = 200): Promise<unknown> {
  return await attempt().catch((error) =>
    tries > 1 ? eventually(attempt, tries - 1) : Promise.reject(error)
  );
}

Deno.test("a socket that takes 5 bytes a write gets three senders' output whole and in order", async () => {
  const taken: number[] = [];
  const stream = new Duplex({
    read() {},
    async write(bytes, _, done) {
      for (let start = 0; start < bytes.length; start += 5) {
        taken.push(...await bytes.subarray(start, start + 5));
      }
      done();
    },
  });
  const socket = new TcpSocket(stream, "test", new ActorSystem());
  socket.write(["first sénder\n"]);
  socket.write(["second ", new TextEncoder().encode("发送者\n")]);
  await Promise.resolve();
  socket.write(["third ", "sender\n"]);
  assert.ok(socket.unsentBytes > 0);
  socket.end();
  await once(stream, "finish");
  assert.equal(
    new TextDecoder().decode(Uint8Array.from(taken)),
    "first sénder\nsecond 发送者\nthird sender\n",
  );
  assert.equal(socket.unsentBytes, 0);
  await once(stream.destroy(), "close");
});

Deno.test("output that waits is counted in bytes, not in characters", async () => {
  const stream = new Duplex({ decodeStrings: false, read() {}, write() {} });
  const socket = new TcpSocket(stream, "test", new ActorSystem());
  socket.write(["a"]);
  socket.write(["发送者"]);
  assert.equal(socket.unsentBytes, 10);
  await once(stream.destroy(), "close");
});

Deno.test("a large read is handled in slices, whole, across a pause and ahead of the end", async () => {
  const stream = new Duplex({ read() {} });
  const socket = new TcpSocket(stream, "test", new ActorSystem());
  const sent = Uint8Array.from({ length: 30_000 }, (_, index) => index % 251);
  const slices: Uint8Array[] = [];
  stream.push(sent.subarray(0, 20_000));
  stream.push(sent.subarray(20_000));
  stream.push(null);
  await new Promise<void>((ended) =>
    socket.start({
      read(bytes) {
        if (slices.push(bytes.slice()) % 3 > 0) return;
        socket.pause();
        queueMicrotask(() => socket.resume());
      },
      ended,
      closed() {},
    })
  );
  assert.ok(slices.every(({ length }) => length <= 1024));
  assert.deepEqual(slices.flatMap((slice) => [...slice]), [...sent]);
});

Deno.test("input that comes faster than it is handled waits with its sender", async () => {
  const sent = Uint8Array.from({ length: 2_000_000 }, (_, index) => index % 251);
  const server = net.createServer({ allowHalfOpen: true }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as net.AddressInfo;
  const client = net.connect({ host: "127.0.0.1", port }).end(sent).resume();
  const [stream] = await once(server, "connection");
  await using clock = slowClock();
  const socket = new TcpSocket(stream, "test", new ActorSystem({ clock }));
  const got = new Uint8Array(sent.length);
  let length = 0;
  let mostAhead = 0;
  await new Promise<void>((ended) =>
    socket.start({
      read(bytes) {
        got.set(bytes, length);
        length += bytes.length;
        mostAhead = Math.max(mostAhead, stream.bytesRead - length);
        socket.pause();
        clock.nextTurn(() => socket.resume());
      },
      ended,
      closed() {},
    })
  );
  socket.destroy();
  await Promise.all([once(client, "close"), once(server.close(), "close")]);
  assert.ok(got.every((byte, index) => byte === sent[index]));
  assert.ok(mostAhead <= 192 * 1024, `${mostAhead} bytes were held`);
});

Deno.test("bulk input of several clients at once is not mixed up", async () => {
  await using server = await liveServer({ rateLimit: 0 });
  const clients = await Promise.all([0, 1, 2].map(() => server.connect()));
  const idsOf = (at: number) => Array.from({ length: 300 }, (_, index) => `${at}/${index}`);
  clients.forEach((client, at) =>
    client.write(idsOf(at).map((id) => `${JSON.stringify({ type: "ping", id })}\n`).join(""))
  );
  for (const [at, client] of clients.entries()) {
    await client.until(() => client.messages.length === 300);
    assert.deepEqual(client.messages.map(({ id }) => id), idsOf(at));
  }
});

Deno.test("commands, then a half close: the answers still arrive", async () => {
  await using server = await liveServer();
  const conn = await Deno.connect({ port: server.ports.json });
  await conn.write(
    new TextEncoder().encode(
      '{"type":"hello","name":"a","id":1}\n{"type":"play","game":"dara","id":2}',
    ),
  );
  await conn.closeWrite();
  const lines = (await new Response(conn.readable).text()).trim().split("\n");
  assert.deepEqual(lines.map((line) => JSON.parse(line).type), ["ok", "state", "ok"]);
});

Deno.test("10 MB with no line end is refused early, with the reason", async () => {
  await using server = await liveServer();
  const client = await server.connect();
  client.write("x".repeat(10_000_000));
  await client.until(() => client.closed);
  assert.equal(client.messages[0].code, "too_long");
  await server.player("next");
});

Deno.test({
  name: "the kernel probes every accepted connection, to find a peer that vanished",
  ignore: Deno.build.os !== "linux",
  async fn() {
    await using server = await dialable();
    for (const client of [await server.tcp(), await server.webSocket()]) await client.ok("ping");
    for (const port of [server.ports.json, server.ports.web]) {
      const local = `0100007F:${port.toString(16).toUpperCase().padStart(4, "0")}`;
      // Until the last answer is acknowledged, the timer that shows is the one to resend it.
      await eventually(async () => {
        const table = await Deno.readTextFile("/proc/net/tcp");
        assert.match(table, new RegExp(`: ${local} \\S+ 01 \\S+ 02:`));
      }, 5000);
    }
  },
});

Deno.test({
  name: "with 64 descriptors and 100 clients, the listener lives and recovers",
  ignore: Deno.build.os === "windows",
  async fn() {
    using data = scratchFolder();
    const serve = [
      Deno.execPath(),
      "run",
      "-A",
      LOCKED,
      `${ROOT}main.ts`,
      "serve",
      ...FREE_PORTS,
      "--log-format=json",
      "--data",
      data.path,
    ];
    const args = ["-c", 'ulimit -n 64 && exec "$@"', "sh", ...serve];
    await using server = await whenReady(
      new Deno.Command("sh", { args, stdout: "piped", stderr: "piped" }).spawn(),
    );
    const resident = await server.player("resident");
    for (const port of [server.ports.json, server.ports.web, server.ports.json]) {
      const clients = await Promise.all(
        Array.from({ length: 100 }, () => JsonClient.connect(port)),
      );
      await resident.ok("ping");
      // Those that were let in go with output unread, which resets the connection.
      for (const client of port === server.ports.json ? clients : []) {
        client.send({ type: "games" });
      }
      await Promise.all(clients.map((client) => client.close()));
      // One that comes before the server has seen them go may be reset with them.
      await eventually(async () => (await server.connect()).ok("ping"));
      await eventually(async () =>
        assert.match(
          await (await fetch(`http://127.0.0.1:${server.ports.web}/ws`, {
            headers: { connection: "close" },
          })).text(),
          /WebSocket/,
        )
      );
    }
    assert.match(server.output.stderr, /Cannot accept on port/);
  },
});
