import assert from "node:assert/strict";
import { scratchNats } from "../../../server/cluster/scratch_servers.ts";
import { crowdOn } from "../../server/cluster/crowd.ts";
import { eventually, testPostgres, withServers } from "../../server/cluster/servers.ts";
import { startNode, testCluster } from "../../server/cluster/test_cluster.ts";
import { mark } from "../../support/moves.ts";
import { pgbouncerFor, readiness, seatTwo, standbyOf, withPgbouncer } from "./programs.ts";

async function withStandby(opened: AsyncDisposableStack, settings: string[] = []) {
  const nats = opened.use(await scratchNats());
  const db = opened.use(await testPostgres(["fsync=off", ...settings]));
  const standby = await standbyOf(db, opened);
  await db.query("ALTER SYSTEM SET synchronous_standby_names = '*'");
  await db.query("SELECT pg_reload_conf()");
  await eventually(async () =>
    (await db.query("SELECT FROM pg_stat_replication WHERE sync_state = 'sync'")).length
  );
  // The standby comes first, so the primary has to be looked for.
  const both = db.url.replace("@", `@${new URL(standby.url).host},`);
  const start = async (flags: string[] = []) =>
    opened.use(await startNode(both, nats.url, { flags }));
  return { db, nats, standby, start };
}

// A long lease outlasts the outage, so that it is not what holds the answer back.
for (const [warnings, lease] of [["warning", 60], ["error", 60], ["warning", 2]]) {
  withServers.test(`no move is ok until the standby has it (from ${warnings}s on, a lease of ${lease} s)`, async () => {
    await using opened = new AsyncDisposableStack();
    const { standby, start } = await withStandby(opened, [`client_min_messages=${warnings}`]);
    const node = await start([`--lease-seconds=${lease}`]);
    const [ann, bob] = await seatTwo(node);
    await standby.stop();
    const id = ann.send({ type: "act", action: mark(0, 0), n: 1 });
    await eventually(() => node.output.stderr.includes("did not confirm"));
    await readiness(node, "storage_unavailable");
    await new Promise((resolve) => setTimeout(resolve, 5000));
    assert.deepEqual(ann.messages.filter((m) => m.id === id && m.code !== "timeout"), []);
    assert.deepEqual(bob.state.view.board, ["...", "...", "..."]);

    await standby.start();
    await readiness(node, "ready");
    await eventually(async () =>
      (await ann.request({ type: "act", action: mark(0, 0), n: 1 })).type === "ok"
    );
    await bob.act(mark(1, 1));
    assert.deepEqual(bob.state.view.board, ["X..", ".O.", "..."]);
  });
}

withServers.test("a node finds the primary after a restart, and after a failover", async () => {
  await using opened = new AsyncDisposableStack();
  const { db, nats, standby, start } = await withStandby(opened);
  await assert.rejects(startNode(standby.url, nats.url), /no primary answers there/);
  const node = await start();
  const [ann, bob] = await seatTwo(node);
  const lands = (client: typeof ann, action: object, n: number) =>
    eventually(async () => (await client.request({ type: "act", action, n })).type === "ok");

  await db.server.stop();
  await readiness(node, "storage_unavailable");
  await db.server.start();
  await readiness(node, "ready");
  await lands(ann, mark(0, 0), 1);

  await db.server.stop("SIGQUIT");
  await readiness(node, "storage_unavailable");
  await standby.promote();
  await readiness(node, "ready");
  await lands(bob, mark(1, 1), 1);
  assert.deepEqual((await bob.ok("look")).state.view.board, ["X..", ".O.", "..."]);
});

withServers.test("with every table published, the lobby and the rooms are taken over", async () => {
  await using cluster = await testCluster(0, { postgres: ["fsync=off", "wal_level=logical"] });
  await cluster.db.query("CREATE PUBLICATION everything FOR ALL TABLES");
  await cluster.add(2);
  await using crowd = await crowdOn(cluster);
  await crowd.playsOn();
  const node = await cluster.ownerOf("the lobby");
  cluster.remove(node);
  await node.kill();
  await cluster.ownerOf("the lobby");
  await crowd.playsOn();
  await crowd.verify();
});

withServers.test("a node that renews its lease but can take nothing over is not ready", async () => {
  await using cluster = await testCluster(1);
  await cluster.db.query("ALTER TABLE parlor.cluster RENAME lobby_node TO hidden");
  await readiness(cluster.nodes[0], "storage_unavailable");
  await cluster.db.query("ALTER TABLE parlor.cluster RENAME hidden TO lobby_node");
  await readiness(cluster.nodes[0], "ready");
});

withPgbouncer.test("a rated match is played through PgBouncer in transaction mode", async () => {
  await using opened = new AsyncDisposableStack();
  const nats = opened.use(await scratchNats());
  const pooler = await pgbouncerFor(opened.use(await testPostgres()), opened);
  const start = async () =>
    opened.use(await startNode(`${pooler.url}?prepare=false&max_pipeline=1`, nats.url));
  const nodes = [await start(), await start()];
  const [ann, bob] = [await nodes[0].player("Ann"), await nodes[1].player("Bob")];
  for (const player of [ann, bob]) await player.ok("register", { password: "a long password" });
  await ann.ok("create", { game: "tictactoe", room: "den" });
  await bob.ok("join", { room: "den" });
  await ann.act(mark(0, 0));
  await bob.act(mark(1, 1));
  await ann.ok("resign");
  await Promise.all(Array.from({ length: 30 }, (_, n) => nodes[n % 2].player(`guest${n}`)));
  assert.equal((await bob.ok("profile")).ratings[0].wins, 1);
  for (const { output } of nodes) assert.doesNotMatch(output.stderr, /"level":"(warn|error)/);
});
