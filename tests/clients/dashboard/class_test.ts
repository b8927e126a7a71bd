import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import type { Page } from "playwright-core";
import { adminServer, duel } from "../../server/admin/console.ts";
import { SECRET, signedIn, tokenFor } from "../../support/app.ts";
import { assertAccessible, browserTest, launchBrowser, PHONE } from "../../support/browser.ts";
import { allAtOnce, ONE_DOOR, winRound } from "../../support/moves.ts";

const see = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const LONG_NAME = "W".repeat(24);

browserTest("a class, in the dashboard", async (test) => {
  await using browser = await launchBrowser();
  await using server = await adminServer({ webPort: 0 });
  const page = await browser.open(`${server.origin}/login#token=${server.adminToken}`);
  await page.getByRole("navigation").waitFor();
  const go = (hash: string) => page.goto(`${server.origin}/#/${hash}`);
  const desktop = page.viewportSize()!;
  const inDialog = (name: string) =>
    page.getByRole("dialog").getByRole("button", { name, exact: true });

  await test.step("a roster is previewed and made, and its student sees a refusal", async () => {
    await go("accounts");
    await button(page, "Import a roster").click();
    await page.getByLabel("Or paste").fill("Pupil\tHouse\nAna\tRed");
    await see(page, /which column/);
    await page.getByLabel("Row of headings").selectOption("1");
    await page.getByRole("combobox", { name: "Name", exact: true }).selectOption("Pupil");
    await see(page, "To be made: 1");

    const roster = "Matrícula;Nome\n7;Ana Conceição de Albuquerque\n8;João\n8;Rui\nTotal;3";
    await page.getByLabel("A spreadsheet").setInputFiles({
      name: "a.csv",
      mimeType: "application/vnd.ms-excel",
      buffer: Buffer.from(roster, "latin1"),
    });
    await see(page, "This is not UTF-8");
    await page.getByLabel("Encoding").selectOption("windows-1252");
    await page.getByRole("row", { name: /Rui/ }).getByText('Row 3 has the number "8" too')
      .waitFor();
    await page.getByRole("row", { name: /Left out Total/ }).waitFor();
    await page.setViewportSize(PHONE.viewport);
    await assertAccessible(page);
    await page.setViewportSize(desktop);
    await page.getByLabel("Take row 4").uncheck();
    await see(page, "Problems: 0");
    await page.getByLabel("Login of row 2").fill("Ana");
    await page.keyboard.press("Tab");

    // The accounts are made, but the reply is lost.
    await page.route((url) => url.search.includes("preview=false"), async (route) => {
      await route.fetch();
      await route.abort();
    }, { times: 1 });
    assert.deepEqual((await server.get("accounts")).items, []);
    await button(page, "Make accounts").click();
    await page.getByLabel("Give new passwords").check();
    await button(page, "Make accounts").click();
    await page.locator(".slips li").first().getByText(`:${server.ports.web}/`).waitFor();
    const password = (await page.locator(".slips code").first().textContent())!;
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Download CSV").click(),
    ]);
    assert.ok(
      Deno.readTextFileSync(await download.path()).includes(
        `Ana,${password},Ana Conceição de Albuquerque,7\r\n`,
      ),
    );
    await page.setViewportSize(PHONE.viewport);
    await assertAccessible(page);
    await page.setViewportSize(desktop);
    await button(page, "Done").click();
    await inDialog("Done").click();

    const robot = await server.connect();
    await robot.ok("login", { name: "Ana", password });
    await robot.refused("not_in_room", "look");
    const play = await browser.open(`http://127.0.0.1:${server.ports.web}/#/history`, PHONE);
    await button(play, "I have an account").click();
    await play.getByLabel("Your name").fill("Ana");
    await play.getByLabel("Password", { exact: true }).fill(password);
    await play.keyboard.press("Enter");
    await play.getByText("Refused requests (1)").click();
    await see(play, "You are not in a room");
    await play.close();
  });

  await test.step("a double click resets or removes once, and a slip prints and is not lost", async () => {
    for (const name of ["Gil", "Hal"]) {
      await server.ok("POST", "accounts", { name });
      await button(page, `Reset the password of ${name}`).click();
      await inDialog("Reset").dblclick();
      await see(page, `${name} has a new password`);
    }
    assert.deepEqual(await page.locator(".slips b").allTextContents(), ["Hal", "Gil"]);
    await page.emulateMedia({ media: "print", colorScheme: "dark" });
    const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(paper, "rgb(255, 255, 255)");
    await page.emulateMedia({ media: null, colorScheme: null });
    await button(page, "Remove Hal").click();
    await inDialog("Remove").dblclick();
    await see(page, "Hal is removed");
    assert.deepEqual((await server.audited()).filter((line: string) => line.endsWith("Hal")), [
      "create_accounts Hal",
      "reset_password Hal",
      "remove_account Hal",
    ]);
    assert.deepEqual((await server.get("accounts?search=Gil")).items, [{
      name: "Gil",
      seenAt: null,
    }]);

    const warnsOfLeaving = () =>
      page.evaluate(() => {
        const leaving = new Event("beforeunload", { cancelable: true });
        return !dispatchEvent(leaving);
      });
    await go("rooms");
    await button(page, "Open a room").waitFor();
    assert.equal(await warnsOfLeaving(), true);
    await go("accounts");
    await button(page, "Done").click();
    await inDialog("Done").click();
    await see(page, "put away");
    assert.equal(await warnsOfLeaving(), false);
  });

  await test.step("the class is listed, one withdrawn, and a double click enrols", async () => {
    await go("tournaments");
    await button(page, "New tournament").click();
    await page.locator("input[name=name]").fill("Lab");
    await page.getByRole("combobox", { name: "Game" }).selectOption("dara");
    await button(page, "List every account").click();
    await page.waitForFunction(() => document.querySelector("textarea")!.value !== "");
    await inDialog("Make it").dblclick();
    await button(page, "Withdraw a player").click();
    await inDialog("Withdraw").dblclick();
    await page.getByRole("row", { name: "Ana withdrawn" }).waitFor();
    await button(page, "Withdraw a player").click();
    assert.deepEqual(await page.locator("[name=player] option").allTextContents(), ["Gil", "João"]);
    await inDialog("Cancel").click();
    await button(page, "Delete the tournament").click();
    await inDialog("Delete").dblclick();
    await see(page, "There is no tournament yet");

    await server.ok("POST", "tournaments", { name: "Cup", game: "dara", format: "swiss" });
    const play = await browser.open(`http://127.0.0.1:${server.ports.web}/#/tournaments/Cup`, {
      ...PHONE,
      locale: "pt-BR",
    });
    await play.locator("input").first().fill("Zé");
    await play.keyboard.press("Enter");
    await button(play, "Inscrever-se").hover();
    await play.mouse.down();
    await play.mouse.up();
    await play.locator("tr.own").waitFor();
    await play.locator("main .spread .button").hover();
    await play.mouse.down({ clickCount: 2 });
    await play.mouse.up({ clickCount: 2 });
    await play.reload();
    await play.locator("tr.own").waitFor();
    await play.goto(`http://127.0.0.1:${server.ports.web}/#/tournaments/Gone`);
    await see(play, "Esse torneio foi apagado ou nunca existiu.");
    await play.close();
  });

  await test.step("a tournament's room goes by its tournament and round", async () => {
    await server.ok("POST", "tournaments", { name: "Open", game: "dara", format: "swiss" });
    for (const name of ["Ida", "Max"]) {
      await (await server.player(name)).ok("enroll", { tournament: "Open" });
    }
    await server.ok("POST", "tournaments/Open/start");
    const title = { name: "Open, round 1" };
    await go("players");
    await page.getByRole("row", { name: "Ida" }).getByRole("link", title).waitFor();
    await go("rooms");
    await page.getByRole("rowheader", title).getByRole("link").click();
    await page.getByRole("heading", title).waitFor();
    await server.ok("DELETE", "tournaments/Open");
  });

  await test.step("ten players all fit, and so do refusals of one instant", async () => {
    const players = [await server.player(LONG_NAME)];
    await players[0].ok("create", {
      game: "treasure",
      room: "vault",
      options: { ...ONE_DOOR, seats: 10 },
    });
    for (let seat = 1; seat < 10; seat++) {
      players.push(await server.player(`P${seat}`));
      await players[seat].ok("join", { room: "vault" });
    }
    await allAtOnce(players.slice(0, 5), () => ({ type: "act", action: { type: "enter" } }));
    await players[7].act({ type: "wait" });
    await go("rooms/vault");
    await page.locator(".lane .refusal").nth(3).waitFor();
    await page.locator(".standings").waitFor();
    const tops = await page.locator(".lane .refusal").evaluateAll((all) =>
      all.map((one) => one.getBoundingClientRect().top)
    );
    assert.equal(new Set(tops).size, 4);
    for (const size of [desktop, PHONE.viewport]) {
      await page.setViewportSize(size);
      const hidden = await page.locator(".standings, .seats").evaluateAll((all) =>
        all.map((list) =>
          list.scrollHeight - list.clientHeight + list.scrollWidth - list.clientWidth
        )
      );
      assert.deepEqual(hidden, [0, 0]);
    }
    await go("players");
    const { x, width } = (await button(page, `Ban ${LONG_NAME}`).boundingBox())!;
    assert.ok(x + width <= PHONE.viewport.width);
    await page.setViewportSize(desktop);
    await go("rooms/vault");
    await page.locator(".seats").waitFor();
    await server.ok("DELETE", "rooms/vault");
    await page.locator(".lane .cursor").waitFor();
    assert.equal(await page.locator(".lane .refusal").count(), 4);
  });

  await test.step("a room that closes with its match shows the result", async () => {
    const [cy, di] = await duel(server, "tictactoe", ["Cy", "Di"]);
    await go("rooms/den");
    await page.locator(".seats").waitFor();
    await winRound(cy, di);
    await Promise.all([cy.ok("quit"), di.ok("quit")]);
    await see(page, "This room has closed");
    await page.locator(".banner.good", { hasText: "Cy won" }).waitFor();
  });

  await test.step("what was typed outlasts a replay, and a player's leaving", async () => {
    await go("matches");
    await page.getByLabel("A player's whole name").fill("Cy");
    await page.getByRole("link", { name: "Replay" }).first().click();
    await see(page, "Standings");
    await page.goBack();
    assert.equal(await page.getByLabel("A player's whole name").inputValue(), "Cy");
    const eve = await server.player("Eve");
    await go("players");
    await button(page, "Ban Eve").click();
    await page.getByLabel("Reason").fill("rude");
    await eve.ok("quit");
    for (let beat = 0; beat < 2; beat++) await page.waitForResponse(/v1\/players/);
    await inDialog("Ban").click();
    await see(page, "Eve is banned");
    await button(page, "Add a ban").click();
    await page.getByLabel("Who").fill("127.0.0.7");
    await inDialog("Ban").click();
    await see(page, "Everyone at 127.0.0.7");
    const bans = (await server.get("bans")).items.map((
      { name, address, reason }: never,
    ) => [name, address, reason]);
    assert.deepEqual(bans, [["Eve", null, "rude"], [null, "127.0.0.7", ""]]);
  });

  await test.step("three traces work beside the main tab", async () => {
    for (const name of ["T1", "T2", "T3"]) {
      const tab = await page.context().newPage();
      await tab.goto(`${server.origin}/#/players/${name}`);
      await see(tab, "Not connected.");
      await server.player(name);
      await see(tab, `"name":"${name}"`);
    }
    await page.bringToFront();
    await button(page, "Kick T3").waitFor();
  });
});

