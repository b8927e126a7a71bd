import assert from "node:assert/strict";
import type { JsonClient } from "../../support/json_client.ts";
import { eventually, withServers } from "./servers.ts";
import { testCluster } from "./test_cluster.ts";

const mark = (client: JsonClient, row: number, col: number) =>
  client.act({ type: "mark", row, col });

withServers.test("two nodes are one server", async (test) => {
  await using cluster = await testCluster(2, { lossy: true, flags: ["--lease-seconds=10"] });
  const [a, b] = cluster.nodes;
  const [ann, bob] = [await a.player("Ann"), await b.player("Bob")];

  await test.step("names, chat and lists are shared", async () => {
    await (await b.connect()).refused("name_taken", "hello", { name: "ANN" });
    await eventually(async () => (await bob.ok("who")).items.length === 2);
    await ann.ok("say", { text: "olá 你好" });
    await bob.until(() => bob.all("chat")[0]?.text === "olá 你好");
    await bob.refused("no_such_room", "join", { room: "nowhere" });
    assert.equal((await b.admin("/api/v1/rooms/nowhere", "DELETE")).status, 404);
  });

  await test.step("a room's name is unique, and free again when it closes", async () => {
    const create = { type: "create", game: "tictactoe", room: "Den" };
    const answers = await Promise.all([ann, bob].map((player) => player.request(create)));
    assert.deepEqual(answers.map(({ code }) => code).sort(), ["room_exists", undefined]);
    const [first, second] = answers[0].code ? [bob, ann] : [ann, bob];
    await second.ok("watch", { room: "den" });
    await first.ok("leave");
    await second.until(() => second.all("notice").some(({ code }) => code === "room_closed"));
    await eventually(async () => (await second.request(create)).type === "ok");
    await first.ok("watch", { room: "den" });
    for (const player of [first, second]) await player.ok("leave");
  });

  await test.step("one queue matches players of both, and the match is rated", async () => {
    for (const player of [ann, bob]) {
      await player.ok("register", { password: "a long password" });
      await player.ok("play", { game: "tictactoe" });
    }
    await ann.until(() => ann.state.status === "playing");
    await mark(ann, 0, 0);
    await mark(bob, 1, 0);
    await mark(ann, 0, 1);

    // Each of these is the last message for a while, so no gap shows that it is missing.
    for (const [{ toNats }, word] of [[b, '"mark"'], [a, '"answer"']] as const) {
      toNats.faults.lose = (payload) => toNats.faults.lost === 0 && payload.includes(word);
    }
    await mark(bob, 1, 1);
    assert.deepEqual([a, b].map(({ toNats }) => toNats.faults.lost), [1, 1]);

    await mark(ann, 0, 2);
    const { items } = await bob.ok("top", { game: "tictactoe" });
    assert.deepEqual(items.map(({ name, matches }: never) => [name, matches]), [["Ann", 1], [
      "Bob",
      1,
    ]]);
  });

  await test.step("resuming on another node takes the seat along", async () => {
    const again = await a.connect();
    assert.equal((await again.ok("resume", { token: bob.token })).seat, 1);
    await bob.until(() => bob.closed);
    assert.equal(bob.all("notice").at(-1).code, "replaced");
  });

  await test.step("the admin API of each shows and governs both", async () => {
    assert.equal(a.token, b.token);
    const cy = await b.player("Cy");
    await cy.ok("create", { game: "dara", room: "far" });
    for (const node of [a, b]) {
      const { items } = (await node.admin("/api/v1/nodes")).body;
      const listed = Object.fromEntries(items.map(({ node, self }: never) => [node, self]));
      assert.deepEqual(listed, { [a.id]: node === a, [b.id]: node === b });
      const rooms = (await node.admin("/api/v1/actors?kind=room")).body.items;
      assert.equal(rooms.length, 2);
      assert.equal((await node.admin("/api/v1/rooms/far")).status, 200);
      await eventually(async () => (await node.admin("/api/v1/stats")).body.players === 3);
    }
    assert.equal((await a.admin("/api/v1/bans", "POST", { name: "Cy", reason: "" })).status, 201);
    await cy.until(() => cy.closed);
    await (await b.connect()).refused("banned", "hello", { name: "Cy" });
  });

  await test.step("with no other node to take them, a draining node keeps its rooms", async () => {
    await b.kill("SIGTERM");
    await eventually(async () => (await a.admin("/api/v1/nodes")).body.items.length === 1);
    assert.equal((await a.admin("/api/v1/drain", "POST", {})).status, 200);
    await ann.ok("look");
    await ann.refused("draining", "create", { game: "tictactoe" });
  });
});
