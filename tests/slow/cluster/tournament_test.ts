import assert from "node:assert/strict";
import { eventually, withServers } from "../../server/cluster/servers.ts";
import { testCluster } from "../../server/cluster/test_cluster.ts";

withServers.test("a tournament goes on when its node is killed, and each game counts once", async () => {
  await using cluster = await testCluster(2);
  const lost = await cluster.ownerOf("the lobby");
  const kept = cluster.nodes.find((node) => node !== lost);
  const get = async (path) => (await kept.admin(`/api/v1/${path}`)).body;
  const settings = {
    name: "cup",
    game: "tictactoe",
    format: "round_robin",
    gamesPerPair: 4,
    options: { seed: 1 },
  };
  assert.equal((await kept.admin("/api/v1/tournaments", "POST", settings)).status, 201);
  const players = [];
  for (const name of ["Ana", "Bo", "Cy", "Di"]) {
    players.push(await kept.player(name));
    await players.at(-1).ok("enroll", { tournament: "cup" });
  }
  await kept.admin("/api/v1/tournaments/cup/start", "POST");
  const resignUntil = (played) =>
    eventually(async () => {
      for (const player of players) {
        if (player.state?.status === "playing" && player.state.seat === 0) {
          await player.request({ type: "resign" });
        }
      }
      return (await get("tournaments/cup")).played >= played;
    });
  await resignUntil(8);
  const [{ match }] = (await get("matches")).items;
  assert.equal((await players[0].request({ type: "replay", match })).code, "sealed");
  await lost.kill();
  await resignUntil(24);
  for (const player of players) {
    await player.until(() => player.messages.some(({ code }) => code === "tournament_over"));
  }

  await players[0].ok("replay", { match });
  const ids = async (path) => (await get(path)).items.map(({ match }) => match).toSorted();
  assert.deepEqual(await ids("tournaments/cup/matches"), await ids("matches"));
  const { items } = await get("tournaments/cup/standings");
  assert.deepEqual(
    items.map(({ won, lost, forfeited }) => [won, lost, forfeited]),
    Array(4).fill([6, 6, 0]),
  );
});
