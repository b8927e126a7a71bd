/** Real Chromium, for the tests of the pages. */
import assert from "node:assert/strict";
import axe from "axe-core";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { findProgram, needs } from "./programs.ts";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const PATIENCE_MS = 20_000;

/** The same engine without a browser's windows, which take most of the time that a tab costs. */
const SHELL = "chromium-headless-shell";

/** `browserTest(name, run)` is skipped with a hint where there is no Chromium. */
export const { test: browserTest, path: chromiumPath } = needs(
  findProgram(SHELL) ? SHELL : "chromium",
);

/** One browser. Disposing of it fails the test if a page threw or broke its security policy. */
export async function launchBrowser() {
  const browser = await chromium.launch({
    executablePath: chromiumPath,
    args: ["--disable-gpu", "--disable-quic"],
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
  const faults: string[] = [];
  return {
    /** A tab in a fresh profile. `page.context().newPage()` opens another beside it. */
    async open(url: string, options: BrowserContextOptions = {}): Promise<Page> {
      const context = await browser.newContext({ ...DESKTOP, locale: "en-US", ...options });
      context.setDefaultTimeout(PATIENCE_MS);
      context.on("weberror", (thrown) => faults.push(String(thrown.error().stack)));
      context.on("console", (message) => {
        if (/Content Security Policy/.test(message.text())) faults.push(message.text());
      });
      const page = await context.newPage();
      await page.goto(url);
      return page;
    },
    async closeTabs() {
      for (const context of browser.contexts()) await context.close();
      assert.deepEqual(faults.splice(0), []);
    },
    async [Symbol.asyncDispose]() {
      await browser.close();
      assert.deepEqual(faults, []);
    },
  };
}

/** No serious finding of axe in either theme, and nothing wider than the window. */
export async function assertAccessible(page: Page): Promise<void> {
  if (await page.evaluate("typeof axe") === "undefined") await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"] as const) {
    // Without motion, axe meets no colour in the middle of a fade.
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    // The themes differ in colours alone, so the other rules run once.
    const runOnly = colorScheme === "dark" ? ["color-contrast", "link-in-text-block"] : undefined;
    const options = JSON.stringify({ runOnly, resultTypes: ["violations"], preload: false });
    const violations: axe.Result[] = await page.evaluate(
      `axe.run(${options}).then((all) => all.violations)`,
    );
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)
      );
    assert.deepEqual(serious, [], `${colorScheme} ${page.url()}`);
  }
  await page.emulateMedia({ colorScheme: null, reducedMotion: null });
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize()!.width, `${page.url()} is ${width} px wide`);
}

/** Preact runs effects after the next frame, so what has just appeared hears no key before then. */
export async function pressOnceHeard(page: Page, key: string): Promise<void> {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  await page.keyboard.press(key);
}
