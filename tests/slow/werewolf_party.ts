// deno-lint-ignore-file no-explicit-any
/** A television and eight phones play Werewolf, and all that the server sends them is checked. */
import assert from "node:assert/strict";
import type { BrowserContextOptions, Page } from "playwright-core";
import { follow } from "../../protocol/room_copy.ts";
import { PHONE } from "../support/browser.ts";

const NIGHT_MS = 20_000;
const GUESTS = Object.entries({
  Ana: "en-US",
  "João Ávila": "pt-BR",
  小明: "zh-CN",
  Dee: "en-US",
  "Maria da Conceição Silva": "pt-BR",
  王芳: "zh-CN",
  Gus: "en-US",
  Hal: "en-US",
});

interface Stage {
  /** A tab at the server's first page, where nobody has given a name yet. */
  open(options: BrowserContextOptions): Promise<Page>;
  inspect(page: Page, name: string): Promise<void>;
  /** `kill -9`, and a new server on the same data and port. */
  crash(): Promise<void>;
}

/** A device, with the messages of each of its sockets, and the room as each message left it. */
async function arrive(stage: Stage, name: string, path: string, options: BrowserContextOptions) {
  const page = await stage.open(options);
  const [sockets, states]: [any[][], any[]] = [[], []];
  page.on("websocket", (socket) => {
    const messages: any[] = [];
    sockets.push(messages);
    socket.on("framereceived", ({ payload }) => {
      const message = JSON.parse(String(payload));
      messages.push(message);
      if (message.state) states.push(message.state);
      if (message.type === "update") states.push(follow(states.at(-1), message));
    });
  });
  await page.evaluate((path) => location.hash = path, path);
  // The first socket opened before anyone listened.
  await page.reload();
  await page.locator("input[name=name]").fill(name);
  await page.keyboard.press("Enter");
  return {
    name,
    page,
    sockets,
    states,
    get seat(): number | null {
      return states.find(({ view }) => view)?.seat;
    },
    get role(): string {
      return states.find(({ view }) => view).view.players[this.seat!].role;
    },
    async pick({ seat }: { seat: number | null }) {
      await page.locator(".villagers button").nth(seat!).click();
    },
    async say(text: string) {
      await page.locator(".chat-toggle").click();
      await page.locator(".chat input").fill(text);
      await page.keyboard.press("Enter");
      await page.locator(".chat-log").getByText(text).waitFor();
      await page.locator(".chat-toggle").click();
    },
    async leave() {
      const leave = { name: /^(Leave|Sair|离开)$/ };
      await page.getByRole("button", { name: /^(Menu|菜单)$/ }).click();
      await page.getByRole("button", leave).click();
      await page.locator("dialog[open]").getByRole("button", leave).click();
    },
  };
}

