/** Two people on three tabs click at random. After each click, every screen must show what is so. */
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { systemClock } from "../../actors/runtime/mod.ts";
import { seededRandom } from "../../games/contract/random.ts";
import { browserTest, launchBrowser } from "../support/browser.ts";
import { liveServer, scratchFolder } from "../support/live.ts";
import { answer, button, giveName } from "../clients/web/stage.ts";

/** For a longer walk, or another: `PARLOR_WALK="7 500"` is 500 steps from the seed 7. */
const [SEED, STEPS] = (Deno.env.get("PARLOR_WALK") ?? "1 90").split(" ").map(Number);
const PATIENCE_MS = 15_000;
const adminToken = "the-token-of-the-walk";

/** The real clock, which can also skip ahead. */
function skippingClock() {
  let aheadMs = 0;
  const timers = new Set<{ arm(): void }>();
  const now = () => systemClock.now() + aheadMs;
  return {
    now,
    date: () => systemClock.date() + aheadMs,
    nextTurn: systemClock.nextTurn.bind(systemClock),
    after(delayMs: number, task: () => void) {
      const dueAt = now() + delayMs;
      let disarm = () => {};
      const timer = {
        arm() {
          disarm();
          disarm = systemClock.after(
            Math.max(0, dueAt - now()),
            () => (timers.delete(timer), task()),
          );
        },
      };
      timers.add(timer);
      timer.arm();
      return () => (timers.delete(timer), disarm());
    },
    skip(ms: number) {
      aheadMs += ms;
      for (const timer of timers) timer.arm();
    },
  };
}

/** Runs in the page. */
function readScreen() {
  const texts = (selector: string) =>
    [...document.querySelectorAll(selector)].map((one) => one.textContent.trim());
  const seconds = (face: string) =>
    face.match(/\d+:\d\d$/)?.[0].split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  return {
    room: texts(".title-bar p bdi")[0] ?? null,
    yourTurn: texts(".situation p")[0]?.includes("Your turn") ?? false,
    over: texts(".table .result").length > 0,
    host: texts(".room .people li").find((line) => line.includes("host"))?.match(/Ana|Bo/)?.[0],
    banks: texts(".situation .row [role=timer]").map(seconds),
    marks: [...document.querySelectorAll(".cell-grid [aria-label]")]
      .filter((cell) => /: [XO]/.test(cell.getAttribute("aria-label")!)).length,
    moves: texts(".moves li").length,
    chat: texts(".room .chat-log p:not(.muted) > bdi"),
    seats: texts(".entries li").filter((line) => line.endsWith("Open"))
      .map((line) => line.includes("Your turn")).sort(),
    news: texts(".news .card").length,
  };
}

