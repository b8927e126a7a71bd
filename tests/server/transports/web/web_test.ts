import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { setImmediate } from "node:timers/promises";
import { WebSocket } from "ws";
import type { Socket } from "../../../../actors/connection/socket.ts";
import { ActorSystem, systemClock } from "../../../../actors/runtime/mod.ts";
import { Heartbeat } from "../../../../server/transports/web/heartbeat.ts";
import { listenWeb, type WebOptions } from "../../../../server/transports/web/mod.ts";
import { TrustedProxies } from "../../../../server/transports/web/proxies.ts";
import { Visitors } from "../../../../server/transports/web/visitors.ts";
import { FakeClock } from "../../../support/fake_clock.ts";
import { liveServer, scratchFolder } from "../../../support/live.ts";
import { needs } from "../../../support/programs.ts";
import { slowClock } from "../../../support/slow_clock.ts";
import { makeCertificate } from "../tcp/certificate.ts";
import { dialable, dialWebSocket } from "./dial.ts";

/** The web port with no server behind it. */
function listenBare(options: Partial<WebOptions> & Pick<WebOptions, "admit">) {
  return listenWeb({
    host: "127.0.0.1",
    port: 0,
    flag: "--web-port",
    allowOrigin: [],
    trustProxy: [],
    clock: new FakeClock(),
    backlog: new ActorSystem(),
    ...options,
  });
}

const streamOf = (socket: Socket) => (socket as unknown as { stream: net.Socket }).stream;

Deno.test("a WebSocket opens from the same host, an allowed origin or none", async () => {
  await using server = await dialable({ allowOrigin: ["https://friends.example/"] });
  const { web } = server.ports;
  for (const origin of [`http://127.0.0.1:${web}`, "https://friends.example"]) {
    await (await server.webSocket({ origin })).ok("games");
  }
  for (
    const origin of [
      "https://other.example",
      "http://127.0.0.1:1",
      "null",
      "http://friends.example",
    ]
  ) {
    await assert.rejects(server.webSocket({ origin }), /403/);
  }
  const claimed = { origin: "https://other.example", "x-forwarded-host": "other.example" };
  await assert.rejects(server.webSocket(claimed), /403/);
});

Deno.test("limits count the forwarded address, but only behind a trusted proxy", async () => {
  for (const [trustProxy, second] of [[["127.0.0.0/8"], undefined], [[], "server_full"]] as const) {
    await using server = await dialable({ trustProxy, maxPerAddress: 1 });
    const outcomes = [];
    for (const forwarded of ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"]) {
      const client = await server.webSocket({ "x-forwarded-for": forwarded });
      client.send({ type: "hello", name: `P${outcomes.length}` });
      outcomes.push((await client.until(() => client.messages[0])).code);
    }
    assert.deepEqual(outcomes, [undefined, second, "server_full"]);
  }
});

Deno.test("X-Forwarded-For is read from the right, up to the first stranger", () => {
  const proxies = new TrustedProxies(["10.0.0.0/8", "::1"]);
  const cases = [
    ["192.0.2.9", "192.0.2.1", "192.0.2.9"],
    ["::ffff:10.0.0.1", "192.0.2.7, 192.0.2.1, 10.2.2.2", "192.0.2.1"],
    ["::1", "[2001:DB8:0::1]:4711", "2001:db8::1"],
    ["10.0.0.1", "192.0.2.1:4711", "192.0.2.1"],
    ["10.0.0.1", "192.0.2.1, unknown", "10.0.0.1"],
    ["10.0.0.1", undefined, "10.0.0.1"],
  ];
  for (const [peer, header, client] of cases) assert.equal(proxies.clientOf(peer!, header), client);
});

Deno.test("a bad setting or a taken port is an error that names its flag", async () => {
  await using server = await dialable();
  const mistakes = [
    [{ webPort: server.ports.web }, /in use.*--web-port/],
    [{ trustProxy: ["8000"] }, /--trust-proxy/],
    [{ trustProxy: ["10.0.0.0/99"] }, /--trust-proxy/],
    [{ allowOrigin: ["example.org"] }, /--allow-origin/],
  ] as const;
  for (const [options, message] of mistakes) {
    await assert.rejects(liveServer(options), { name: "UserError", message });
  }
});

