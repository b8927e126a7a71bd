// deno-lint-ignore-file no-explicit-any
/** SSH clients that break the protocol. Each loses its connection, and nobody else notices. */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { once } from "node:events";
import net from "node:net";
import * as fc from "fast-check";
import ssh2 from "ssh2";
import { WINDOW_BYTES } from "../../../server/transports/ssh/flow.ts";
import { loadHostKey } from "../../../server/transports/ssh/host_key.ts";
import { listenSsh } from "../../../server/transports/ssh/mod.ts";
import { fuzzing } from "../../support/fuzzing.ts";
import { liveServer } from "../../support/live.ts";

const OPTIONS = { sshPort: 0, webPort: "off", adminPort: "off", rateLimit: 0 } as const;

/** A client whose packets a test may write itself. With `signIn` false it stops before that. */
async function dial(port: number, signIn = true) {
  const sock = net.connect(port, "127.0.0.1").setNoDelay();
  const closed = new Promise((resolve) => sock.on("close", resolve));
  const client: any = new ssh2.Client().on("error", () => {});
  await new Promise((resolve) => {
    const how = signIn ? { tryKeyboard: true } : { authHandler: resolve };
    client.on("ready", resolve).connect({ sock, username: "ana", readyTimeout: 0, ...how });
  });
  const protocol = client._protocol;
  return {
    sock,
    protocol,
    closed,
    shell: () =>
      new Promise<any>((resolve) =>
        client.shell(false, (_: unknown, shell: unknown) => resolve(shell))
      ),
    send(...parts: (number | string | Uint8Array)[]) {
      const payload = Buffer.concat(parts.map(field));
      const packet = protocol._cipher.allocPacket(payload.length);
      packet.set(payload, 5);
      protocol._cipher.encrypt(packet);
    },
  };
}

/** A number or a text as SSH writes it. Bytes stand as they are. */
function field(value: number | string | Uint8Array): Uint8Array {
  if (typeof value === "string") {
    return Buffer.concat([field(Buffer.byteLength(value)), Buffer.from(value)]);
  }
  return typeof value === "number"
    ? Buffer.from(value.toString(16).padStart(8, "0"), "hex")
    : value;
}

const byte = (value: number) => Uint8Array.of(value);
const [KEXINIT, USERAUTH_REQUEST, CHANNEL_OPEN, CHANNEL_DATA, CHANNEL_REQUEST] = [
  20,
  50,
  90,
  94,
  98,
].map(byte);

Deno.test("a client that sends past its window is dropped", async () => {
  await using server = await liveServer(OPTIONS);
  const { shell, send, closed } = await dial(server.ports.ssh);
  assert.equal((await shell()).resume().outgoing.window, WINDOW_BYTES);
  send(CHANNEL_DATA, 0, "\n".repeat(WINDOW_BYTES + 1));
  await closed;
});

Deno.test("a client that takes packets of no bytes is dropped", async () => {
  await using server = await liveServer(OPTIONS);
  const { send, closed } = await dial(server.ports.ssh);
  send(CHANNEL_OPEN, "session", 0, 65_536, 0);
  send(CHANNEL_REQUEST, 0, "shell", byte(0));
  await closed;
});

Deno.test("sign-ins that do not wait for their answers end only their own connection", async () => {
  await using server = await liveServer(OPTIONS);
  const { sock, send, closed, protocol } = await dial(server.ports.ssh, false);
  const key = (ssh2.utils.parseKey((await loadHostKey(server.core.services.store)).secret) as any)
    .getPublicSSH();
  protocol._handlers.USERAUTH_FAILURE = () => {};
  const request = [USERAUTH_REQUEST, "ana", "ssh-connection"];
  sock.cork();
  send(...request, "none");
  send(...request, "none");
  send(...request, "publickey", byte(0), "ssh-ed25519", key.length, key);
  sock.uncork();
  await closed;
  await server.player("Bo");
});

Deno.test("a client that goes on after the server's goodbye is dropped", async () => {
  await using server = await liveServer(OPTIONS);
  const { sock, send, protocol, closed } = await dial(server.ports.ssh);
  sock.removeAllListeners("data").removeAllListeners("end").allowHalfOpen = true;
  // The library's client would stop writing by itself.
  protocol._cipher._onWrite = (bytes: Uint8Array) => sock.write(bytes);
  for (let sent = 0; sent < 5000 && !sock.destroyed; sent++) {
    send(USERAUTH_REQUEST, "ana", "ssh-connection", "none");
    await new Promise(setImmediate);
  }
  assert.ok(sock.destroyed);
  await closed;
});

