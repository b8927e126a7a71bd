import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ActorSystem, type Address } from "../../../actors/runtime/mod.ts";
import * as api from "../../../protocol/admin.ts";
import { findActors } from "../../../server/admin/actor_survey.ts";
import { combine, type NodeFigures } from "../../../server/admin/figures.ts";
import { monitorAddress, spawnMonitor } from "../../../server/admin/monitor.ts";
import { Reach } from "../../../server/admin/reach.ts";
import { Latencies, quantileMs } from "../../../server/node/metrics.ts";
import { FakeClock } from "../../support/fake_clock.ts";
import { mark } from "../../support/moves.ts";
import { TestParlor } from "../../support/parlor.ts";
import { adminServer, duel } from "./console.ts";

function askFigures({ system }: TestParlor) {
  const question = (replyTo: Address<NodeFigures>) => ({ type: "figures" as const, replyTo });
  return system.ask(monitorAddress(system.node), question, 5000);
}

Deno.test("stats, their stream and the metrics count what happened", async () => {
  await using server = await adminServer();
  const [ana, bo] = await duel(server, "tictactoe");
  await ana.act(mark(0, 0));
  await ana.refused("not_your_turn", "act", { action: mark(0, 1) });
  await bo.act(mark(1, 1));

  const stats = api.stats.strict().parse(await server.get("stats"));
  assert.deepEqual([stats.connections, stats.players, stats.rooms, stats.totals.moves], [
    2,
    2,
    1,
    2,
  ]);
  assert.equal(stats.actors, (await server.get("actors")).items.length);
  await using events = await server.stream("events");
  assert.deepEqual((await events.next())!.data.roomsByGame, stats.roomsByGame);
  await using later = await server.stream("events?history=true");
  assert.equal((await later.next())!.data[0].players, 2);

  const lines = (await (await server.send("GET", "/metrics")).text()).split("\n");
  const expected = [
    'parlor_connections{transport="json"} 2',
    'parlor_rooms{game="tictactoe",status="playing"} 1',
    "parlor_moves_total 2",
    'parlor_refusals_total{code="not_your_turn"} 1',
    'parlor_move_latency_seconds_bucket{le="+Inf"} 2',
    "parlor_move_latency_seconds_count 2",
    "# TYPE parlor_commit_latency_seconds histogram",
    "# TYPE parlor_event_loop_lag_seconds histogram",
    "# TYPE parlor_dropped_clients_total counter",
    'parlor_mailbox_depth_max{kind="room"} 0',
    "parlor_actor_restarts_total 0",
  ];
  assert.deepEqual(expected.filter((line) => !lines.includes(line)), []);
  assert.ok(lines.some((line) => /^parlor_memory_resident_bytes [1-9]/.test(line)));
});

Deno.test("the monitor measures rates and lag while asked, and then rests", async () => {
  await using parlor = await TestParlor.start();
  const { clock, core, system } = parlor;
  spawnMonitor(core);
  await clock.settle();
  const resting = system.timers;

  const asked = askFigures(parlor);
  await clock.settle();
  core.metrics.moved(50, 3);
  clock.jump(250);
  const { rates, latency } = combine([await parlor.run(asked)]);
  assert.deepEqual([rates.moves, latency.loopLagMs, latency.moveP50Ms], [200, 50, 3.75]);
  assert.equal(system.timers, resting + 1);
  await clock.advance(70_000);
  assert.equal(system.timers, resting);
});

Deno.test("nodes add up, and one that does not answer is counted as silent", async () => {
  await using parlor = await TestParlor.start();
  const { clock, core, system } = parlor;
  spawnMonitor(core);
  await parlor.player("Ana");
  const [own] = await parlor.run(core.nodes());
  core.nodes = () => Promise.resolve([own, { ...own, id: "twin" }, { ...own, id: "gone" }]);
  system.spawn(monitorAddress("twin"), {
    kind: "monitor",
    create: () => ({ receive: (message) => system.send(monitorAddress(own.id), message) }),
  });
  const asked = new Reach(core).stats();
  await clock.advance(200);
  const { nodes, connectionsByTransport, players } = await asked;
  assert.deepEqual(nodes, { total: 3, silent: 1, draining: 0 });
  assert.deepEqual([connectionsByTransport, players], [{ json: 2 }, 1]);
});

Deno.test("a quantile lies in the bucket of the true value", () => {
  const latencies = new Latencies();
  assert.equal(quantileMs(latencies.counts, 0.5), null);
  for (let i = 0; i < 98; i++) latencies.add(0.7);
  latencies.add(30);
  latencies.add(5000);
  assert.deepEqual([0.49, 0.99, 1].map((share) => quantileMs(latencies.counts, share)), [
    0.75,
    50,
    1000,
  ]);
});

Deno.test("a page of actors is what sorting them all would give", async () => {
  const addresses = fc.uniqueArray(fc.string({ minLength: 1 }), { maxLength: 60, size: "max" });
  const property = fc.property(
    addresses,
    fc.string(),
    fc.integer({ min: 1, max: 8 }),
    (all, after, limit) => {
      const system = new ActorSystem({ clock: new FakeClock() });
      for (const address of all) {
        system.spawn(address, {
          kind: "k",
          create: () => ({ receive() {} }),
        });
      }
      assert.deepEqual(
        findActors(system, { limit, after }).map(({ address }) => address),
        all.filter((address) => address > after).sort().slice(0, limit),
      );
    },
  );
  await fc.assert(property, { seed: 1 });
});
