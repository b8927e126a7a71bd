import assert from "node:assert/strict";
import { eventually } from "../server/cluster/servers.ts";
import { makeCertificate } from "../server/transports/tcp/certificate.ts";
import { scratchFolder, serveProcess } from "../support/live.ts";
import { needs } from "../support/programs.ts";

async function shakeHands(port: number, cert: string) {
  using connection = await Deno.connectTls({ hostname: "127.0.0.1", port, caCerts: [cert] });
  await connection.handshake();
}

needs("openssl").test("on SIGHUP the server lives, and reads its certificate again", async () => {
  using folder = scratchFolder();
  const { tlsCert, tlsKey } = await makeCertificate(folder.path);
  const flags = ["--tls-cert", tlsCert, "--tls-key", tlsKey, "--tls-port=0"];
  await using server = await serveProcess(folder.path, flags);
  const ports = ["tls", "web", "admin"].map((name) => server.ports[name]);
  const ann = await server.player("Ann");
  const hangUp = (logged: string) => {
    Deno.kill(server.pid, "SIGHUP");
    return eventually(() => server.output.stderr.includes(logged), 20_000);
  };

  const { cert } = await makeCertificate(folder.path);
  for (const port of ports) await assert.rejects(shakeHands(port, cert));
  await hangUp("Read the certificate again");
  for (const port of ports) await shakeHands(port, cert);

  Deno.writeTextFileSync(tlsKey, "half written");
  await hangUp("The old certificate stays");
  for (const port of ports) await shakeHands(port, cert);
  await ann.ok("ping");
  assert.equal((await server.kill("SIGTERM")).code, 0);
});