Deno.test("packets that come in bulk wait their turn behind other people's requests", async () => {
  await using server = await liveServer(OPTIONS);
  const bo = await server.player("Bo");
  const { sock, shell, protocol, closed } = await dial(server.ports.ssh);
  await shell();
  const count = 1000;
  let answered = 0;
  protocol._handlers.REQUEST_FAILURE = () => void answered++;
  sock.cork();
  for (let sent = 0; sent < count; sent++) protocol.ping();
  sock.uncork();
  const seen = new Set<number>();
  while (answered < count) seen.add(await bo.ok("ping").then(() => answered));
  assert.ok(seen.size > 5, `${[...seen]}`);
  sock.end();
  await closed;
});

Deno.test("output that waits for new keys counts as unsent", async () => {
  await using server = await liveServer(OPTIONS);
  const bo = await server.player("Bo");
  await bo.ok("create", { game: "tictactoe", room: "den" });
  const { sock, shell, protocol, send, closed } = await dial(server.ports.ssh);
  (await shell()).write("watch den\nsay here\n");
  await bo.until(() => bo.all("chat").length > 0);
  sock.removeAllListeners("data");
  protocol.channelWindowAdjust(0, 2 ** 30);
  send(KEXINIT, new Uint8Array(16), protocol._offer.lists.all, new Uint8Array(5));
  const connected = () => server.core.gate.byTransport.get("ssh");
  for (let batch = 0; batch < 40 && connected(); batch++) {
    await Promise.all(Array.from({ length: 25 }, () => bo.ok("say", { text: "😀".repeat(500) })));
  }
  assert.equal(connected(), 0);
  await closed;
});

Deno.test("handshakes from one IPv6 /64 count as from one address", async () => {
  await using server = await liveServer({ webPort: "off" });
  const { services: { store }, system: backlog } = server.core;
  const binding = { host: "127.0.0.1", port: 0, flag: "", proxyProtocol: { trusts: () => true } };
  const listener = await listenSsh(binding, {
    hostKey: await loadHostKey(store),
    store,
    backlog,
    limits: { ms: 60_000, inAll: 9, perAddress: 2 },
    admit: () => assert.fail("nobody signs in"),
  });
  const [greeted, closings] = [[] as boolean[], [] as Promise<unknown>[]];
  for (const address of ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1"]) {
    const socket = net.connect(listener.port, "127.0.0.1");
    socket.write(`PROXY TCP6 ${address} ::1 1 2\r\n`);
    const closed = once(socket, "close").then(() => false);
    closings.push(closed);
    greeted.push(await Promise.race([closed, once(socket, "data").then(() => true)]));
  }
  await Promise.all([listener.close(), ...closings]);
  assert.deepEqual(greeted, [true, true, false, true]);
});

Deno.test("no packets, at any stage, end the process or leave a connection behind", async () => {
  await using server = await liveServer(OPTIONS);
  const number = fc.constantFrom(0, 0, 0, 1, 80, 32_768, 2 ** 32 - 1);
  const word = fc.constantFrom(
    ..."session shell pty-req window-change env exec signal none publickey password keyboard-interactive ssh-userauth quit\n"
      .split(" "),
    "",
  );
  const rest = fc.array(fc.oneof(number, word, fc.uint8Array({ maxLength: 2 })), { maxLength: 7 });
  const start = fc.oneof(
    fc.constantFrom(2, 4, 5, 20, 21, 30, 52, 61, 80, 81, 82).map((type) => [byte(type)]),
    fc.integer({ min: 91, max: 100 }).map((type) => [byte(type), 0]),
    word.map((method) => [USERAUTH_REQUEST, "ana", "ssh-connection", method]),
    fc.tuple(number, number).map((sizes) => [CHANNEL_OPEN, "session", 0, ...sizes]),
    word.map((request) => [CHANNEL_REQUEST, 0, request, byte(1)]),
    word.map((text) => [CHANNEL_DATA, 0, text]),
  );
  const packets = fc.array(fc.tuple(start, rest), { maxLength: 8 });
  const stage = fc.constantFrom("keys", "signed in", "shell", "shell");
  const property = fc.asyncProperty(stage, packets, async (stage, packets) => {
    const { sock, shell, send, closed } = await dial(server.ports.ssh, stage !== "keys");
    if (stage === "shell") await shell();
    sock.removeAllListeners("data");
    for (const packet of packets) send(...packet.flat());
    sock.end();
    await closed;
  });
  await fc.assert(property, fuzzing(22, 60));
  const bo = await server.player("Bo");
  for (let tries = 0; tries < 2000 && server.core.gate.connections > 1; tries++) {
    await bo.ok("ping");
  }
  assert.equal(server.core.gate.connections, 1);
});
