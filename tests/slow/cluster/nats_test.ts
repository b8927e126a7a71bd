import assert from "node:assert/strict";
import { systemClock } from "../../../actors/runtime/mod.ts";
import { Bus } from "../../../server/cluster/bus.ts";
import { connectToNats } from "../../../server/cluster/nats.ts";
import { freePort, scratchNats } from "../../../server/cluster/scratch_servers.ts";
import { eventually, testPostgres, withServers } from "../../server/cluster/servers.ts";
import { startNode } from "../../server/cluster/test_cluster.ts";
import { makeCertificate } from "../../server/transports/tcp/certificate.ts";
import { scratchFolder } from "../../support/live.ts";
import { mark } from "../../support/moves.ts";
import { givenToServers, readiness, seatTwo } from "./programs.ts";

/** A server with a file of settings, which a test can change while it runs. */
async function natsWith(settings: string, opened: AsyncDisposableStack) {
  const file = `${opened.use(scratchFolder()).path}/nats.conf`;
  Deno.writeTextFileSync(file, settings);
  const server = opened.use(await scratchNats(["--config", file], { anonymous: true }));
  const reload = (settings: string) => {
    Deno.writeTextFileSync(file, settings);
    Deno.kill(server.pid!, "SIGHUP");
  };
  return Object.assign(server, { reload });
}

withServers.test("a node leaves a NATS server that hangs, though its writes are stuck", async () => {
  await using opened = new AsyncDisposableStack();
  const routes = [freePort(), freePort()].map((port) => `127.0.0.1:${port}`);
  const servers = await Promise.all(
    routes.map((route, index) =>
      natsWith(
        `cluster { name: two, listen: "${route}", routes: ["nats://${routes[1 - index]}"] }`,
        opened,
      )
    ),
  );
  const connection = await connectToNats(servers.map(({ url }) => url).join());
  const hanging = servers.find(({ url }) => url.endsWith(connection.getServer()))!;
  const sender = opened.use(new Bus(connection, "sender", systemClock));
  const other = await connectToNats(servers.find((server) => server !== hanging)!.url);
  const receiver = opened.use(new Bus(other, "receiver", systemClock));
  await Promise.all([sender.open(), receiver.open()]);
  let [sent, heard] = [0, 0];
  receiver.listener = { receive: (_, { seq }) => heard = seq, changed() {} };
  const body = new Uint8Array(200_000);
  const flood = setInterval(
    () => sender.transmit("receiver", { round: 0, kind: "last", seq: ++sent, ack: 0, body }),
    50,
  );
  opened.defer(() => clearInterval(flood));
  await eventually(() => heard > 0);

  Deno.kill(hanging.pid!, "SIGSTOP");
  opened.defer(() => Deno.kill(hanging.pid!, "SIGCONT"));
  const sentBefore = sent;
  await eventually(() => heard > sentBefore, 20_000);
});

withServers.test("with a small max_payload, long messages cross in parts", async () => {
  await using opened = new AsyncDisposableStack();
  const nats = await natsWith("max_payload: 256", opened);
  const db = opened.use(await testPostgres());
  const start = async () => opened.use(await startNode(db.url, nats.url));
  const [ann, bob] = await seatTwo(await start(), await start());
  await ann.act(mark(0, 0));
  await bob.act(mark(1, 1));
  assert.ok(JSON.stringify(await bob.ok("look")).length > 256);
});

const denying = (what: string) =>
  `no_auth_user: u\nauthorization { users: [{ user: u, password: p, permissions: { ${what} } }] }`;

for (const right of ["publish", "subscribe"]) {
  withServers.test(`a node that may not ${right} does not start, or stops being ready`, async () => {
    await using opened = new AsyncDisposableStack();
    const [denied, allowed] = ["deny", "allow"].map((verdict) =>
      denying(`${right}: { ${verdict}: ">" }`)
    );
    const nats = await natsWith(denied, opened);
    const db = opened.use(await testPostgres());
    const start = async () => opened.use(await startNode(db.url, nats.url));
    await assert.rejects(start(), /must be allowed to publish and subscribe to parlor\.\*/);

    nats.reload(allowed);
    const nodes = [await start(), await start()];
    const [ann, bob] = await seatTwo(nodes[0], nodes[1]);
    nats.reload(denied);
    await eventually(() => {
      ann.send({ type: "chat", text: "Are you there?" });
      return nodes[0].output.stderr.includes("Permissions Violation");
    });
    await readiness(nodes[0], "nats_unavailable");
    nats.reload(allowed);
    for (const node of nodes) await readiness(node, "ready");
    await eventually(async () => (await bob.request({ type: "look" })).type === "ok");
  });
}

withServers.test("both servers are reached over TLS, and checked against their address", async () => {
  await using opened = new AsyncDisposableStack();
  const { path } = opened.use(scratchFolder());
  const { tlsCert, tlsKey } = await makeCertificate(path);
  givenToServers(path, tlsCert, tlsKey);
  const nats = opened.use(await scratchNats(["--tls", "--tlscert", tlsCert, "--tlskey", tlsKey]));
  const db = opened.use(
    await testPostgres(["ssl=on", `ssl_cert_file=${tlsCert}`, `ssl_key_file=${tlsKey}`]),
  );
  const database = `${db.url}?sslmode=verify-full&sslrootcert=${tlsCert}`;
  const [bus, env] = [nats.url.replace("nats:", "tls:"), { NODE_EXTRA_CA_CERTS: tlsCert }];
  const byName = (url: string) => url.replace("127.0.0.1", "localhost");

  await assert.rejects(startNode(database, bus), /Cannot use NATS/);
  await assert.rejects(startNode(database, byName(bus), { env }), /Cannot use NATS.*localhost/);
  await assert.rejects(
    startNode(byName(database), bus, { env }),
    /Cannot use PostgreSQL.*altnames/,
  );
  const [ann] = await seatTwo(opened.use(await startNode(database, bus, { env })));
  await ann.act(mark(0, 0));
  const sessions = await db.query(
    "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE usename IS NOT NULL AND client_addr IS NOT NULL AND pid <> pg_backend_pid()",
  );
  assert.deepEqual(sessions, [{ ssl: true }]);
});
