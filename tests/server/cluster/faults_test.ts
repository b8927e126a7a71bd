/** Real processes under load. After each fault, all that clients were told is held against the journal. */
import assert from "node:assert/strict";
import { crowdOn } from "./crowd.ts";
import { eventually, withServers } from "./servers.ts";
import { type TestCluster, testCluster, type TestNode } from "./test_cluster.ts";

type Crowd = Awaited<ReturnType<typeof crowdOn>>;
type Fault = (cluster: TestCluster, crowd: Crowd) => Promise<void>;

/** The faults follow each other in one cluster, which has to be whole again after each. */
function underLoad(name: string, faults: Record<string, Fault>) {
  withServers.test(name, async (test) => {
    await using cluster = await testCluster(3, { lossy: true });
    await using crowd = await crowdOn(cluster);
    await crowd.playsOn(10);
    for (const [title, fault] of Object.entries(faults)) {
      const passed = await test.step(title, async () => {
        await fault(cluster, crowd);
        await crowd.verify();
        for (const node of cluster.nodes) await readiness(node, "ready");
        await assertListed(cluster, crowd);
        assert.doesNotMatch(cluster.logs(), /The actor \S+ failed|Uncaught/);
      });
      if (!passed) return console.log(cluster.logs());
    }
  });
}

function readiness(node: TestNode, code: string) {
  return eventually(async () => {
    const { status, body } = await node.admin("/readyz");
    return (status === 200 ? "ready" : body.error.code) === code;
  });
}

/** Wherever the lobby is by now, it knows each room and each player, once. */
async function assertListed({ nodes }: TestCluster, { hunters }: Crowd) {
  await eventually(async () => {
    const [rooms, players] = await Promise.all(
      ["rooms", "players"].map(async (list) =>
        (await nodes[0].admin(`/api/v1/${list}`)).body.items
      ),
    );
    return rooms?.filter(({ room }: { room: string }) => /^hunt/.test(room)).length === 3 &&
      players?.filter(({ name }: { name: string }) => /^p\d/.test(name)).length === hunters.length;
  });
}

function ownsNothing(cluster: TestCluster, { id }: TestNode) {
  return eventually(async () =>
    Object.values(await cluster.owners()).every((owner) => owner !== null && owner !== id)
  );
}

/** Runs a fault, and checks that the players on other nodes than `node` kept their connections. */
async function sparingOthers(
  { hunters, playsOn }: Crowd,
  node: TestNode,
  fault: () => Promise<void>,
) {
  const others = hunters.filter((hunter) => hunter.node !== node).map(({ client }) => client);
  await fault();
  await playsOn();
  assert.deepEqual(others.filter(({ closed }) => closed), []);
}

underLoad("nodes fail", {
  async "kill -9 of the node with the lobby"(cluster, crowd) {
    const node = await cluster.ownerOf("the lobby");
    await node.player("idler");
    await sparingOthers(crowd, node, async () => {
      cluster.remove(node);
      await node.kill("SIGKILL");
      await ownsNothing(cluster, node);
    });
    await (await cluster.add()).player("idler");
  },

  async "SIGSTOP of an owner, and SIGCONT once others have played on"(cluster, crowd) {
    const node = await cluster.ownerOf("hunt1");
    const spectator = await node.player("spectator");
    // In a room where nothing is being committed, only the lease stands in the way of an answer.
    await node.admin("/api/v1/rooms", "POST", { game: "tictactoe", room: "quiet" });
    await spectator.ok("watch", { room: "quiet" });
    const stranded = crowd.hunters.filter((hunter) => hunter.node === node);
    const oldConnections = stranded.map(({ client }) => client);
    await sparingOthers(crowd, node, async () => {
      Deno.kill(node.pid, "SIGSTOP");
      cluster.remove(node);
      for (const hunter of stranded) hunter.giveUp();
      await ownsNothing(cluster, node);
    });

    const player = await cluster.nodes[0].player("newcomer");
    await player.ok("join", { room: "quiet" });
    const { seq } = player.state;
    const look = spectator.send({ type: "look" });
    const say = spectator.send({ type: "say", text: "back" });
    Deno.kill(node.pid, "SIGCONT");
    assert.ok((await spectator.answer(look)).state.seq >= seq, "it answered from its old state");
    assert.equal((await spectator.answer(say)).type, "ok");
    await player.until(() => player.all("chat").length === 1);
    for (const old of oldConnections) {
      await old.until(() => old.all("notice").some(({ code }) => code === "replaced"));
    }
    cluster.nodes.push(node);
  },

  async "drain"(cluster, crowd) {
    const node = await cluster.ownerOf("hunt2");
    const other = cluster.nodes.find((other) => other !== node)!;
    const connections = crowd.hunters.map(({ client }) => client);
    const { status } = await other.admin("/api/v1/drain", "POST", { node: node.id });
    assert.equal(status, 200);
    await ownsNothing(cluster, node);
    await readiness(node, "draining");
    await (await node.player("host")).ok("create", { game: "tictactoe", room: "elsewhere" });
    assert.notEqual(await cluster.ownerOf("elsewhere"), node);
    await crowd.playsOn();
    assert.deepEqual(connections.filter(({ closed }) => closed), []);
    cluster.remove(node);
    assert.equal((await node.kill("SIGTERM")).code, 0);
  },

  async "a rolling upgrade by SIGTERM"(cluster, crowd) {
    const old = [...cluster.nodes];
    await cluster.add(2);
    for (const node of old) {
      await sparingOthers(crowd, node, async () => {
        cluster.remove(node);
        assert.equal((await node.kill("SIGTERM")).code, 0);
        // It has left by itself: nobody waits for its lease to run out.
        assert.deepEqual(
          await cluster.db.query("SELECT FROM parlor.nodes WHERE id = $id", { id: node.id }),
          [],
        );
      });
    }
  },

  async "SIGTERM of every node at once, and a new start"(cluster) {
    const ends = await Promise.all(cluster.nodes.splice(0).map((node) => node.kill("SIGTERM")));
    assert.deepEqual(ends.map(({ code }) => code), [0, 0]);
    assert.equal((await cluster.add()).ready.recoveredRooms >= 3, true);
  },
});

