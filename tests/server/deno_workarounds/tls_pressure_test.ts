import assert from "node:assert/strict";
import { once } from "node:events";
import tls from "node:tls";
import { ActorSystem } from "../../../actors/runtime/mod.ts";
import { listenTcp } from "../../../server/transports/tcp/listen.ts";
import { scratchFolder } from "../../support/live.ts";
import { needs } from "../../support/programs.ts";
import { slowClock } from "../../support/slow_clock.ts";
import { makeCertificate } from "../transports/tcp/certificate.ts";

const MIB = 2 ** 20;
/** More than the kernel's buffers hold. */
const MOST_AHEAD = 24 * MIB;
const PERIOD = 251;

needs("openssl").test(
  "TLS input that comes faster than it is handled waits with its sender",
  async () => {
    using folder = scratchFolder();
    const { cert, key } = await makeCertificate(folder.path);
    const enough = Promise.withResolvers<void>();
    let handled = 0;
    let inOrder = true;
    await using clock = slowClock();
    const listener = await listenTcp(
      { host: "127.0.0.1", port: 0, flag: "--tls-port", tls: { cert, key } },
      new ActorSystem({ clock }),
      (socket) =>
        socket.start({
          read(bytes) {
            for (const byte of bytes) inOrder &&= byte === handled++ % PERIOD;
            if (handled >= 4 * MIB || !inOrder) enough.resolve();
          },
          ended() {},
          closed() {},
        }),
    );
    const client = await Deno.connectTls({
      port: listener.port,
      hostname: "127.0.0.1",
      caCerts: [cert],
    });
    const piece = Uint8Array.from({ length: 256 * PERIOD }, (_, index) => index % PERIOD);
    let sent = 0;
    async function flood(): Promise<void> {
      while (sent - handled < MOST_AHEAD) sent += await client.write(piece.subarray(sent % PERIOD));
    }
    const flooding = flood().catch(() => {});
    await Promise.race([enough.promise, flooding]);
    const ahead = sent - handled;
    await listener.close();
    await flooding;
    client.close();
    assert.ok(ahead < MOST_AHEAD, `the sender got ${ahead} bytes ahead`);
    assert.ok(inOrder && handled >= 4 * MIB);
  },
);

needs("openssl").test("Deno still reads on beneath a TLS stream that is paused", async () => {
  using folder = scratchFolder();
  const { cert, key } = await makeCertificate(folder.path);
  const server = tls.createServer({ cert, key });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as { port: number };
  const client = tls.connect({ port, host: "127.0.0.1", ca: cert }).on("error", () => {});
  const [accepted] = await once(server, "secureConnection");
  accepted.on("data", () => accepted.pause());
  const allTaken = await new Promise((resolve) => {
    const patience = setTimeout(resolve, 30_000, false);
    client.write(new Uint8Array(MOST_AHEAD), () => (clearTimeout(patience), resolve(true)));
  });
  await Promise.all([client, accepted].map((socket) => once(socket.destroy(), "close")));
  await once(server.close(), "close");
  assert.ok(allTaken, "the sender was held back, so passOnPressure is no longer needed");
});
