/** A player with several seats, of which one in a quick match is only held while they are elsewhere. */
import assert from "node:assert/strict";
import { describeStanding } from "../../terminal/news.ts";
import { commons } from "../support/commons_game.ts";
import { TestParlor } from "../support/parlor.ts";

/** Ana ends up in `quick`, and has a newer seat in `newer`. */
async function twoSeats(parlor: TestParlor, terms: object) {
  const ana = await parlor.player("Ana");
  for (const [room, own] of [["quick", {}], ["newer", terms]] as const) {
    await ana.ok("create", { game: "tictactoe", room, ...own });
    await (await parlor.player(`Rival of ${room}`)).ok("join", { room });
    await ana.ok("park");
  }
  await ana.ok("join", { room: "quick" });
  await parlor.clock.advance(1000);
  return ana;
}

for (const [kind, terms] of Object.entries({ slow: { slow: true }, quick: {} })) {
  for (const how of ["a drop", "a change of device", "a restart"]) {
    Deno.test(`after ${how}, a player is back in their quick match and not a newer ${kind} one`, async () => {
      await using parlor = await TestParlor.start();
      const ana = await twoSeats(parlor, terms);
      if (how === "a drop") await ana.close();
      if (how === "a restart") await parlor.restart();
      const again = await parlor.connect();
      assert.equal((await again.ok("resume", { token: ana.token })).room, "quick");
      assert.ok((await again.ok("seats")).items.every((seat) => !("awaited" in seat)));
    });
  }
}

Deno.test("a seat that is held says for how long", async () => {
  await using parlor = await TestParlor.start({ holdMs: 60_000 });
  const ana = await twoSeats(parlor, {});
  assert.equal(ana.all("seat").findLast(({ room }) => room === "newer").holdMsLeft, 60_000);
  const { items } = await ana.ok("seats");
  assert.deepEqual(items.map((seat) => describeStanding(seat, "en")), [
    "your turn, held for 59 seconds",
    "your turn, 5 minutes left",
  ]);
});

Deno.test("those who have left an arena are not listed with its seat", async () => {
  await using parlor = await TestParlor.start({ games: [commons()] });
  const [ana, bo, cy] = await Promise.all(["Ana", "Bo", "Cy"].map((name) => parlor.player(name)));
  for (const player of [ana, bo, cy]) await player.ok("play", { game: "commons" });
  await bo.ok("leave");
  assert.deepEqual((await ana.ok("seats")).items[0].others, ["Cy"]);
});

Deno.test("signing out on one device leaves an account's match to the other", async () => {
  await using parlor = await TestParlor.start();
  const [ana, bo] = [await parlor.player("Ana"), await parlor.player("Bo")];
  const login = { name: "Ana", password: "long enough" };
  await ana.ok("register", { password: login.password });
  await ana.ok("create", { game: "tictactoe", room: "den" });
  await bo.ok("join", { room: "den" });
  const second = await parlor.connect();
  assert.equal((await second.ok("login", { ...login, share: true })).room, "den");
  await second.ok("quit");
  await ana.act({ type: "mark", row: 1, col: 1 });
  assert.equal(bo.state.status, "playing");
  await ana.ok("quit");
  assert.equal(bo.state.result.reason, "resigned");
});