browserTest("a random walk over three tabs never shows what is not so", async () => {
  const random = seededRandom(`walk ${SEED}`);
  const clock = skippingClock();
  using data = scratchFolder();
  const start = (ports = {}) => liveServer({ data: data.path, adminToken, ...ports }, { clock });
  let server = await start();
  await using _last = { [Symbol.asyncDispose]: () => server[Symbol.asyncDispose]() };
  const { web: webPort } = server.ports;
  await using browser = await launchBrowser();
  const first = await browser.open("about:blank");
  const tabs = [
    { name: "Ana", rival: "Bo", page: first },
    { name: "Ana", rival: "Bo", page: await first.context().newPage() },
    { name: "Bo", rival: "Ana", page: await browser.open("about:blank") },
  ];
  const profiles = new Set(tabs.map(({ page }) => page.context()));
  for (const profile of profiles) await profile.clock.install();
  for (const { page, name } of tabs) {
    await page.goto(`http://127.0.0.1:${webPort}/`);
    await giveName(page, name);
  }

  async function admin(path: string) {
    const response = await fetch(`http://127.0.0.1:${server.ports.admin}/api/v1/${path}`, {
      headers: { authorization: `Bearer ${adminToken}` },
    });
    return await response.json();
  }

  /** What a screen should show, given only which room it is in. */
  async function truthFor(name: string, shown: ReturnType<typeof readScreen>) {
    const { store } = server.core.services;
    const { seats, unread } = await store.holdings(
      (await store.findIdentity(name.toLowerCase())).id,
    );
    const detail = (room: string) => admin(`rooms/${encodeURIComponent(room)}`);
    const onTurn = ({ players, turn }) => players.some((p) => p.name === name && p.seat === turn);
    const room = shown.room === null ? null : await detail(shown.room);
    const marks = room?.view?.board.join("").replaceAll(".", "").length ?? 0;
    const banks = room?.status === "playing" ? room.banksMs ?? [] : [];
    const near = (ms: number, at: number) =>
      Math.abs(ms / 1000 - shown.banks[at]) < 3 ? shown.banks[at] : ms / 1000;
    return {
      room: room?.room ?? null,
      yourTurn: !!room && onTurn(room),
      over: room?.status === "over",
      host: room?.status === "waiting"
        ? room.players.find((p) => p.seat === room.host).name
        : undefined,
      banks: banks.map(near),
      marks,
      moves: marks,
      chat: room?.chat.map(({ text }) => text) ?? [],
      // To ask the admin API for a sleeping room would wake it.
      seats: room ? [] : (await Promise.all(
        seats.map(async ({ key, sleeper }) =>
          sleeper
            ? sleeper.members.some((m) => m.name === name && m.id in sleeper.turns)
            : onTurn(await detail(key))
        ),
      )).sort(),
      news: unread.filter(({ match }) => !match || match !== room?.match).length,
    };
  }

  const seen = new Set<string>();
  async function check({ page, name }, history: string[]) {
    for (const until = Date.now() + PATIENCE_MS;;) {
      await page.locator(".room, input[name=player]").waitFor();
      await page.locator(".connection .banner").waitFor({ state: "detached" });
      const shown = await page.evaluate(readScreen);
      try {
        assert.deepEqual(shown, await truthFor(name, shown));
        for (const [fact, value] of Object.entries(shown)) {
          if (value?.length ?? value) seen.add(fact);
        }
        return;
      } catch (cause) {
        if (Date.now() > until) throw new Error(`${name}, after ${history.slice(-12)}`, { cause });
      }
    }
  }

  let [lines, challenges] = [0, 0];
  async function contact(page: Page, rival: string) {
    await page.locator("input[name=player]").fill(rival);
    await button(page, "Find").click();
  }

  /** What can be done on a screen, each as often as its weight says. */
  async function choices({ page, rival }) {
    const has = async (selector: string) => await page.locator(selector).count() > 0;
    const click = (name: string | RegExp) => async () => {
      const all = await button(page, name).all();
      await random.pick(all).click();
      if (await has("dialog[open]")) await page.locator("dialog[open] button").last().click();
    };
    const offered = [];
    const buttons = { "Accept": 8, "Open": 8, "Rematch": 3, "Lobby": 3, "To the lobby": 3 };
    for (const [name, weight] of Object.entries({ ...buttons, Decline: 1, Leave: 1, Dismiss: 1 })) {
      if (await button(page, name).count() > 0) offered.push([name, weight, click(name)]);
    }
    if (await has(".situation.good")) offered.push(["move", 16, click(/: empty/)]);
    if (await has(".room")) {
      offered.push(["say", 3, async () => {
        await page.getByLabel("Say something").fill(`line ${++lines}`);
        await page.keyboard.press("Enter");
      }]);
      return offered;
    }
    offered.push(["whisper", 1, async () => {
      await contact(page, rival);
      await page.getByLabel(`Only ${rival} sees this`).fill(`whisper ${++lines}`);
      await page.keyboard.press("Enter");
      await page.keyboard.press("Escape");
    }], ["challenge", 3, async () => {
      await contact(page, rival);
      await page.locator("dialog select[name=game]").selectOption("tictactoe");
      await answer(page, "Challenge");
      await page.locator('[name="option.rounds"]').fill("1");
      await page.locator("[name=clock]").fill(challenges++ % 2 === 1 ? "1d" : "10+0");
      await answer(page, "Challenge");
      await page.locator(".room, dialog [role=alert]:not(:empty)").first().waitFor();
      await page.keyboard.press("Escape");
    }]);
    return offered;
  }

  async function wait() {
    for (let part = 0; part < 5; part++) {
      // The server reads its clock between the skips, and its heart beats, so it takes none for a pause.
      for (let skips = 0; skips < 18; skips++) {
        clock.skip(500);
        server.core.system.clock.now();
      }
      for (const profile of profiles) await profile.clock.fastForward(9000);
      await server.core.services.uptime.beat();
    }
  }

  async function restart() {
    await server[Symbol.asyncDispose]();
    server = await start({ webPort });
    for (const { page } of tabs) await page.evaluate("dispatchEvent(new Event('online'))");
  }

  const history: string[] = [];
  for (let step = 1; step <= STEPS; step++) {
    const tab = tabs[random.pick([0, 1, 2, 2])];
    await tab.page.bringToFront();
    const offered = [...await choices(tab), ["reload", 2, () => tab.page.reload()]]
      .flatMap((choice) => Array(choice[1]).fill(choice));
    const [what, , act] = step % 25 === 0
      ? ["restart", 1, restart]
      : step % 10 === 0
      ? ["wait", 1, wait]
      : random.pick(offered);
    history.push(` ${tabs.indexOf(tab)} ${what}`);
    await act();
    for (const each of [tab, ...tabs]) await check(each, history);
  }
  const facts = "room yourTurn over host banks marks moves chat seats news".split(" ");
  assert.deepEqual(facts.filter((fact) => !seen.has(fact)), [], `${history}`);
});
