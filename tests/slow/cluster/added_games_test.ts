import assert from "node:assert/strict";
import { eventually, withServers } from "../../server/cluster/servers.ts";
import { startNode, testCluster } from "../../server/cluster/test_cluster.ts";
import { scratchFolder } from "../../support/live.ts";

withServers.test("a game that only a draining node hosts is suspended until another has it", async () => {
  using folder = scratchFolder();
  const path = `${folder.path}/nim.ts`;
  const nim = new URL("../../games/toy_games.ts", import.meta.url);
  Deno.writeTextFileSync(path, `export { nim as default } from "${nim}";`);
  await using cluster = await testCluster(1);
  const [plain] = cluster.nodes;
  const start = () => startNode(cluster.db.url, cluster.nats.url, { flags: ["--game", path] });
  await using host = await start();
  const players = [];
  for (const room of ["left", "kept"]) {
    const [a, b] = [await host.player(`${room}0`), await plain.player(`${room}1`)];
    await a.ok("create", { game: "nim", room });
    await b.ok("join", { room });
    await a.act({ take: 1 });
    players.push(a, b);
  }
  const [leaver, , first, second] = players;

  await host.admin("/api/v1/drain", "POST");
  for (const player of [leaver, second]) {
    await player.until(() => player.all("notice").some(({ code }) => code === "room_suspended"));
  }
  await leaver.ok("leave");
  await leaver.refused("no_such_game", "create", { game: "nim", room: "new" });
  assert.equal("new" in await cluster.owners(), false);
  await second.refused("room_suspended", "act", { action: { take: 1 } });

  await using _heir = await start();
  await eventually(async () =>
    (await second.request({ type: "act", action: { take: 2 } })).type === "ok"
  );
  assert.equal((await first.ok("look")).state.view.stones, 18);
});

withServers.test("a sleeping room that is asked for on a node without its rules goes to one with them", async () => {
  using folder = scratchFolder();
  const nim = new URL("../../games/toy_games.ts", import.meta.url);
  const [path, edited] = [`${folder.path}/nim.ts`, `${folder.path}/edited.ts`];
  Deno.writeTextFileSync(path, `export { nim as default } from "${nim}";`);
  Deno.writeTextFileSync(
    edited,
    `import { nim } from "${nim}"; export default { ...nim, apply: (state: never) => ({ state }) };`,
  );
  await using cluster = await testCluster(1);
  const start = (game: string) =>
    startNode(cluster.db.url, cluster.nats.url, { flags: ["--game", game] });
  await using host = await start(path);
  const [a, b] = [await host.player("a"), await host.player("b")];
  for (const room of ["lacked", "edited"]) {
    await a.ok("create", { game: "nim", room, slow: true });
    await b.ok("join", { room });
    await a.act({ take: 1 });
    for (const player of [a, b]) await player.ok("park");
  }
  await eventually(async () =>
    (await cluster.db.query("SELECT FROM parlor.rooms WHERE wake_ms IS NOT NULL")).length === 2
  );
  await (await cluster.nodes[0].player("c")).ok("peek", { room: "lacked" });
  assert.doesNotMatch(cluster.nodes[0].output.stderr, /suspended/);

  // It comes only now, since the lot for the first room might otherwise fall to it.
  await using other = await start(edited);
  const d = await other.player("d");
  await eventually(async () => (await d.request({ type: "peek", room: "edited" })).type === "ok");
  assert.match(other.output.stderr, /edited is suspended/);
  assert.equal((await cluster.owners()).edited, host.id);
});
