import assert from "node:assert/strict";
import { createRoom, planRoom } from "../../actors/lobby/placement.ts";
import { mark } from "../support/moves.ts";
import { TestParlor } from "../support/parlor.ts";

async function guestAt(parlor: TestParlor, name: string, remote: string) {
  const client = parlor.connect(remote);
  await client.ok("hello", { name });
  return client;
}

const botActors = ({ system }: TestParlor) =>
  system.actors().filter(({ address }) => address.startsWith("bot/")).toArray().length;

Deno.test("rooms are limited for an address and in all, but not an operator's", async () => {
  await using parlor = await TestParlor.start({ limits: { maxRooms: 2, maxRoomsPerAddress: 1 } });
  const [a, b] = [await guestAt(parlor, "a", "10.0.0.1"), await guestAt(parlor, "b", "10.0.0.1")];
  const [c, d] = [await guestAt(parlor, "c", "10.0.0.2"), await guestAt(parlor, "d", "10.0.0.3")];
  const game = { game: "tictactoe" };
  await a.ok("create", game);
  assert.match(
    (await b.refused("limit_reached", "create", game)).message,
    /address.* 1 open rooms/,
  );
  await b.refused("limit_reached", "play", game);
  await c.ok("create", game);
  assert.match((await d.refused("limit_reached", "create", game)).message, /server.* 2 rooms/);
  const plan = planRoom(parlor.core.services, game);
  assert.ok("plan" in plan && "room" in await parlor.run(createRoom(parlor.system, plan, null)));
  await a.ok("leave");
  await b.ok("create", game);
});

Deno.test("bots are limited for an address and in all, until their room closes", async () => {
  await using parlor = await TestParlor.start({ limits: { maxBots: 3, maxBotsPerAddress: 2 } });
  const [a, b] = [await guestAt(parlor, "a", "10.0.0.1"), await guestAt(parlor, "b", "10.0.0.2")];
  for (const host of [a, b]) await host.ok("create", { game: "battleship" });
  for (const host of [a, a, b]) await host.ok("bot");
  assert.match((await b.refused("limit_reached", "bot")).message, /server.* 3 bots/);
  await b.ok("leave");
  assert.match((await a.refused("limit_reached", "bot")).message, /address.* 2 bots/);
  await a.ok("leave");
  await a.ok("create", { game: "battleship" });
  await a.ok("bot");
});

Deno.test("bots rest while no person is there, but for the one whose turn it is", async () => {
  await using parlor = await TestParlor.start();
  const a = await parlor.player("a");
  await a.ok("create", { game: "battleship", options: { seats: 4 } });
  for (let count = 0; count < 3; count++) await a.ok("bot");
  await a.close();
  await parlor.clock.advance(10_000);
  assert.equal(botActors(parlor), 0);
  const back = await parlor.resume(a);
  assert.equal(back.state.view.shots.length, 0);
  await parlor.clock.advance(10_000);
  assert.ok(back.state.view.shots.length > 0);
  await back.ok("quit");

  const b = await parlor.player("b");
  await b.ok("create", { game: "tictactoe" });
  await b.ok("bot");
  await b.act(mark(0, 0));
  await b.close();
  await parlor.clock.advance(10_000);
  assert.equal(botActors(parlor), 0);
  assert.equal((await parlor.resume(b)).state.turn, 0);
});

Deno.test("spectators are limited, and players do not count among them", async () => {
  await using parlor = await TestParlor.start({ limits: { maxSpectators: 1 } });
  await parlor.match("tictactoe");
  await (await parlor.player("first")).ok("watch", { room: "r" });
  const { message } = await (await parlor.player("second")).refused("room_full", "watch", {
    room: "r",
  });
  assert.match(message, /limit of 1 spectators/);
});

Deno.test("readers of a replay share one load, and are limited", async () => {
  await using parlor = await TestParlor.start({ limits: { maxReplays: 3, replayCacheBytes: 1 } });
  const ids = [];
  for (const room of ["x", "y"]) {
    const [a] = await parlor.match("tictactoe", {}, 2, room);
    await a.ok("resign");
    ids.push(a.state.match);
  }
  const { store, core: { services: { replays } } } = parlor;
  const [read, loads] = [store.match.bind(store), [] as string[]];
  store.match = (id, take) => (loads.push(id), read(id, take));
  const ask = (id: string) => replays.frame(id, 1, "players");
  const frames = await parlor.run(Promise.all(Array(4).fill(ids[0]).map(ask)));
  assert.deepEqual(frames.map((frame) => "refused" in frame && frame.why), [
    false,
    false,
    false,
    "many_replays",
  ]);
  for (const id of [ids[1], ids[0]]) await parlor.run(ask(id));
  assert.deepEqual(loads, [ids[0], ids[1], ids[0]]);
});
