import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { adminServer } from "../server/admin/console.ts";
import { browserTest, launchBrowser } from "../support/browser.ts";

const SCREENSHOTS = Deno.env.get("PARLOR_SCREENSHOTS");
const WINDOWS = [[1024, 768], [1280, 800], [1920, 1080]];
const NAMES = Array.from({ length: 60 }, (_, index) =>
  [
    "Maria Conceição Araújo",
    "W".repeat(22),
    "欧阳慕容司马诸葛上官东方皇甫尉迟公孙长孙宇文",
    "李雷",
  ][index % 4] + (index + 10));

/** What the page in view shows, and whatever on it is cut off, spills over or is too small. */
function look() {
  const faults: string[] = [];
  const inView = (selector: string) =>
    [...document.querySelectorAll<HTMLElement>(`.projector :is(${selector})`)].filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      return right > 1 && left < innerWidth - 1;
    });
  for (
    const element of inView("h1, h2, h3, strong, th, td, li p, article > a, .board-frame > .board")
  ) {
    const box = element.getBoundingClientRect();
    const frame = element.closest(".board-frame, li, .pages")!;
    const { top = 0, bottom = innerHeight } = frame?.getBoundingClientRect() ?? {};
    const what = `${element.tagName} ${element.textContent!.slice(0, 40)}`;
    if (element.matches("thead th")) continue;
    if (
      box.left < 0 || box.right > innerWidth || box.top < top - 1 ||
      box.bottom > Math.min(bottom + 1, innerHeight)
    ) faults.push(`cut off: ${what}`);
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`spills: ${what}`);
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (element.matches("th, td, p") && size < innerHeight / 33) faults.push(`small: ${what}`);
  }
  return {
    faults,
    names: inView("section:first-child tbody bdi").map(({ textContent }) => textContent),
    boards: inView(".board-frame").length,
    label: document.querySelector(".projector header strong")!.textContent,
  };
}

/** Lets the pages turn by themselves through one cycle, in each size of window. */
async function watchCycles(page: Page, scene: string, names: string[], boards: number) {
  for (const [width, height] of WINDOWS) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => new Promise((done) => setTimeout(done, 60)));
    const seen = new Map<string, ReturnType<typeof look>>();
    for (let shown = await page.evaluate(look); !seen.has(shown.label);) {
      seen.set(shown.label, shown);
      if (SCREENSHOTS) {
        await page.screenshot({
          path: `${SCREENSHOTS}/${scene}-${width}-${shown.label.split(" ")[1]}.png`,
        });
      }
      await page.evaluate("turnPage()");
      shown = await page.evaluate(look);
    }
    const all = [...seen.values()];
    const where = `${scene} at ${width}`;
    assert.deepEqual(all.flatMap(({ faults }) => faults), [], where);
    assert.deepEqual(all.flatMap(({ names }) => names).sort(), names.toSorted(), where);
    assert.equal(all.reduce((sum, { boards }) => sum + boards, 0), boards, where);
    const labels = all.map((_, index) => `Page ${index + 1} of ${all.length}`);
    assert.deepEqual(new Set(seen.keys()), new Set(labels), where);
    assert.ok(all.length <= 12, `${where} takes ${all.length} pages`);
  }
}

browserTest("the projector pages through a class of 60, and cuts nothing off", async () => {
  await using server = await adminServer({ rateLimit: 0 });
  await using browser = await launchBrowser();
  const students = await Promise.all(NAMES.map((name) => server.player(name)));
  const page = await browser.open(`${server.origin}/login#token=${server.adminToken}`);
  await page.getByRole("link", { name: "Tournaments" }).waitFor();
  // The test fires the timer that turns the pages.
  await page.evaluate(`{
    const real = setInterval;
    window.setInterval = (task, ms) => ms === 8000 ? void (window.turnPage = task) : real(task, ms);
  }`);
  for (
    const [format, game, size, more] of [
      ["swiss", "dara", 60, { rounds: 2 }],
      ["knockout", "tictactoe", 60, {}],
      ["heats", "battleship", 60, { options: { seats: 30 } }],
      ["round_robin", "bombman", 12, {}],
      ["round_robin", "tictactoe", 60, {}],
    ] as const
  ) {
    const name = `${format} ${size}`.padEnd(24, "W");
    const [path, entrants] = [`tournaments/${name}`, students.slice(0, size)];
    await server.ok("POST", "tournaments", {
      name,
      game,
      format,
      players: NAMES.slice(0, size),
      ...more,
    });
    await Promise.all(entrants.map((one) => one.ok("enroll", { tournament: name })));
    await server.ok("POST", `${path}/start`);
    // The best four seeds may have byes.
    await Promise.all(
      entrants.slice(4).map((one) => one.until(() => one.state?.status === "playing")),
    );
    await page.evaluate((name) => location.hash = `#/projector/${encodeURIComponent(name)}`, name);
    const boards = format === "heats" ? 0 : 6;
    await page.locator(`.projector:has(h1:has-text("${name}")) tbody`).first().waitFor();
    if (boards > 0) await page.locator(".board[aria-busy=false]").nth(boards - 1).waitFor();
    await watchCycles(page, `${format}${size}`, NAMES.slice(0, size), boards);

    // A round robin of 60 has 1,770 matches, so most of its players withdraw.
    const leavers = format === "round_robin" ? entrants.slice(2) : [];
    await Promise.all(leavers.map((one) => one.ok("withdraw", { tournament: name })));
    while ((await server.get(`${path}/overview`)).tournament.status !== "over") {
      const playing = entrants.filter(({ state }) => state?.status === "playing");
      await Promise.all(playing.map((one) => one.request({ type: "resign" })));
    }
    await page.locator(".projector header", { hasText: ", over." }).waitFor();
    await watchCycles(page, `${format}${size}-over`, NAMES.slice(0, size), 0);
  }
});
