import assert from "node:assert/strict";
import { tictactoe } from "../../games/tictactoe/game.ts";
import { open } from "../clients/terminal/open.ts";
import { button, stageFor } from "../clients/web/stage.ts";
import { browserTest, launchBrowser } from "../support/browser.ts";
import { liveServer } from "../support/live.ts";

browserTest("in a very long match, a step back shows the move before the last", async () => {
  // With no board to write its moves down, the page has not asked for them yet.
  const games = [{ ...tictactoe, id: "plain", board: undefined }];
  await using server = await liveServer({ games, rateLimit: 0, durability: "normal" });
  const pair = [await server.player("Bo"), await server.player("Cy")];
  await pair[0].ok("create", { game: "plain", room: "den", options: { rounds: 1000 } });
  await pair[1].ok("join", { room: "den" });
  for (let round = 0; round < 900; round++) {
    for (const [at, text] of ["a1", "a2", "b1", "b2", "c1"].entries()) {
      await pair[(round + at) % 2].ok("act", { text });
    }
  }
  await using browser = await launchBrowser();
  await using stage = stageFor(browser, server.ports);
  const page = await stage.visitor("Ana");
  await page.goto(`${stage.url}#/watch/den`);
  await button(page, "Step back").click();
  assert.equal(await page.getByRole("slider").inputValue(), "4499");
  await page.locator(".past + *").waitFor();
});

Deno.test("the list of a very long match's moves ends with the latest", async () => {
  await using server = await liveServer({ rateLimit: 0, durability: "normal" });
  const pair = [await server.player("Bo"), await server.player("Cy")];
  await pair[0].ok("create", { game: "tictactoe", room: "den", options: { rounds: 1000 } });
  await pair[1].ok("join", { room: "den" });
  for (let round = 0; round < 820; round++) {
    for (const [at, text] of ["a1", "a2", "b1", "b2", "c1"].entries()) {
      await pair[(round + at) % 2].ok("act", { text });
    }
  }
  await pair[0].ok("act", { text: "c3" });
  using ana = open(server.ports.json, { name: "Ana", spoken: true });
  await ana.see(/Quick play/);
  await ana.client.request("watch", { room: "den" });
  await ana.see(/Cy/);
  ana.type("#");
  await ana.see(/Reading the moves/);
  await ana.see(/Bo marks c3/);
});
