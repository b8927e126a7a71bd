import assert from "node:assert/strict";
import { adminServer, duel } from "../../server/admin/console.ts";
import { browserTest, launchBrowser } from "../../support/browser.ts";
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
