/** What a player is told before sitting down, earlier positions, and screens in other languages. */
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import type { Client, GameInfo } from "../../../clients/sdk/mod.ts";
import { DESKTOP, PHONE } from "../../support/browser.ts";
import {
  answer,
  button,
  draftRoom,
  giveName,
  inspect,
  openRoom,
  sees,
  type Stage,
} from "./stage.ts";

export async function termsAndThePast(stage: Stage) {
  const host = await stage.program("Vera");
  await host.request("register", { password: "a long password" });
  const options = { rounds: 2, bankMs: 300_000, incrementMs: 3000 };
  await host.request("create", { game: "tictactoe", room: "blitz", options, wish: { seat: 1 } });
  const page = await stage.visitor("Wanda");
  await sees(page, "clock 5+3");
  await draftRoom(page, "Battleship", "by mail");
  await page.getByLabel("Clock (optional)").fill("5+3d");
  assert.equal(await page.locator("[name=clock]:invalid").count(), 1);
  await page.getByLabel("Clock (optional)").fill("3d");
  await inspect(page, "clock-field");
  await answer(page, "Open the room");
  await sees(page, "Waiting for players");
  assert.partialDeepStrictEqual(await host.request("peek", { room: "by mail" }), {
    slow: true,
    options: { turnMs: 259_200_000, turns: true, timeLimitMs: 0 },
  });
  await button(page, "Leave").click();

  await draftRoom(page, "Dara", "two clocks");
  await page.getByLabel("Clock (optional)").fill("5+3 3d");
  assert.equal(await page.locator("[name=clock]:invalid").count(), 1);
  await page.getByLabel("Clock (optional)").fill("5 + 3, 30 s");
  await answer(page, "Open the room");
  await sees(page, "Waiting for players");
  assert.partialDeepStrictEqual((await host.request("peek", { room: "two clocks" })).options, {
    bankMs: 300_000,
    incrementMs: 3000,
    turnMs: 30_000,
  });
  await button(page, "Leave").click();

  await openRoom(page, "Battleship", "my own");
  // The room changes between the link's being followed and the page's hearing of that.
  await page.evaluate(() => history.pushState(null, "", "#/room/blitz"));
  const passer = await stage.program("Walter");
  await passer.request("join", { room: "my own" });
  await sees(page, "Walter");
  await passer.request("leave");
  await page.evaluate(() => dispatchEvent(new Event("hashchange")));
  await sees(page, "in one sitting, clock 5+3, unrated");
  await sees(page, "Vera's rating: 1000");
  await inspect(page, "offer");
  assert.equal(host.state!.players.length, 1);
  await button(page, "Take a seat").click();
  for (const [own, other] of [["a1", "b1"], ["a2", "b2"]]) {
    await sees(page, "Your turn", ".situation");
    await button(page, `${own}: empty`).click();
    await host.until(({ turn }) => turn === 1);
    await host.request("act", { text: other });
    await button(page, `${other}: O`).waitFor();
  }
  await button(page, "Step back").click();
  await button(page, "b2: empty").waitFor();
  await button(page, "a2: X").waitFor();
  await inspect(page, "past");
  await page.getByRole("slider").fill("0");
  await button(page, "a1: empty").waitFor();
  await button(page, "To the present").click();
  await button(page, "b2: O").waitFor();

  await host.request("say", { text: "hurry" });
  await page.locator(".chat-log").getByRole("button", { name: "Vera" }).click();
  await inspect(page, "contact-from-chat");
  await answer(page, "Block");
  await page.getByRole("dialog").waitFor({ state: "detached" });

  // It wins the round, and the second click would land on the next round's empty board.
  const cell = button(page, "a3: empty");
  await cell.click();
  await host.until(({ turn }) => turn === 1);
  await host.request("act", { text: "c3" });
  await button(page, "c3: O").waitFor();
  await cell.dispatchEvent("click", { detail: 2 });
  await button(page, "b2: empty").click();
  await button(page, "b2: X").waitFor();

  const late = await stage.browser.open(`${stage.url}#/room/blitz`, PHONE);
  await sees(late, "No seat is free");
  await button(late, "Watch").waitFor();
  await inspect(late, "link-to-full-room");

  const keeper = await stage.program("Keeper");
  await keeper.request("create", { game: "tictactoe", room: "kept", for: ["Wanda"] });
  const other = await stage.browser.open(`${stage.url}#/room/kept`, PHONE);
  await giveName(other, "Other");
  await sees(other, "The seats in kept are kept for others");
  const known = await stage.visitor("Known");
  await known.goto(`${stage.url}#/room/kept`);
  await sees(known, "The seats in kept are kept for others", ".notice-screen");
  assert.doesNotMatch(await known.locator(".notice-screen").innerText(), /You are invited/);
  await inspect(known, "link-to-kept-room");
}