underLoad("the servers between them fail", {
  async "one message in five is lost"({ nodes }, crowd) {
    for (const { toNats } of nodes) toNats.faults.lose = () => Math.random() < 0.2;
    await crowd.playsOn(8);
    for (const { toNats } of nodes) toNats.faults.lose = () => false;
    assert.ok(nodes.every(({ toNats }) => toNats.faults.lost > 0));
  },

  async "NATS restarts"({ nats, nodes }, crowd) {
    const idlers = await Promise.all(nodes.map((node, index) => node.player(`idler${index}`)));
    await nats.stop("SIGKILL");
    for (const node of nodes) await readiness(node, "nats_unavailable");
    const lists = await Promise.all(idlers.map((idler) => idler.request({ type: "rooms" })));
    assert.deepEqual(lists.map(({ code }) => code).sort(), [
      "unavailable",
      "unavailable",
      undefined,
    ]);
    await eventually(() => crowd.refusals("unavailable") > 20);
    await nats.start();
  },

  async "PostgreSQL is away for longer than a lease"(cluster, crowd) {
    const { db: { server }, nodes } = cluster;
    const nameless = await nodes[0].connect();
    const owners = await cluster.owners();
    const lapses = ({ output }: TestNode) => output.stderr.split("lease has lapsed").length;
    const lapsesBefore = nodes.map(lapses);
    await server.stop();
    await nameless.refused("storage_unavailable", "hello", { name: "late" });
    for (const node of nodes) await readiness(node, "storage_unavailable");
    await eventually(() => nodes.every((node, at) => lapses(node) > lapsesBefore[at]));
    const refusals = crowd.hunters.map(({ refused }) => refused.size);
    await eventually(() =>
      crowd.hunters.every(({ refused }, at) => refused.size > refusals[at] + 5)
    );
    await server.start();
    await crowd.playsOn();
    assert.deepEqual(await cluster.owners(), owners, "rooms changed hands");
    await nameless.ok("hello", { name: "late" });
  },

  async "PostgreSQL crashes, and is back at once"({ db: { server } }) {
    await server.stop("SIGQUIT");
    await server.start();
  },

  async "PostgreSQL hangs with commits under way"(cluster, crowd) {
    const { db, nodes } = cluster;
    const owners = await cluster.owners();
    const backends = await db.query("SELECT pid FROM pg_stat_activity WHERE datname IS NOT NULL");
    const pids = [db.server.pid, ...backends.map(({ pid }) => pid)];
    const refusals = crowd.refusals("storage_unavailable");
    try {
      for (const pid of pids) Deno.kill(pid, "SIGSTOP");
      for (const node of nodes) await readiness(node, "storage_unavailable");
      await eventually(() => crowd.refusals("storage_unavailable") > refusals + 20);
    } finally {
      for (const pid of pids) Deno.kill(pid, "SIGCONT");
    }
    await crowd.playsOn();
    assert.deepEqual(await cluster.owners(), owners, "rooms changed hands");
  },

  async "one node is cut off from PostgreSQL"(cluster) {
    const node = await cluster.ownerOf("hunt0");
    node.toPostgres.cut(true);
    await ownsNothing(cluster, node);
    await readiness(node, "storage_unavailable");
    node.toPostgres.cut(false);
  },

  async "one node is cut off from NATS"(cluster) {
    const node = await cluster.ownerOf("the lobby");
    node.toNats.cut(true);
    await ownsNothing(cluster, node);
    node.toNats.cut(false);
  },
});
