/** A television and phones. */
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { reachable } from "../../../server/transports/binding.ts";
import { assertAccessible, PHONE } from "../../support/browser.ts";
import { scratchFolder, serveProcess } from "../../support/live.ts";
import {
  answer,
  type Browser,
  button,
  draftRoom,
  SCREENSHOTS,
  sees,
  type Stage,
  stageFor,
} from "./stage.ts";

const CROWD = 16;
const TELEVISIONS = [{ width: 1920, height: 1080 }, { width: 1280, height: 720 }];

async function television(stage: Stage, game: string, room: string) {
  const tv = await stage.browser.open(stage.url, { viewport: TELEVISIONS[1] });
  await tv.getByLabel("Your name").fill(`TV ${room}`);
  await tv.keyboard.press("Enter");
  await draftRoom(tv, game, room);
  await tv.getByLabel("Shared screen").check();
  await answer(tv, "Open the room");
  await sees(tv, "Scan to play");
  return tv;
}

/** Gives a name and nothing else. */
async function scan(stage: Stage, room: string, name: string, action = "Take a seat") {
  const phone = await stage.browser.open(`${stage.url}#/room/${room}`, PHONE);
  await phone.locator(".changed-options").waitFor();
  await shoot(phone, `screen-${name}-welcome`);
  await phone.getByLabel("Your name").fill(name);
  await button(phone, action).click();
  await phone.locator(".room").waitFor();
  assert.equal(await phone.getByRole("dialog").count(), 0);
  return phone;
}

async function shoot(page: Page, name: string) {
  if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${name}.png` });
}

/** Nobody scrolls a television. */
async function fits(tv: Page, name: string) {
  for (const viewport of TELEVISIONS) {
    await tv.setViewportSize(viewport);
    await tv.waitForFunction(() =>
      [...document.querySelectorAll(".shared-screen :is(.board, aside)")].every((part) =>
        part.scrollHeight <= part.clientHeight + 1 && part.scrollWidth <= part.clientWidth + 1
      )
    ).finally(() => shoot(tv, `screen-${name}-${viewport.height}`));
  }
}

export async function everyGameFitsATelevision(stage: Stage) {
  const guests = [await stage.program("Left"), await stage.program("Right")];
  for (const [at, game] of ["Tic-tac-toe", "Dara", "BombMan", "Treasure Race"].entries()) {
    const room = `tv${at}`;
    const tv = await television(stage, game, room);
    await sees(tv, "Phones cannot reach this address");
    for (const guest of guests) await guest.request("join", { room });
    while (game === "Treasure Race" && guests.length < CROWD) {
      guests.push(await stage.program(`Party guest ${guests.length}`));
      await guests.at(-1)!.request("join", { room });
    }
    await sees(tv, `${guests.length} of `);
    await fits(tv, `${game}-gathering`);
    await button(tv, "Start now").click();
    await tv.locator(".table .board[aria-busy=false]").waitFor();
    await fits(tv, game);
    for (const guest of guests) await guest.request("leave");
    await tv.context().close();
  }
}

export async function partyAcrossRestart(browser: Browser) {
  using data = scratchFolder();
  await using first = await serveProcess(data.path, ["--host=0.0.0.0"]);
  await using stage = stageFor(browser, first.ports);
  const tv = await television(stage, "Battleship", "den");
  await sees(tv, `${reachable("0.0.0.0")}:${first.ports.web}/#/room/den`, ".address");
  const [ana, pest] = [await scan(stage, "den", "Ana"), await scan(stage, "den", "Pest")];
  const bo = await stage.program("Bo");
  await bo.request("join", { room: "den" });
  await sees(ana, "Waiting for the host");
  await shoot(ana, "screen-phone-waiting");
  await sees(tv, "3 of 50 seats");
  await fits(tv, "gathering");
  await assertAccessible(tv);
  await button(tv, "Kick Pest").click();
  await sees(pest, "The host has removed you");
  // The second click of two, on the guest who has moved up.
  await button(tv, "Kick Bo").dispatchEvent("click", { detail: 2 });
  await shoot(pest, "screen-phone-kicked");
  await pest.context().close();
  await tv.reload();
  await button(tv, "Start now").click();
  await ana.locator(".table").waitFor();
  const closed = await scan(stage, "den", "Cy", "Line up");
  const cy = await closed.context().newPage();
  await closed.close();
  await cy.goto(`${stage.url}#/room/den`);
  await button(cy, "Continue as Cy").click();
  await sees(cy, "You are in line");
  await sees(tv, "In line: Cy");
  await fits(tv, "Battleship");
  await shoot(cy, "screen-phone-late");

  await first.kill();
  for (const page of [tv, ana]) await page.locator(".connection .banner").waitFor();
  await shoot(tv, "screen-offline");
  const ports = [`--web-port=${first.ports.web}`, `--json-port=${first.ports.json}`];
  await using _second = await serveProcess(data.path, ports);
  await bo.request("look");
  await tv.locator(".connection .banner").waitFor({ state: "detached" });
  await ana.locator(".connection .banner").waitFor({ state: "detached" });
  await button(ana, "Menu").click();
  await button(ana, "Resign").click();
  await answer(ana, "Resign");
  await bo.until(({ status }) => status === "over");
  await bo.request("leave");
  await sees(ana, "Stay here to play");
  await button(tv, "Again").waitFor();
  await fits(tv, "over");
  await shoot(ana, "screen-phone-over");
  await button(tv, "Again").click();
  await button(tv, "Kick Cy").waitFor();
  // Only the host's Start counts here.
  await sees(ana, "Waiting for the host");
  assert.equal(await ana.getByText("ready", { exact: true }).count(), 0);
  await button(tv, "Start now").click();
  await cy.locator(".table .gun").waitFor();
  await button(tv, "End match").click();
  await shoot(tv, "screen-ending");
  await answer(tv, "End match");
  await sees(cy, "Stay here to play");
  await button(tv, "Again").waitFor();
  await shoot(tv, "screen-ended");
}
