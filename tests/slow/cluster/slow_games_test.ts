import assert from "node:assert/strict";
import { eventually, withServers } from "../../server/cluster/servers.ts";
import { testCluster } from "../../server/cluster/test_cluster.ts";
import { mark } from "../../support/moves.ts";

withServers.test("a sleeping room wakes on another node, and its deadline falls once", async () => {
  await using cluster = await testCluster(3);
  const [first, second] = cluster.nodes;
  const [ann, bob] = [await first.player("Ann"), await second.player("Bob")];
  for (const [room, turnMs] of [["due", 30_000], ["days", 86_400_000]] as const) {
    await ann.ok("create", { game: "tictactoe", room, slow: true, options: { turnMs } });
    await bob.ok("join", { room });
    await ann.act(mark(0, 0));
    for (const player of [ann, bob]) await player.ok("park");
  }
  const asleep = async () =>
    (await cluster.db.query("SELECT FROM parlor.rooms WHERE wake_ms IS NOT NULL")).length;
  await eventually(async () => await asleep() === 2);
  const { items } = await bob.ok("seats");
  assert.deepEqual(items.map(({ room, yourTurn }: never) => [room, yourTurn]), [["due", true], [
    "days",
    true,
  ]]);
  assert.equal(await asleep(), 2);

  await bob.ok("join", { room: "days" });
  assert.equal((await cluster.owners()).days, second.id);
  await bob.act(mark(1, 1));
  await ann.ok("join", { room: "days" });
  assert.equal(ann.state.turn, ann.state.seat);

  await eventually(() => bob.all("result").length > 0);
  const ended = (await bob.ok("history")).items;
  assert.deepEqual(ended.map(({ result }: { result: { reason: string } }) => result.reason), [
    "timeout",
  ]);
  const lateMs = ended[0].endedAt - ended[0].startedAt - 30_000;
  assert.ok(lateMs >= 0 && lateMs < 10_000, `the deadline fell ${lateMs} ms late`);
  for (const { output } of cluster.nodes) assert.doesNotMatch(output.stderr, /"level":"error/);
});
