/** A game with no turns in the workbench, and in the play page with no board. */
import assert from "node:assert/strict";
import snake from "../../examples/snake/game.ts";
import type { Game } from "../../mod.ts";
import { openWorkbench } from "../../server/dev/mod.ts";
import { browserTest, launchBrowser } from "../support/browser.ts";
import { liveServer, ROOT } from "../support/live.ts";

browserTest(
  "in the workbench, keys steer one seat, and the clock stops on stepping back",
  async () => {
    const path = `${ROOT}examples/snake/game.ts`;
    await using workbench = await openWorkbench({ path, port: 0, onGame() {} });
    await using browser = await launchBrowser();
    const page = await browser.open(workbench.url);
    const state = async () => JSON.parse(await page.locator(".raw pre").innerText());
    await page.getByRole("region", { name: "Seat 1" }).locator(".board-field").click();
    await page.keyboard.press("ArrowUp");
    await page.locator(".raw").getByText('"type":"timer"').waitFor();
    assert.deepEqual((await state()).snakes.map(({ heading }: never) => heading), ["right", "up"]);
    const folder = Deno.env.get("PARLOR_SCREENSHOTS");
    if (folder) await page.screenshot({ path: `${folder}/workbench.png` });

    await page.getByRole("slider").press("Home");
    await page.getByText(/^0 of/).waitFor();
    await page.getByRole("button", { name: "Start the clock" }).waitFor();
    assert.equal((await state()).snakes[1].heading, "left");

    await page.getByRole("button", { name: "New match" }).click();
    await page.getByLabel("Seats").selectOption("3");
    await page.getByLabel("Options").fill('{ "ticks": 77 }');
    await page.getByRole("button", { name: "Begin" }).click();
    await page.getByRole("region", { name: "Seat 2" }).waitFor();
    assert.equal((await state()).ticksLeft, 77);
  },
);

browserTest("with no board, a game's keys work and its legal moves are buttons", async () => {
  await using server = await liveServer({ games: [{ ...snake, board: undefined } as Game] });
  const bob = await server.player("Bob");
  await bob.ok("create", { game: "snake", room: "r", options: { seats: 2, tickMs: 1000 } });
  await using browser = await launchBrowser();
  const page = await browser.open(`http://127.0.0.1:${server.ports.web}/#/room/r`);
  await page.locator("input[name=name]").fill("Ana");
  await page.keyboard.press("Enter");
  await page.getByRole("group", { name: "Steer" }).waitFor();
  await page.keyboard.press("ArrowUp");
  await bob.until(() => bob.state.view?.snakes[1].heading === "up");
  await page.getByRole("button", { name: "left", exact: true }).click();
  await bob.until(() => bob.state.view.snakes[1].heading === "left");
});
