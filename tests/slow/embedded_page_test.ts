import assert from "node:assert/strict";
import { browserTest, launchBrowser } from "../support/browser.ts";
import { liveServer } from "../support/live.ts";

browserTest("an app's link signs its user in, and leaves no token in the address", async () => {
  const authenticate = (token: string) => token === "a+b/c=" ? { id: 1, name: "Ana" } : null;
  await using server = await liveServer({ authenticate });
  await server.admin("POST", "rooms", { game: "tictactoe", room: "final" });
  await using browser = await launchBrowser();
  const url = `http://127.0.0.1:${server.ports.web}/`;
  await (await browser.open(`${url}#token=wrong`)).getByText("does not know that sign-in")
    .waitFor();
  const page = await browser.open(`${url}#/room/final&token=a+b%2Fc%3D`);
  await page.locator(".waiting").getByText("Ana").first().waitFor();
  assert.equal(page.url(), `${url}#/room/final`);
  await page.reload();
  await page.locator(".waiting").getByText("Ana").first().waitFor();
});
