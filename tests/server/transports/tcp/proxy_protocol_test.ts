import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { once } from "node:events";
import net from "node:net";
import * as fc from "fast-check";
import { networkOf } from "../../../../actors/connection/network.ts";
import { parseProxyHeader } from "../../../../server/transports/tcp/proxy_protocol.ts";
import { fuzzing } from "../../../support/fuzzing.ts";
import { liveServer } from "../../../support/live.ts";

const v2 = (hex: string) =>
  Buffer.from(`0d0a0d0a000d0a515549540a${hex.replaceAll(" ", "")}`, "hex");
const HEADERS: [Buffer, string | null][] = [
  [Buffer.from("PROXY TCP4 192.0.2.7 192.0.2.1 50000 2324\r\n"), "192.0.2.7"],
  [Buffer.from("PROXY TCP6 2001:DB8:0::7 ::1 50000 2324\r\n"), "2001:db8::7"],
  [Buffer.from("PROXY TCP6 ::ffff:192.0.2.7 ::1 50000 2324\r\n"), "192.0.2.7"],
  [Buffer.from("PROXY UNKNOWN\r\n"), null],
  [v2("21 11 000c c0000207 c0000201 c350 0914"), "192.0.2.7"],
  [v2("21 11 0010 c0000207 c0000201 c350 0914 04 0001 00"), "192.0.2.7"],
  [v2(`21 21 0024 20010db8${"0".repeat(23)}7 ${"0".repeat(31)}1 c350 0914`), "2001:db8::7"],
  [v2("20 00 0000"), null],
];

Deno.test("a PROXY header is read wherever it is cut, and what follows it is left", () => {
  for (const [header, client] of HEADERS) {
    for (let cut = 0; cut < header.length; cut++) {
      assert.equal(parseProxyHeader(header.subarray(0, cut)), "unfinished");
    }
    const followed = Buffer.concat([header, Buffer.from("hello\r\n")]);
    assert.deepEqual(parseProxyHeader(followed), { length: header.length, client });
  }
});

Deno.test("a broken PROXY header names nobody, and none makes the parser throw", () => {
  const texts = ["PROXY TCP4 8000 192.0.2.1 1 2\r\n", "PROXY TCP4\r\n", `PROXY ${"x".repeat(101)}`];
  for (
    const bytes of [...texts.map((text) => Buffer.from(text)), v2("21 11 0000"), v2("31 11 0000")]
  ) {
    assert.equal(parseProxyHeader(bytes), "invalid");
  }
  assert.equal(parseProxyHeader(Buffer.from("POST / HTTP/1.1")), "absent");
  const changed = fc.property(
    fc.constantFrom(...HEADERS),
    fc.nat(),
    fc.nat(255),
    ([header], at, to) => {
      const found = parseProxyHeader(Buffer.from(header.with(at % header.length, to)));
      assert.ok(typeof found === "string" || found.client === null || net.isIP(found.client));
    },
  );
  fc.assert(changed, fuzzing(1, 2000));
});

Deno.test("a PROXY header is refused for its family, its addresses or its ports", () => {
  const texts = [
    "TCP4 2001:db8::7 ::1 1 2",
    "TCP6 192.0.2.7 192.0.2.1 1 2",
    "TCP4 192.0.2.7 nowhere 1 2",
    "TCP4 192.0.2.7 192.0.2.1 65536 2",
    "TCP4 192.0.2.7 192.0.2.1 1 999999",
    "UNKNOWNS",
  ];
  const headers = [
    ...texts.map((text) => Buffer.from(`PROXY ${text}\r\n`)),
    ...["41", "f1", "10", "12", "1f"].map((kind) =>
      v2(`21 ${kind} 000c c0000207 c0000201 c350 0914`)
    ),
    v2("21 11 0008 c0000207 c0000201"),
  ];
  for (const header of headers) assert.equal(parseProxyHeader(header), "invalid");
});

Deno.test("IPv6 addresses count by their /64", () => {
  const addresses = ["192.0.2.7", "::ffff:192.0.2.7", "2001:db8:1:2:3:4:5:6", "fe80::1%eth0"];
  const networks = ["192.0.2.7", "192.0.2.7", "2001:db8:1:2::/64", "fe80::/64"];
  assert.deepEqual(addresses.map(networkOf), networks);
});

/** Sends text, and gives what came once that matches, or the connection has closed. */
function dialler(opened: AsyncDisposableStack) {
  return (port: number, text: string, until = /"ok"|"error"/) =>
    new Promise<string>((resolve) => {
      const socket = net.connect(port, "127.0.0.1").setEncoding("utf8");
      let heard = "";
      socket.on("data", (more) => until.test(heard += more) && resolve(heard))
        .on("close", () => resolve(heard)).on("error", () => {}).write(text);
      opened.defer(async () => void (socket.closed || await once(socket.destroy(), "close")));
    });
}

const hello = (name: string) => `{"type":"hello","id":1,"name":"${name}"}\n`;
const from = (address: string) => `PROXY TCP6 ${address} ::1 1 2\r\n`;

Deno.test("behind a balancer, the limit on an address is each client's own", async () => {
  const options = { proxyProtocol: true, trustProxy: ["127.0.0.1"], maxPerAddress: 1 };
  await using server = await liveServer(options);
  await using opened = new AsyncDisposableStack();
  const [dial, { json, web }] = [dialler(opened), server.ports];
  assert.match(await dial(json, from("2001:db8:0:1::1") + hello("Ann")), /"ok"/);
  assert.match(await dial(json, from("2001:db8:0:2::1") + hello("Bob")), /"ok"/);
  assert.match(await dial(json, from("2001:db8:0:1::2") + hello("Cy")), /server_full/);
  assert.equal(await dial(json, hello("Dee")), "");

  const get = "GET /ws HTTP/1.1\r\nHost: localhost\r\n\r\n";
  for (const header of [from("2001:db8::1"), ""]) {
    assert.match(await dial(web, header + get, /\n/), /^HTTP\/1.1 426/);
  }
});

Deno.test("a PROXY header from a stranger is not believed", async () => {
  await assert.rejects(liveServer({ proxyProtocol: true }), /needs --trust-proxy/);
  await using server = await liveServer({ proxyProtocol: true, trustProxy: ["192.0.2.1"] });
  await using opened = new AsyncDisposableStack();
  assert.match(await dialler(opened)(server.ports.json, from("2001:db8::1")), /"error"/);
  await server.player("Ann");
});
