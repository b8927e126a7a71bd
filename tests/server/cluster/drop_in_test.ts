import assert from "node:assert/strict";
import { ROOT } from "../../support/live.ts";
import { eventually, withServers } from "./servers.ts";
import { testCluster } from "./test_cluster.ts";

withServers.test("an arena is filled from both nodes, and goes on when its node is killed", async () => {
  await using cluster = await testCluster(2, {
    flags: ["--game", `${ROOT}examples/arena/game.ts`],
  });
  const [a, b] = cluster.nodes;
  const [ann, bob] = [await a.player("Ann"), await b.player("Bob", { lean: true })];
  const { room } = await ann.ok("play", { game: "arena" });
  assert.equal((await bob.ok("play", { game: "arena" })).room, room);
  assert.equal(await cluster.ownerOf(room), a);
  await bob.act({ type: "step", to: "left" }, 1);
  const { match, view: { me } } = bob.state;

  await a.kill("SIGKILL");
  await eventually(async () => (await cluster.owners())[room] === b.id);
  await eventually(async () => (await bob.request({ type: "look" })).type === "ok");
  await bob.act({ type: "step", to: "left" }, 1);
  assert.deepEqual([bob.state.match, bob.state.view.me], [match, me]);
  await bob.act({ type: "step", to: "up" }, 2);
  assert.equal(bob.state.view.me.facing, "up");
  const cy = await b.player("Cy");
  assert.equal((await eventually(() => cy.ok("play", { game: "arena" }))).room, room);
});

withServers.test("a lobby that has just moved opens no second arena", async () => {
  await using cluster = await testCluster(3, {
    flags: ["--game", `${ROOT}examples/arena/game.ts`],
  });
  const old = await cluster.ownerOf("the lobby");
  const others = cluster.nodes.filter((node) => node !== old);
  const { room } = await (await others[0].player("Ann")).ok("play", { game: "arena" });
  const rooms = new Set();
  let moved = false;
  const comingAndGoing = others.map(async (node, at) => {
    const guest = await node.player(`Guest ${at}`);
    while (!moved) {
      const answer = await guest.request({ type: "play", game: "arena" });
      if (answer.type !== "ok") continue;
      rooms.add(answer.room);
      await guest.ok("leave");
    }
  });
  await eventually(() => rooms.size > 0);
  await old.admin("/api/v1/drain", "POST", {});
  await eventually(async () => await cluster.ownerOf("the lobby") !== old);
  moved = true;
  await Promise.all(comingAndGoing);
  assert.deepEqual(rooms, new Set([room]));
});