/** The ids that show on a screen, in its lists of choices too. */
async function idsOn(
  page: Page,
  ids: readonly string[],
  parts = "dialog, option, .game-card, .news, .welcome",
) {
  const text = await page.evaluate((parts) =>
    // The names of rooms are their players' own words, and Noughts has only English.
    [...document.querySelectorAll<HTMLElement>(parts)]
      .filter((element) => !element.closest(".game-card")?.textContent.includes("Noughts"))
      .map(({ innerText }) => innerText).join("\n"), parts);
  const words = text.match(/[a-z][\w.]*\w/gi) ?? [];
  const isKey = (word: string) => /^[a-z]+[._][a-z_.]+$|^[a-z]+[A-Z]/.test(word);
  return words.filter((word) => ids.includes(word) || isKey(word));
}

export async function noIdOnAScreen(stage: Stage) {
  const host = await stage.program("Xavier");
  const { items: games } = await host.request("games");
  const ids = games.flatMap(({ game, presets, options }) => [
    game,
    ...Object.keys(presets),
    ...options.flatMap(({ name, range }) => [name, ...range.match(/[a-z]{3,}/g) ?? []]),
  ]).filter((id) => id !== "sonar"); // A word of Portuguese too.
  const changed = {
    dara: { rules: "traditional" },
    battleship: { fleet: "small" },
    treasure: { rooms: "all" },
  };
  const found: string[] = [];
  for (const locale of ["pt-BR", "zh-CN"]) {
    const page = await stage.visitor(`Yara ${locale}`, { ...PHONE, locale });
    const stranger = await stage.browser.open(stage.url, { ...PHONE, locale });
    for (const [at, { game }] of games.entries()) {
      await page.locator(".game-card .starts > :last-child").nth(at).click();
      await page.locator("dialog .options").waitFor();
      found.push(...await idsOn(page, ids));
      await page.keyboard.press("Escape");
      const options = changed[game as keyof typeof changed];
      if (!options) continue;
      const room = `Z ${locale} ${at}`;
      await host.request("challenge", { name: `Yara ${locale}`, game, room, options });
      await page.locator(".news .changed-options li + li").first().waitFor();
      await stranger.goto(`${stage.url}#/room/${room}`);
      await sees(stranger, room, ".welcome .stack");
      found.push(...await idsOn(page, ids), ...await idsOn(stranger, ids));
      if (game === "dara") await inspect(page, `challenge-${locale}`);
      await host.request("leave");
      await page.locator(".news .card").waitFor({ state: "detached" });
    }
    // An id is the same in every language, so one is enough for the long way round.
    if (locale !== "zh-CN") continue;
    found.push(...await idsInPlay(page, host, games.filter(({ game }) => game !== "noughts"), ids));
  }
  assert.deepEqual([...new Set(found)], []);
}

/** On each game's waiting room, board and result, in the history that they leave, and in a replay. */
async function idsInPlay(page: Page, rival: Client, games: GameInfo[], ids: readonly string[]) {
  const found: string[] = [];
  const look = async (sign: string) => {
    await page.locator(sign).first().waitFor();
    found.push(...await idsOn(page, ids, "main"));
  };
  await page.setViewportSize(DESKTOP.viewport);
  for (const [at, { game, seats }] of games.entries()) {
    await page.locator(".game-card .starts > :last-child").nth(at).click();
    if (seats.max > 2) await page.locator('[name="option.seats"]').fill("2");
    await page.locator("dialog [type=submit]").click();
    await look(".one-line input[readonly]");
    const link = await page.locator(".one-line input[readonly]").first().inputValue();
    await rival.request("join", { room: link.split("/").at(-1)! });
    if (rival.state!.seats.needsReady) {
      await page.locator(".waiting .primary").click();
      await rival.request("ready");
    }
    await look(".situation");
    await rival.request("leave");
    await look(".result");
    if (game === "battleship") {
      await page.locator(".podium").getByRole("button", { name: "Xavier" }).click();
      await page.getByRole("dialog", { name: "Xavier" }).waitFor();
      await page.keyboard.press("Escape");
    }
    await page.locator(".result .row button").last().click();
  }
  await page.locator('nav a[href*="history"]').click();
  await look('main a[href*="replay"]');
  await page.locator('main a[href*="replay"]').first().click();
  await look("input[type=range]");
  return found;
}
