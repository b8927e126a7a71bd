import assert from "node:assert/strict";
import { adminServer, duel } from "../../server/admin/console.ts";
import { browserTest, launchBrowser } from "../../support/browser.ts";
import { scratchFolder, serveProcess } from "../../support/live.ts";
import { ONE_DOOR } from "../../support/moves.ts";
import { stillClock } from "../../support/still_clock.ts";

browserTest("the timeline calls a place what the board calls it", async () => {
  await using browser = await launchBrowser();
  await using server = await adminServer({}, { clock: stillClock() });
  // With a room on every cell, the one at the start is not the first.
  const options = { ...ONE_DOOR, size: 3, rooms: "all", seats: 2, seed: 1 };
  const [cy] = await duel(server, "treasure", ["Cy", "Di"], options);
  await cy.act({ type: "enter" });

  const page = await browser.open(`${server.origin}/login#token=${server.adminToken}`);
  await page.getByRole("navigation").getByRole("link", { name: "Rooms" }).click();
  await page.getByRole("link", { name: "den" }).click();
  const name = await page.locator(".board .rooms li", { hasText: "Cy" }).locator("b").first()
    .textContent();
  assert.match(name!, /^Room [2-9]$/);
  assert.deepEqual(await page.locator(".lane-name").allTextContents(), [name]);
  assert.match(
    (await page.locator(".told li").first().textContent())!,
    RegExp(`Cy was let into ${name}$`),
  );
});

browserTest("a running match's timeline is whole after kill -9, and goes on", async () => {
  using data = scratchFolder();
  const serve = async () => {
    const server = await serveProcess(data.path, ["--rate-limit=0", "--web-port=off"]);
    const token = Deno.readTextFileSync(`${data.path}/admin-token`).trim();
    const origin = `http://127.0.0.1:${server.ports.admin}`;
    const headers = { authorization: `Bearer ${token}` };
    const api = async (path: string, method = "GET") =>
      (await fetch(`${origin}/api/v1/${path}`, { method, headers })).json();
    return { ...server, api, login: `${origin}/login#token=${token}` };
  };
  const knock = (player: Awaited<ReturnType<typeof first.player>>) =>
    player.refused("occupied", "act", { action: { type: "enter" } });

  await using first = await serve();
  const [cy, di] = [await first.player("Cy"), await first.player("Di")];
  const options = { ...ONE_DOOR, seats: 2, visitMs: 120_000 };
  await cy.ok("create", { game: "treasure", room: "den", options });
  await di.ok("join", { room: "den" });
  await cy.act({ type: "enter" });
  // Past many snapshots, and past what the store keeps in its log.
  for (let knocks = 0; knocks < 600; knocks++) await knock(di);
  const before = await first.api("rooms/den/places");
  assert.equal(before.items.length, 2 + 2 * 600);
  await first.kill();

  await using second = await serve();
  assert.deepEqual(await second.api("rooms/den/places"), before);
  await using browser = await launchBrowser();
  const page = await browser.open(second.login);
  await page.getByRole("navigation").getByRole("link", { name: "Rooms" }).click();
  await page.getByRole("link", { name: "den" }).click();
  await page.getByText("600 refused").waitFor();
  await page.getByLabel("Time shown").selectOption("Whole match");
  assert.deepEqual(await page.locator(".lane .hold").allTextContents(), ["1 Cy"]);

  const back = [await second.connect(), await second.connect()];
  await Promise.all([cy, di].map(({ token }, seat) => back[seat].ok("resume", { token })));
  await knock(back[1]);
  await page.getByText("601 refused").waitFor();
  await second.api("rooms/den", "DELETE");
  const { items } = await second.api(`matches/${before.match}/places`);
  assert.deepEqual(items.slice(0, before.total), before.items);
});