browserTest("a server without guests asks for a login at once", async () => {
  await using browser = await launchBrowser();
  await using server = await adminServer({ webPort: 0, access: "accounts" });
  const page = await browser.open(`http://127.0.0.1:${server.ports.web}/`, PHONE);
  await see(page, "This server has no guests");
  await page.getByLabel("Password", { exact: true }).waitFor();
});

browserTest("an app's user has no password to reset", async () => {
  await using browser = await launchBrowser();
  await using server = await adminServer({ appSecret: SECRET });
  await signedIn(server, await tokenFor("42", "Ana"));
  const page = await browser.open(`${server.origin}/login#token=${server.adminToken}`);
  await page.getByRole("link", { name: "Accounts" }).click();
  await button(page, "Remove Ana").waitFor();
  assert.deepEqual(await page.locator(".actions button").allTextContents(), ["Remove"]);
});

browserTest("slips and the projector are in the class's language", async () => {
  await using browser = await launchBrowser();
  await using server = await adminServer({ webPort: 0, access: "accounts" });
  const locale = "pt-BR";
  const page = await browser.open(`${server.origin}/login#token=${server.adminToken}`, { locale });
  await page.getByRole("link", { name: "Accounts" }).click();
  await button(page, "Import a roster").click();
  await page.getByLabel("Or paste").fill("Nome\nZeca\nÉrica");
  await see(page, "To be made: 2");
  await button(page, "Make accounts").click();
  await page.locator(".slips").getByText("Senha").first().waitFor();

  await page.getByRole("link", { name: "Tournaments" }).click();
  await button(page, "New tournament").click();
  await button(page, "List every account").click();
  await page.waitForFunction(() => document.querySelector("textarea")!.value === "Érica\nZeca");

  const copa = { name: "copa", game: "tictactoe", format: "swiss", noShowMs: 100 };
  await server.ok("POST", "tournaments", { ...copa, players: ["Érica", "Zeca"] });
  await server.ok("POST", "tournaments/copa/start");
  await page.evaluate(() => location.hash = "#/projector/copa");
  await see(page, "Suíço, terminado");
  await server.ok("POST", "tournaments/copa/matches/1/result", { points: [0.5, 0.5] });
  await page.getByRole("cell", { name: "0,5", exact: true }).first().waitFor();
  await see(page, /Página 1 de/);

  const door = await browser.open(`http://127.0.0.1:${server.ports.web}/`, { locale });
  await see(door, "não aceita convidados");
  assert.equal(await door.getByText("Basta um nome").count(), 0);

  await server.stop();
  const warning = page.getByRole("alert");
  await warning.getByText("A conexão caiu. Reconectando…").waitFor();
  // A click fails if anything covers its target.
  await warning.click({ trial: true });
});