Deno.test("a message in fragments is joined, and one that never ends is cut off", async () => {
  await using server = await dialable();
  const joined = await server.webSocket();
  joined.socket.send('{"type":"hello",', { fin: false });
  joined.socket.send('"name":"Ana","id":7}');
  assert.equal((await joined.answer(7)).type, "ok");

  for (const [fragment, count, code] of [["x".repeat(1000), 70, 1009], ["", 5000, 1008]] as const) {
    const client = await server.webSocket();
    for (let sent = 0; sent < count; sent++) client.socket.send(fragment, { fin: false });
    assert.equal(await client.closeCode, code);
  }
  await joined.ok("ping");
});

Deno.test("a quiet WebSocket is pinged, and closed unless it answers", async () => {
  const clock = new FakeClock();
  const gone = Promise.withResolvers<void>();
  let heard = () => {};
  const listener = await listenBare({
    trustProxy: ["127.0.0.1"],
    clock,
    admit: (socket) => socket.start({ read: () => heard(), ended() {}, closed: gone.resolve }),
  });
  const client = await dialWebSocket(listener.port);
  for (let round = 0; round < 3; round++) {
    const pinged = once(client.socket, "ping");
    await clock.advance(50_000);
    await pinged;
    await new Promise<void>((resolve) => {
      heard = resolve;
      client.write("still here");
    });
  }
  client.socket.pause();
  await clock.advance(75_000);
  await gone.promise;
  assert.equal(clock.timers, 0);
  await client.close();
  await listener.close();
});

Deno.test("a message that came before the reader reaches it only after the start", async () => {
  const admitted = Promise.withResolvers<Socket>();
  const listener = await listenBare({
    admit: admitted.resolve,
  });
  const client = await dialWebSocket(listener.port);
  const socket = await admitted.promise;
  const arrived = once(streamOf(socket), "readable");
  client.write("early");
  await arrived;
  const steps: string[] = [];
  await new Promise((read) => {
    socket.start({ read: () => read(steps.push("read")), ended() {}, closed() {} });
    steps.push("started");
  });
  await client.close();
  await listener.close();
  assert.deepEqual(steps, ["started", "read"]);
});

Deno.test("messages that arrived one by one during a pause are all passed on after it", async () => {
  const admitted = Promise.withResolvers<Socket>();
  const listener = await listenBare({ admit: admitted.resolve });
  const client = await dialWebSocket(listener.port);
  const socket = await admitted.promise;
  const stream = streamOf(socket);
  const sent = ["one", "two", "three"];
  for (const message of sent) {
    const before = stream.readableLength;
    client.write(message);
    while (stream.readableLength === before) await setImmediate();
  }
  const got: string[] = [];
  socket.start({ read: (bytes) => got.push(String(bytes)), ended() {}, closed() {} });
  await setImmediate();
  const passedOn = [...got];
  await client.close();
  await listener.close();
  assert.deepEqual(passedOn, sent);
});

Deno.test("a burst of messages is handled a slice a turn, whole and across pauses", async () => {
  const sent = Array.from({ length: 2000 }, (_, index) => String(index).padStart(94));
  const got: string[] = [];
  const all = Promise.withResolvers<void>();
  let paused = false;
  let whilePaused = 0;
  let most = 0;
  const listener = await listenBare({
    admit: (socket) =>
      socket.start({
        read(bytes) {
          if (got.push(new TextDecoder().decode(bytes)) === sent.length) all.resolve();
          if (paused) return void (most = Math.max(most, ++whilePaused));
          socket.pause();
          [paused, whilePaused] = [true, 0];
          systemClock.nextTurn(() => {
            paused = false;
            socket.resume();
          });
        },
        ended() {},
        closed() {},
      }),
  });
  const client = await dialWebSocket(listener.port);
  for (const message of sent) client.socket.send(message);
  await all.promise;
  assert.deepEqual(got, sent);
  assert.ok(most <= 10, `${most} messages of 100 bytes came after a pause`);
  await client.close();
  await listener.close();
});

