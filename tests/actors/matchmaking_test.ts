import assert from "node:assert/strict";
import { BUILT_IN_GAMES } from "../../games/built_in.ts";
import { MemoryStore } from "../support/memory_store.ts";
import { allAtOnce, mark } from "../support/moves.ts";
import { TestParlor } from "../support/parlor.ts";

/** Each account's name is its skill. */
class SkilledStore extends MemoryStore {
  override async ratings(id: string) {
    const skills = await Promise.all(["10", "12", "40"].map((name) => this.findIdentity(name)));
    const name = skills.find((account) => account?.id === id)!.name;
    return [{ name, game: "dara", rating: 0, mu: Number(name), sigma: 1, matches: 1, wins: 0 }];
  }
}

async function askAs(parlor: TestParlor, skill: number) {
  const client = await parlor.player(String(skill));
  await client.ok("register", { password: "long enough" });
  await client.ok("play", { game: "dara" });
  return client;
}

Deno.test("play pairs the nearer rating, though a farther one has waited longer", async () => {
  await using parlor = await TestParlor.start({ store: new SkilledStore() });
  const [far, one, other] = [
    await askAs(parlor, 40),
    await askAs(parlor, 10),
    await askAs(parlor, 12),
  ];
  assert.deepEqual([far.state.status, one.state.status, other.state.room], [
    "waiting",
    "playing",
    one.state.room,
  ]);
});

Deno.test("the window widens with the wait, until far ratings meet", async () => {
  await using parlor = await TestParlor.start({ store: new SkilledStore() });
  const [one, other] = [await askAs(parlor, 40), await askAs(parlor, 10)];
  await parlor.clock.advance(15_000);
  assert.equal(one.state.status, "waiting");
  await parlor.clock.advance(3000);
  assert.deepEqual([other.state.status, other.state.room], ["playing", one.state.room]);
  assert.equal((await one.ok("rooms")).items.length, 1);
});

Deno.test("presets, players who have dropped and clashing seats keep players apart", async () => {
  await using parlor = await TestParlor.start();
  const rooms = [];
  for (
    const [name, fields] of Object.entries({
      a: {},
      b: { preset: "classic" },
      c: { wish: { seat: 1 } },
      d: { wish: { seat: 1 } },
      e: {},
    })
  ) {
    const client = await parlor.player(name);
    rooms.push(await client.ok("play", { game: "tictactoe", ...fields }));
    if (name === "a") await client.close();
  }
  assert.equal(new Set(rooms.map(({ room }) => room)).size, 4);
  assert.deepEqual([rooms[4].room, rooms[4].seat, rooms[2].seat], [rooms[2].room, 0, 1]);
});

Deno.test("many seats gather behind a countdown, and treasure takes latecomers", async () => {
  await using parlor = await TestParlor.start({ botAfterMs: 15_000 });
  const clients = [];
  for (const name of "abcd") {
    clients.push(await parlor.player(name));
    await clients.at(-1)!.ok("play", { game: "treasure" });
    if (name === "c") assert.equal(clients[0].state.status, "waiting");
    await parlor.clock.advance(5000);
  }
  const [{ state, messages }] = clients;
  assert.deepEqual([state.status, state.players.length, state.view.players.length], [
    "playing",
    4,
    4,
  ]);
  assert.equal(messages.filter(({ code }) => code === "countdown").length, 1);
});

for (const { id, seats } of BUILT_IN_GAMES) {
  Deno.test(`one who waits alone for ${id} gets a bot, which plays, also after a restart`, async () => {
    await using parlor = await TestParlor.start({ botAfterMs: 15_000 });
    const a = await parlor.player("a");
    await a.ok("play", { game: id, wish: seats.max === 2 ? { seat: 1 } : {} });
    await a.ok("ready");
    await parlor.clock.advance(14_999);
    assert.equal(a.state.players.length, 1);
    await parlor.clock.advance(1);
    assert.deepEqual([
      a.state.status,
      a.state.players.filter((p: { bot?: string }) => p.bot).length,
    ], ["playing", 1]);
    await parlor.restart();
    const again = await parlor.resume(a);
    const { seq } = again.state;
    await parlor.clock.advance(200);
    assert.equal(again.state.seq, seq, "it moves at a human pace");
    await parlor.clock.advance(3000);
    assert.ok(again.state.seq > seq);
  });
}

Deno.test("with --bot-after 0 no bot comes; one that is asked for agrees to a rematch", async () => {
  await using parlor = await TestParlor.start();
  const a = await parlor.player("a");
  await a.ok("play", { game: "tictactoe" });
  await parlor.clock.advance(600_000);
  assert.equal((await a.ok("bot", { level: "hard" })).seat, 1);
  await a.refused("room_full", "bot");
  await a.ok("resign");
  await a.ok("rematch");
  await a.act(mark(0, 0));
  await parlor.clock.advance(1000);
  assert.equal(a.state.view.board[1], ".O.");
  await a.ok("leave");
  assert.deepEqual((await a.ok("rooms")).items, []);
});

Deno.test("lists come in pages, and the lobby's chat reaches a crowd a slice at a time", async () => {
  await using parlor = await TestParlor.start();
  const clients = Array.from({ length: 230 }, () => parlor.connect());
  await allAtOnce(clients, (index) => ({ type: "hello", name: `p${index}` }));
  const names = [];
  for (let cursor: string | null = ""; cursor !== null;) {
    const page = await clients[0].ok("who", { cursor });
    names.push(...page.items.map(({ name }: never) => name));
    cursor = page.next;
  }
  assert.deepEqual(names, clients.map((_, index) => `p${index}`));
  clients[0].send({ type: "say", text: "hello" });
  const reached = () => clients.filter((client) => client.all("chat").length === 1).length;
  while (reached() === 0) await parlor.clock.turn();
  assert.ok(reached() <= 50, `${reached()} in one turn`);
  await parlor.clock.settle();
  assert.equal(reached(), 230);
});
