import assert from "node:assert/strict";
import { ControlledStore } from "../../support/controlled_store.ts";
import { scratchFolder } from "../../support/live.ts";
import { stillClock } from "../../support/still_clock.ts";
import { adminServer } from "./console.ts";

const password = "open sesame";

/** Stops a server in the middle of a match, and gives the tokens. The first has an account. */
async function interrupt(game: string, names: string[], ...setUp: Parameters<typeof adminServer>) {
  await using server = await adminServer(...setUp);
  const players = [];
  for (const name of names) players.push(await server.player(name));
  const [host, ...others] = players;
  await host.ok("register", { password });
  await host.ok("create", { game, room: "den" });
  for (const other of others) await other.ok("join", { room: "den" });
  if (game === "battleship") await host.ok("start");
  await host.until(() => host.state.status === "playing");
  return players.map(({ token }) => token);
}

Deno.test("a kick takes seat and token from one who is awaited after a restart", async () => {
  using folder = scratchFolder();
  const data = folder.path;
  const tokens = await interrupt("battleship", ["Ana", "Bo", "Cy", "Di"], { data });
  await using server = await adminServer({ data }, { clock: stillClock() });
  const [cy, di, late] = [await server.connect(), await server.connect(), await server.connect()];
  await cy.ok("resume", { token: tokens[2] });
  await di.ok("resume", { token: tokens[3] });

  assert.deepEqual(await server.ok("POST", "players/ana/kick", {}), { name: "Ana" });
  assert.equal((await cy.ok("look")).state.paused, true);
  await server.ok("POST", "players/BO/kick", {});
  const { state } = await cy.ok("look");
  assert.deepEqual([state.status, state.paused], ["playing", false]);
  assert.deepEqual(state.players.map(({ left }: { left?: true }) => !left), [
    false,
    false,
    true,
    true,
  ]);

  for (const token of tokens.slice(0, 2)) {
    await late.refused("bad_credentials", "resume", { token });
  }
  await server.fails(404, "no_such_player", "POST", "players/ana/kick", {});
  assert.equal((await late.ok("login", { name: "Ana", password })).room, undefined);
  await server.player("Bo");
  assert.deepEqual(await server.audited(), ["kick Ana", "kick Bo"]);
});

Deno.test("a kick that cannot be stored leaves the player awaited, and can be repeated", async () => {
  const store = Object.assign(new ControlledStore(), { close: () => Promise.resolve() });
  const tokens = await interrupt("dara", ["Ana", "Bo"], {}, { store });
  await using server = await adminServer({}, { store, clock: stillClock() });
  const ana = await server.connect();
  await ana.ok("resume", { token: tokens[0] });

  store.mode = "full";
  await server.fails(503, "storage_unavailable", "POST", "players/bo/kick", {});
  assert.equal((await server.get("rooms/den")).paused, true);
  store.mode = "well";
  await server.ok("POST", "players/bo/kick", {});
  assert.deepEqual((await ana.until(() => ana.state.result)).winners, [0]);
});
