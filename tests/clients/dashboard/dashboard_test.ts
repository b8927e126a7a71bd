import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { type AdminServer, adminServer, duel, MARKUP } from "../../server/admin/console.ts";
import { assertAccessible, browserTest, launchBrowser, PHONE } from "../../support/browser.ts";
import { scratchFolder } from "../../support/live.ts";
import { ONE_DOOR, winRound } from "../../support/moves.ts";

const linkOf = ({ origin, adminToken }: AdminServer) => `${origin}/login#token=${adminToken}`;
const see = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** Waits for the view, since the one before it may have a field or words of the same name. */
async function go(page: Page, name: string) {
  await page.getByRole("navigation").getByRole("link", { name }).click();
  await page.getByRole("heading", { name, level: 1, exact: true }).waitFor();
}

/** Presses a button, and then the one in its dialog. */
async function act(page: Page, name: string, confirm: string, fill: Record<string, string> = {}) {
  await button(page, name).first().click();
  const dialog = page.getByRole("dialog");
  for (const [label, value] of Object.entries(fill)) await dialog.getByLabel(label).fill(value);
  await dialog.getByRole("button", { name: confirm, exact: true }).click();
}

browserTest("the dashboard, in a browser", async (test) => {
  await using browser = await launchBrowser();
  using data = scratchFolder();
  await using server = await adminServer({ data: data.path });
  const page = await browser.open(linkOf(server));
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));

  await test.step("the printed link signs in, and leaves the token nowhere", async () => {
    await see(page, "Nobody is connected");
    assert.equal(page.url(), `${server.origin}/`);
    assert.equal(
      await page.evaluate(() => document.cookie + document.referrer),
      `${server.origin}/login`,
    );
    assert.equal(await page.locator(".chart canvas").count(), 4);
    await assertAccessible(page);
    await go(page, "Rooms");
    await see(page, "No room is open");
  });

  await test.step("a contest is opened, started, revealed, closed and exported", async () => {
    await button(page, "Open a room").click();
    await page.getByLabel("Room name").fill("a/b contest");
    await page.getByLabel(/Rows and columns/).fill("30");
    await assertAccessible(page);
    await button(page, "Open").click();
    await see(page, "join a/b contest");
    await act(page, "Start the match", "Start");
    await see(page, "needs 2 players");

    for (const name of ["=1+1", MARKUP]) {
      const player = await server.player(name);
      await player.ok("join", { room: "a/b contest" });
      await player.ok("say", { text: `<b>${name}</b>` });
    }
    await button(page, "Start").click();
    await page.locator(".board canvas").waitFor();
    await see(page, `<b>${MARKUP}</b>`);
    assert.equal(await page.locator("main img:not(.emblem img)").count(), 0);
    assert.ok(!(await server.audited()).includes("reveal a/b contest"));
    await act(page, "Reveal hidden things", "Reveal");
    await see(page, "Hidden things are shown");
    await assertAccessible(page);

    await act(page, "Close room", "Close room");
    await see(page, "This room has closed.");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText("Download CSV").click(),
    ]);
    assert.match(Deno.readTextFileSync(await download.path()), /,'=1\+1,/);
  });

  await test.step("a board is live, and its match can be stepped through afterwards", async () => {
    const [ana, bo] = await duel(server, "tictactoe", ["Ana", "Bo"], { rounds: 1 });
    await go(page, "Rooms");
    await page.getByRole("link", { name: "den" }).click();
    await page.locator(".board").waitFor();
    await winRound(ana, bo);
    await see(page, "Ana won");
    const board = () =>
      page.locator(".board [aria-label]").evaluateAll((all) => all.map((cell) => cell.ariaLabel));
    const final = await board();
    await go(page, "Matches");
    await see(page, "a/b contest");
    await assertAccessible(page);
    await page.getByRole("link", { name: "Replay" }).first().click();
    await see(page, "0 of 5");
    assert.notDeepEqual(await board(), final);
    await Promise.all([page.waitForResponse(/frames\/5/), page.getByRole("slider").press("End")]);
    await assertAccessible(page);
    assert.deepEqual(await board(), final);
    await server.ok("DELETE", "rooms/den");
  });

  await test.step("the actors' tree and the timeline show who holds, waits and is refused", async () => {
    const options = { ...ONE_DOOR, seats: 2, visitMs: 600_000 };
    const [cy, di] = await duel(server, "treasure", ["Cy", "Di"], options);
    await cy.act({ type: "enter" });
    await di.refused("occupied", "act", { action: { type: "enter" } });
    await di.act({ type: "wait" });
    await go(page, "Actors");
    await see(page, /Di joined the line/);
    assert.deepEqual(await page.locator(".lane > *").allTextContents(), ["1 Cy", "Di", "2"]);
    await button(page, "Under room/den").press("Enter");
    await see(page, /^treasure_room\//);
    await assertAccessible(page);
  });

  await test.step("a player is traced, muted, kicked and banned, each after asking", async () => {
    const eve = await server.player("Eve");
    await go(page, "Players");
    await page.getByRole("searchbox").fill("eve");
    await page.getByRole("link", { name: "Trace Eve" }).click();
    await see(page, "Connected by json");
    await eve.ok("register", { password: "open sesame" });
    await see(page, '"password":"********"');
    await assertAccessible(page);

    await page.goBack();
    assert.equal(await page.getByRole("searchbox").inputValue(), "eve");
    await page.getByRole("searchbox").clear();
    await act(page, "Mute Eve", "Mute");
    await button(page, "Unmute Eve").first().waitFor();
    await eve.refused("muted", "say", { text: "hi" });
    await assertAccessible(page);

    // By keyboard: the dialog opens on Cancel, and the focus comes back.
    await button(page, "Kick Eve").press("Enter");
    await page.getByRole("dialog").waitFor();
    await page.keyboard.press("Enter");
    await page.locator('[aria-label="Kick Eve"]:focus').waitFor();
    await act(page, "Announce to every player", "Announce", { Message: "Lunch" });
    await eve.until(() => eve.messages.at(-1).message === "Lunch");
    await act(page, "Kick Eve", "Kick");
    await eve.until(() => eve.closed);
    await act(page, "Ban Bo", "Ban", { Reason: "Sore loser" });
    await see(page, "Sore loser");
  });

  await test.step("the audit list has it all, and a drain shows on every view", async () => {
    await go(page, "Audit");
    await see(page, "Sore loser");
    const actions = await page.getByRole("rowheader").allTextContents();
    assert.equal(
      actions.reverse().join(),
      "Sign in,Open room,Start room,Reveal,Close room,Close room,Trace,Mute,Announce,Kick,Ban",
    );
    await go(page, "Nodes");
    await act(page, `Drain node ${server.core.system.node}`, "Drain");
    await see(page, "The server is draining");
    await go(page, "Leaderboards");
    await see(page, "Nobody has a rating");
    await page.setViewportSize(PHONE.viewport);
    await assertAccessible(page);
    await page.goto(`${server.origin}/reference`);
    await assertAccessible(page);
    await page.goto(`${server.origin}/#/players`);
    await see(page, "Sore loser");
    await assertAccessible(page);
    assert.deepEqual(requested.filter((url) => !url.startsWith(server.origin)), []);
  });

  await test.step("it says when the server is gone, comes back with it, and signs out", async () => {
    await server.stop();
    await see(page, "connection to the server is lost");
    await using again = await adminServer({ data: data.path, adminPort: server.ports.admin });
    await again.player("Flo");
    await see(page, "Flo");
    await page.getByText("connection to the server is lost").waitFor({ state: "hidden" });

    await button(page, "Sign out").click();
    await page.getByLabel("Admin token").waitFor();
    await page.goto(`${again.origin}/?bookmark#/audit`);
    await page.getByLabel("Admin token").fill("guess");
    await button(page, "Sign in").click();
    await see(page, "not the admin token");
    await assertAccessible(page);
    await page.getByLabel("Admin token").fill(again.adminToken!);
    await button(page, "Sign in").click();
    await page.getByRole("rowheader", { name: "Sign out" }).waitFor();
  });
});
