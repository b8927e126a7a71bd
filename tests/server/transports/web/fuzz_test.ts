import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import net from "node:net";
import * as fc from "fast-check";
import { AllowedOrigins } from "../../../../server/transports/web/origins.ts";
import { TrustedProxies } from "../../../../server/transports/web/proxies.ts";
import { fuzzing } from "../../../support/fuzzing.ts";
import { liveServer } from "../../../support/live.ts";

const odd = fc.string({
  unit: fc.constantFrom(
    ..."127.0.0.1 ::1 ::ffff: 1.2.3.4 999 0x1 http:// localhost [ ] : , % %2e / . @ é".split(" "),
  ),
  maxLength: 6,
});

/** Sends bytes and reads all that comes. With `hangUp` false, only the server can end it. */
function exchange(port: number, bytes: Uint8Array | string, hangUp = true): Promise<string> {
  return new Promise((resolve) => {
    let heard = "";
    const socket = net.connect(port, "127.0.0.1").on("error", () => {})
      .on("data", (more) => heard += more).on("close", () => resolve(heard));
    socket.write(bytes);
    if (hangUp) socket.end();
  });
}

Deno.test("any forwarded address or origin is judged without a throw", () => {
  const [proxies, origins] = [new TrustedProxies(["127.0.0.1", "::1"]), new AllowedOrigins([])];
  const property = fc.property(odd, odd, (one, other) => {
    origins.allows(one, other);
    assert.ok(net.isIP(proxies.clientOf("127.0.0.1", `${one},${other}`).split("%")[0]));
  });
  fc.assert(property, fuzzing(80, 2000));
});

Deno.test("no request and no frames, on any port, end the process", async () => {
  await using server = await liveServer({ trustProxy: ["127.0.0.1"], sshPort: 0 });
  const upgrade = "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n" +
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n";
  const names =
    "Host Origin X-Forwarded-For X-Forwarded-Host Cookie Authorization Content-Length " +
    "Transfer-Encoding Expect Sec-WebSocket-Protocol Sec-WebSocket-Extensions";
  const header = fc.tuple(fc.constantFrom(...names.split(" ")), odd).map((pair) =>
    `${pair.join(": ")}\r\n`
  );
  const frame = fc.tuple(
    fc.constantFrom(0, 1, 0x80, 0x81, 0x82, 0x88, 0x89, 0x8a, 0xc1),
    fc.uint8Array(),
  )
    .map(([kind, data]) => Buffer.of(kind, 0x80 + data.length, 0, 0, 0, 0, ...data));
  const request = fc.record({
    port: fc.constantFrom("web", "web", "web", "admin", "text", "json", "ssh"),
    method: fc.constantFrom("GET", "GET", "GET", "POST", "HEAD", "CONNECT"),
    path: fc.oneof(fc.constant("/ws"), odd, odd.map((path) => `/api/v1/rooms/${path}`)),
    start: fc.constantFrom("", upgrade),
    headers: fc.array(header, { maxLength: 3 }),
    rest: fc.array(fc.oneof(frame, frame, fc.uint8Array())),
  });
  const property = fc.asyncProperty(
    request,
    async ({ port, method, path, start, headers, rest }) => {
      const head = `${method} ${path} HTTP/1.1\r\n${
        headers.join("")
      }Host: localhost\r\n${start}\r\n`;
      await exchange(server.ports[port], Buffer.concat([Buffer.from(head), ...rest]));
    },
  );
  await fc.assert(property, fuzzing(8000, 150));
  await server.player("Still Here");
});

Deno.test("a few requests may be sent ahead, and a client that sends them in bulk is dropped", async () => {
  await using server = await liveServer();
  const get = "GET /ws HTTP/1.1\r\nHost: localhost\r\n";
  const answers = async (count: number) => {
    const requests = `${get}\r\n`.repeat(count - 1) + `${get}Connection: close\r\n\r\n`;
    return (await exchange(server.ports.web, requests, false)).split(" 426 ").length - 1;
  };
  assert.equal(await answers(10), 10);
  assert.ok(await answers(1000) < 100);
});