export async function holdParty(stage: Stage): Promise<void> {
  const tv = await arrive(stage, "TV", "/", { viewport: { width: 1920, height: 1080 } });
  await tv.page.getByRole("article", { name: "Werewolf" }).getByText("New room").click();
  const form = tv.page.locator("dialog[open]");
  await form.getByLabel("Name of the room").fill("den");
  await form.getByLabel("Shared screen").check();
  await form.getByLabel("Length of a night").fill(String(NIGHT_MS / 1000));
  await form.getByRole("button", { name: "Open the room" }).click();
  await tv.page.getByText("0 of 12 seats taken").waitFor();
  const phones = [];
  for (const [name, locale] of GUESTS) {
    phones.push(await arrive(stage, name, "/room/den", { ...PHONE, locale }));
  }
  await tv.page.getByText("8 of 12 seats taken").waitFor();
  await tv.page.getByRole("button", { name: "Start now" }).click();
  await Promise.all([tv, ...phones].map(({ page }) => page.locator(".village").waitFor()));

  const cast = Object.groupBy(phones, ({ role }) => role);
  const [wolves, [seer], [victim, ...villagers]] = [cast.wolf!, cast.seer!, cast.villager!];
  await Promise.all([...wolves.map((wolf) => wolf.pick(victim)), seer.pick(wolves[0])]);
  await wolves[0].say("the wolves' talk");
  await Promise.all([...wolves, seer].map(({ page }) => page.locator(".picked").waitFor()));
  await stage.crash();
  await tv.page.locator(".village.day").waitFor({ timeout: 3 * NIGHT_MS });
  await tv.page.getByText(`The wolves ate ${victim.name} (Villager).`).first().waitFor();

  const late = await arrive(stage, "Late", "/room/den", PHONE);
  await late.page.getByText("You are in line for a free seat.").waitFor();
  await victim.say("the dead's talk");
  await seer.say("the day's talk");
  for (const voter of [seer, ...villagers, wolves[1]]) await voter.pick(wolves[0]);
  await stage.inspect(tv.page, "werewolf-television");
  await stage.inspect(wolves[0].page, "werewolf-phone");
  await wolves[0].pick(seer);
  await wolves[1].page.locator(".village.night").waitFor();
  await wolves[1].leave();
  await tv.page.getByText(`${wolves[1].name} left the village (Wolf).`).first().waitFor();
  await tv.page.getByText("no wolf is left").first().waitFor();
  await stage.inspect(tv.page, "werewolf-result");
  await stage.inspect(seer.page, "werewolf-result-phone");

  const everyone = [tv, late, ...phones];
  const stayers = everyone.filter((one) => one !== wolves[1]);
  await Promise.all(
    stayers.map(({ page }) => page.getByRole("timer").waitFor({ state: "hidden" })),
  );
  const hearers = (pattern: RegExp) =>
    everyone.filter(({ sockets }) => pattern.test(JSON.stringify(sockets))).map(({ name }) => name);
  const names = (some: typeof everyone) => some.map(({ name }) => name);
  assert.deepEqual(hearers(/the wolves' talk/), names(wolves));
  assert.deepEqual(hearers(/"stalks"/), names(wolves));
  assert.deepEqual(hearers(/"seen"/), [seer.name]);
  assert.deepEqual(hearers(/the dead's talk/), [victim.name]);
  assert.deepEqual(hearers(/the day's talk/), names(everyone.filter((one) => one !== victim)));

  for (const one of everyone) {
    const trusted = (wolves.includes(one) ? wolves : [one]).map(({ seat }) => seat);
    const known = one === seer ? [...trusted, wolves[0].seat] : trusted;
    for (const { view, result, turn, turns = [] } of one.states) {
      if (!view || result || view.over) continue;
      assert.deepEqual([turn ?? [], turns].flat().filter((seat) => seat !== one.seat), []);
      for (const [seat, { alive, role, pick }] of view.players.entries()) {
        assert.ok(role === null || !alive || known.includes(seat), `${one.name} knows a role`);
        assert.ok(pick === null || view.phase === "day" || trusted.includes(seat), one.name);
      }
    }
  }
  // Those who sleep are sent nothing until the crash, and find no trace of the night after it.
  for (const { name, sockets: [first], states } of [tv, victim, ...villagers]) {
    const night = first.slice(first.findIndex(({ state }) => state?.view) + 1);
    assert.deepEqual(night.filter(({ type }) => type !== "ok"), [], name);
    const dark = states.filter(({ view }) => view?.phase === "night" && view.round === 1);
    assert.equal(new Set(dark.map(({ seq }) => seq)).size, 1, name);
  }

  await tv.page.getByRole("button", { name: "Again" }).click();
  await tv.page.getByText("8 of 12 seats taken").waitFor();
  await tv.page.getByRole("button", { name: "Start now" }).click();
  await late.page.locator(".village.phone.night").waitFor();
  assert.deepEqual(
    late.states.at(-1).players.map(({ name }: { name: string }) => name).sort(),
    names(stayers.slice(1)).sort(),
  );
}