Deno.test("input that comes faster than it is handled waits with its sender", async () => {
  const MESSAGES = 1000;
  const all = Promise.withResolvers<void>();
  let got = 0;
  let mostBytes = 0;
  await using clock = slowClock();
  const listener = await listenBare({
    backlog: new ActorSystem({ clock }),
    admit: (socket) =>
      socket.start({
        read() {
          mostBytes = Math.max(mostBytes, streamOf(socket).readableLength);
          if (++got === MESSAGES) all.resolve();
        },
        ended() {},
        closed() {},
      }),
  });
  const client = await dialWebSocket(listener.port);
  for (let count = 0; count < MESSAGES; count++) client.socket.send("x".repeat(2000));
  await all.promise;
  await client.close();
  await listener.close();
  assert.ok(mostBytes <= 128 * 1024, `${mostBytes} bytes were held`);
});

Deno.test("one timer serves any number of heartbeats, and spares those who talk", async () => {
  const clock = new FakeClock();
  const heartbeat = new Heartbeat(clock, 10_000);
  const pulses = Array.from({ length: 1000 }, () => ({
    quietBeats: 0,
    calls: [] as string[],
    ping() {
      this.calls.push("ping");
    },
    destroy() {
      this.calls.push("destroy");
    },
  }));
  for (const pulse of pulses) heartbeat.add(pulse);
  for (let beat = 0; beat < 5; beat++) {
    assert.equal(clock.timers, 1);
    pulses[0].quietBeats = 0;
    await clock.advance(10_000);
  }
  assert.deepEqual(pulses.map(({ calls }) => calls.join()), [
    "",
    ...Array(999).fill("ping,destroy"),
  ]);
});

Deno.test("past the bound on plain connections the oldest goes, WebSockets aside", async () => {
  const visitors = new Visitors(2);
  const server = net.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const sockets: net.Socket[] = [];
  for (let index = 0; index < 4; index++) {
    net.connect((server.address() as net.AddressInfo).port, "127.0.0.1").resume();
    const [socket] = await once(server, "connection");
    sockets.push(socket);
    visitors.add(socket);
    if (index === 0) visitors.release(socket);
  }
  assert.deepEqual(sockets.map(({ destroyed }) => destroyed), [false, true, false, false]);
  for (const socket of sockets) socket.destroy();
  await once(server.close(), "close");
});

Deno.test("the port serves the page, and says what /ws is for", async () => {
  await using server = await dialable();
  const get = async (path: string) => {
    const response = await fetch(`http://127.0.0.1:${server.ports.web}${path}`);
    return `${response.status} ${await response.text()}`;
  };
  assert.match(await get("/"), /^200 .*<title>Parlor/s);
  assert.match(await get("/ws"), /^426 .*WebSocket/);
});

needs("openssl").test("with a certificate the WebSocket runs over TLS", async () => {
  using folder = scratchFolder();
  const { tlsCert, tlsKey, cert: ca } = await makeCertificate(folder.path);
  await using server = await dialable({ tlsCert, tlsKey, tlsPort: "off" });
  const socket = new WebSocket(`wss://127.0.0.1:${server.ports.web}/ws`, { ca });
  await once(socket, "open");
  socket.send('{"type":"hello","name":"Ana","id":1}');
  const [answer] = await once(socket, "message");
  assert.equal(JSON.parse(String(answer)).name, "Ana");
  socket.close();
  await once(socket, "close");
});

needs("openssl").test(
  "over TLS too, a stop sends its notice and then says that it goes away",
  async () => {
    using folder = scratchFolder();
    const { tlsCert, tlsKey, cert: ca } = await makeCertificate(folder.path);
    await using server = await liveServer({ tlsCert, tlsKey, tlsPort: "off" });
    const socket = new WebSocket(`wss://127.0.0.1:${server.ports.web}/ws`, { ca });
    await once(socket, "open");
    socket.send('{"type":"ping","id":1}');
    await once(socket, "message");
    const [[notice], [code]] = await Promise.all([
      once(socket, "message"),
      once(socket, "close"),
      server.stop(),
    ]);
    assert.deepEqual([JSON.parse(String(notice)).code, code], ["shutdown", 1001]);
  },
);
