/** Every game on the smallest phones, upright and on their side. */
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { PHONE } from "../../support/browser.ts";
import { answer, button, SCREENSHOTS, sees, type Stage } from "./stage.ts";

const SIZES = [{ width: 360, height: 560 }, { width: 640, height: 360 }];

/** By game: its field, controls, scores and clock. */
const NEEDED = {
  tictactoe: [".cell-grid", ".plate", ".situation [role=timer]"],
  dara: [".cell-grid", ".plate", ".situation p", ".situation [role=timer]"],
  bombman: [".board-field", ".pad button", ".plate", ".match-clock"],
  treasure: [".board-field", ".pad button", ".door-actions button", ".standings", ".match-clock"],
  battleship: [
    "canvas",
    ".gun input",
    ".gun button",
    ".sea-tools button",
    ".standings",
    ".match-clock",
  ],
};

/** What of `selectors` is missing, off the screen, covered or tiny, and whether anything scrolls. */
function outOfSight(page: Page, selectors: string[]) {
  return page.evaluate((selectors) => {
    const hidden = selectors.filter((selector) => {
      const all = [...document.querySelectorAll(selector)];
      return all.length === 0 || all.some((element) => {
        const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
        const middle = document.elementFromPoint(left + width / 2, top + height / 2);
        const least = element.matches("button") ? 36 : element.matches("canvas, svg") ? 240 : 14;
        return left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5 ||
          Math.min(width, height) < least || !element.contains(middle);
      });
    });
    const scrolling = ["html", ".board"].filter((selector) => {
      const { scrollHeight, clientHeight, scrollWidth, clientWidth } = document.querySelector(
        selector,
      )!;
      return scrollHeight > clientHeight + 1 || scrollWidth > clientWidth + 1;
    });
    return [...hidden, ...scrolling.map((selector) => `${selector} scrolls`)];
  }, selectors);
}

/** The texts of those elements that lie over another of them. */
function overlapping(page: Page, selector: string) {
  return page.locator(selector).evaluateAll((all) =>
    all.filter((one) =>
      all.some((other) => {
        const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
        return one !== other && a.left < b.right && b.left < a.right && a.top < b.bottom &&
          b.top < a.bottom;
      })
    ).map((one) => one.textContent)
  );
}

export async function everyGameFitsAPhone(stage: Stage) {
  const page = await stage.visitor("Maria Eduarda Nascimento", { ...PHONE, viewport: SIZES[0] });
  const rival = await stage.program("Bartolomeu Albuquerque");
  // Lines count as new from when the lobby is shown.
  await button(page, "Chat").waitFor();
  for (const width of [800, 360]) {
    await page.setViewportSize({ ...SIZES[0], width });
    const inMasthead = [".masthead a", ".masthead select", ".account", ".chat-toggle"];
    const { y, height } = (await page.locator(".masthead").boundingBox())!;
    const chat = (await button(page, "Chat").boundingBox())!;
    assert.ok(chat.y + chat.height <= y + height, "the chat's button is over the lobby");
    assert.deepEqual(await overlapping(page, inMasthead.join()), []);
  }
  await rival.request("say", { text: "anyone?" });
  await button(page, "Chat, new lines: 1").tap();
  await sees(page, "anyone?", ".chat.open");

  const faults: string[] = [];
  for (const [game, needed] of Object.entries(NEEDED)) {
    const options = game === "treasure"
      ? { size: 32, seats: 2 }
      : game === "dara"
      ? { bankMs: 300_000 }
      : {};
    const room = `phone-${game}`;
    await rival.request("create", { game, room, options });
    await page.goto(`${stage.url}#/room/${room}`);
    await button(page, "Take a seat").click();
    const { seats } = await rival.until(({ players }) => players.length === 2);
    if (seats.needsReady) {
      await button(page, "I am ready").waitFor();
      const { y, height } = (await button(page, "I am ready").boundingBox())!;
      if (y + height > page.viewportSize()!.height) faults.push(`${game}: ready is off the screen`);
      await Promise.all([rival.request("ready"), button(page, "I am ready").tap()]);
    } else if (seats.max > 2) await rival.request("start");
    await page.locator(`[data-game=${game}] ${needed[0]}`).waitFor();
    await rival.request("say", { text: "good luck" });
    await button(page, "Chat, new lines: 1").waitFor();
    for (const size of SIZES) {
      await page.setViewportSize(size);
      const missed = await outOfSight(page, [...needed, ".chat-toggle", ".room-menu"]);
      if (game === "battleship") {
        const sea = (await page.locator("canvas").boundingBox())!;
        const tools = (await page.locator(".sea-tools").boundingBox())!;
        if (tools.x < sea.x + sea.width && tools.y < sea.y + sea.height) missed.push("zoom covers");
      }
      faults.push(...missed.map((what) => `${game} at ${size.width}: ${what}`));
      if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${game}-${size.width}.png` });
    }
    await page.setViewportSize({ width: 1280, height: 860 });
    const beside = await outOfSight(page, [".chat input"]);
    if (beside.includes(".chat input")) faults.push(`${game}: the chat's field is cut off`);
    await page.setViewportSize(SIZES[1]);
    await button(page, "Menu").tap();
    await button(page, "Leave").tap();
    await page.getByRole("dialog").getByRole("button", { name: "Leave" }).tap();
    await sees(page, "What shall we play?");
    await rival.request("leave");
  }
  assert.deepEqual(faults, []);

  // A dialog that was hidden with its button would leave the page deaf to every touch.
  await rival.request("create", { game: "bombman", room: "phone-rules" });
  await page.goto(`${stage.url}#/room/phone-rules`);
  await button(page, "Take a seat").click();
  await button(page, "I am ready").tap();
  await button(page, "Rules").tap();
  await page.getByRole("dialog").waitFor();
  await rival.request("ready");
  await page.locator(".room.snug").waitFor();
  if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/rules-over-match.png` });
  await answer(page, "Close");
  await rival.request("leave");
}
