import assert from "node:assert/strict";
import { eventually, withServers } from "./servers.ts";
import { testCluster } from "./test_cluster.ts";

withServers.test("whispers, challenges, seats and results cross between nodes", async () => {
  await using cluster = await testCluster(2);
  const [a, b] = cluster.nodes;
  const [ann, bob] = [await a.player("Ann"), await b.player("Bob")];
  await eventually(async () => (await bob.ok("who")).items.length === 2);
  await ann.ok("tell", { name: "Bob", text: "olá" });
  await bob.until(() => bob.all("whisper")[0]?.text === "olá");
  await ann.ok("challenge", { name: "Bob", game: "tictactoe" });
  await bob.ok("join", { room: (await bob.until(() => bob.all("invitation")[0])).room });
  await bob.ok("park");
  await ann.act({ type: "mark", row: 0, col: 0 });
  assert.equal((await bob.ok("seats")).items[0].yourTurn, true);
  await ann.ok("resign");
  assert.deepEqual((await bob.until(() => bob.all("result")[0])).result.winners, [1]);
});
