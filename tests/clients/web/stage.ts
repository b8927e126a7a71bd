/** What the scenes of the play page's test share. */
import type { BrowserContextOptions, Page } from "playwright-core";
import { Client } from "../../../clients/sdk/mod.ts";
import { assertAccessible, DESKTOP, type launchBrowser, PHONE } from "../../support/browser.ts";

export type Browser = Awaited<ReturnType<typeof launchBrowser>>;

/** With this set to a folder, each screen that is inspected is also saved there, in both sizes. */
export const SCREENSHOTS = Deno.env.get("PARLOR_SCREENSHOTS");

export function stageFor(browser: Browser, ports: Record<string, number>) {
  const url = `http://127.0.0.1:${ports.web}/`;
  const clients: Client[] = [];
  return {
    url,
    ports,
    browser,
    /** Someone in a browser of their own, past the question for a name. */
    async visitor(name: string, options: BrowserContextOptions = {}, address = url) {
      const page = await browser.open(address, options);
      await giveName(page, name);
      return page;
    },
    /** A player over TCP, new or returning. */
    async program(who: string | { token: string }) {
      const client = new Client(`tcp://127.0.0.1:${ports.json}`);
      clients.push(client);
      await (typeof who === "string"
        ? client.request("hello", { name: who })
        : client.request("resume", who));
      return client;
    },
    async [Symbol.asyncDispose]() {
      for (const client of clients) client.close();
      await browser.closeTabs();
    },
  };
}

export type Stage = ReturnType<typeof stageFor>;

export async function giveName(page: Page, name: string, stays = true) {
  await page.locator("input[name=stay]").setChecked(stays);
  await page.locator("input[name=name]").fill(name);
  await page.keyboard.press("Enter");
  await page.locator(".account").waitFor({ state: "attached" });
}

export function button(page: Page, name: string | RegExp) {
  return page.getByRole("button", { name, exact: true });
}

/** A button of the open dialog. */
export function answer(page: Page, name: string) {
  return page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
}

export function card(page: Page, game: string) {
  return page.getByRole("article", { name: game });
}

export function sees(page: Page, text: string | RegExp, within = "body") {
  return page.locator(within).getByText(text).first().waitFor();
}

/** Fills in the form for a new room, with options by name. */
export async function draftRoom(page: Page, game: string, room: string, options: object = {}) {
  await card(page, game).getByRole("button", { name: "New room" }).click();
  await page.getByLabel("Name of the room").fill(room);
  for (const [name, value] of Object.entries(options)) {
    const field = page.locator(`[name="option.${name}"]`);
    const unitMs = await field.getAttribute("data-unit-ms");
    await (value === true ? field.check() : field.fill(String(unitMs ? value / +unitMs : value)));
  }
}

export async function openRoom(page: Page, game: string, room: string, options: object = {}) {
  await draftRoom(page, game, room, options);
  await answer(page, "Open the room");
  await sees(page, "Waiting for players");
}

/** Checks the screen with axe in both themes, and that it fits a phone. */
export async function inspect(page: Page, name: string) {
  await page.bringToFront();
  const own = page.viewportSize()!;
  for (const [size, { viewport }] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    if (!SCREENSHOTS) break;
    await page.setViewportSize(viewport);
    await page.evaluate(() => {
      scrollTo(0, 0);
      document.querySelector(".table")?.scrollIntoView({ block: "nearest" });
    });
    await page.waitForTimeout(250);
    await page.screenshot({ path: `${SCREENSHOTS}/${name}-${size}.png` });
  }
  await page.setViewportSize(PHONE.viewport);
  await assertAccessible(page);
  await page.setViewportSize(own);
}
