import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import tls from "node:tls";
import { eventually } from "../../server/cluster/servers.ts";
import { makeCertificate } from "../../server/transports/tcp/certificate.ts";
import { liveServer, scratchFolder } from "../../support/live.ts";
import { haproxyFor, withHaproxy } from "./programs.ts";

const UPGRADE =
  "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
  "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" +
  "X-Forwarded-For: 192.0.2.9\r\n\r\n";

for (const [version, secure] of [["send-proxy", false], ["send-proxy-v2", true]] as const) {
  withHaproxy.test(`behind HAProxy's ${version}, every port knows its client`, async () => {
    await using opened = new AsyncDisposableStack();
    const { tlsCert, tlsKey, cert } = await makeCertificate(opened.use(scratchFolder()).path);
    const server = opened.use(
      await liveServer({
        ...{ proxyProtocol: true, trustProxy: ["127.0.0.1"], adminPort: "off" },
        ...secure && { tlsCert, tlsKey, tlsPort: 0 },
      }),
    );
    const { gate } = server.core;
    const [admit, admitted] = [gate.admit.bind(gate), [] as string[]];
    gate.admit = (socket, transport) => (admitted.push(socket.remote), admit(socket, transport));
    const fronts = await haproxyFor(server.ports, version, opened);

    for (const [index, [name, port]] of Object.entries(fronts).entries()) {
      const localAddress = `127.0.0.${10 + index}`;
      const plain = net.connect({ host: "127.0.0.1", port, localAddress });
      await once(plain, "connect");
      const socket = secure && ["web", "tls"].includes(name)
        ? tls.connect({ socket: plain, host: "127.0.0.1", ca: cert })
        : plain;
      let heard = "";
      socket.on("data", (bytes) => heard += bytes);
      const [said, expected] = name === "web"
        ? [UPGRADE, "101 Switching"]
        : name === "json"
        ? [`{"type":"hello","id":1,"name":"player${index}"}\n`, `"player${index}"`]
        : [`player${index}\r\n`, `player${index}`];
      socket.write(said);
      await eventually(() => heard.includes(expected), 10_000).catch(() =>
        assert.fail(`${name}: ${heard}`)
      );
      assert.equal(admitted.at(-1), localAddress, name);
      await once(socket.destroy(), "close");
    }
  });
}
