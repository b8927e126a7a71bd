/** `--built-in`, `--title` and `--language`. */
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { systemClock } from "../../../actors/runtime/mod.ts";
import { SECRET, tokenFor } from "../../support/app.ts";
import { assertAccessible, browserTest, launchBrowser, PHONE } from "../../support/browser.ts";
import { liveServer, scratchFolder, serveProcess } from "../../support/live.ts";
import { moveOnceEach } from "../../support/open_match.ts";

const QUIET = { webPort: "off", adminPort: "off" } as const;

const FRENCH = {
  "language.ts": { name: "Français", tag: "fr" },
  "shared.ts": { not_in_room: "Vous n'êtes dans aucun salon.", dropped_long_ago: "?" },
  "text.ts": { language_set: "{title} parle français." },
  "page.ts": { welcome: "Prenez place", play_now: "Jouer" },
  "games/tictactoe.ts": { name: "Morpion", "board.wins": "Manches gagnées" },
};

/** A string is a file's text, and anything else its default export. */
function folderOf(parent: string, code: string, files: Record<string, unknown>) {
  for (const [file, value] of Object.entries(files)) {
    const path = join(parent, code, file);
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(
      path,
      typeof value === "string" ? value : `export default ${JSON.stringify(value)};`,
    );
  }
  return `${join(parent, code)}/`;
}

Deno.test("a hidden game is not offered, and its rooms are there when it is back", async () => {
  using folder = scratchFolder();
  const start = (builtIn?: string[]) => liveServer({ ...QUIET, data: folder.path, builtIn });
  let tokens: string[];
  {
    await using server = await start();
    const players = [await server.player("Ana"), await server.player("Bob")];
    await players[0].ok("create", { game: "tictactoe", room: "r", slow: true });
    await players[1].ok("join", { room: "r" });
    await moveOnceEach(players);
    tokens = players.map(({ token }) => token);
  }
  {
    await using server = await start(["dara,bombman"]);
    const eva = await server.player("Eva");
    const { items } = await eva.ok("games");
    assert.deepEqual(items.map(({ game }: never) => game), ["dara", "bombman"]);
    await eva.refused("no_such_game", "play", { game: "tictactoe" });
    await eva.refused("room_suspended", "watch", { room: "r" });
  }
  await using server = await start();
  const ana = await server.connect();
  assert.equal((await ana.ok("resume", { token: tokens[0] })).room, "r");
  assert.equal((await ana.ok("look")).state.legal.length, 7);
});

Deno.test("a wrong game, title or language is refused with its cause", async () => {
  await assert.rejects(liveServer({ builtIn: ["chess"] }), /some of tictactoe.*not "chess"/);
  await assert.rejects(liveServer({ builtIn: ["none"] }), /no game to play/);
  await assert.rejects(liveServer({ title: "a\x1b[2J" }), /title takes 1 to 40 characters/);
  const cases: [string, Record<string, unknown>, RegExp][] = [
    ["fr", {}, /no such folder/],
    ["french", FRENCH, /language's code/],
    ["pt", FRENCH, /has pt already/],
    ["fr", { "text.ts": {} }, /no language.ts/],
    ["fr", { "language.ts": { name: "F", tag: "f_r" } }, /language.ts: tag: expected a tag/],
    ["fr", { ...FRENCH, "pages.ts": {} }, /pages.ts is none of/],
    ["fr", { ...FRENCH, "page.ts": "export default {" }, /page.ts: /],
    ["fr", { ...FRENCH, "page.ts": "export const a = {};" }, /page.ts: expected export default/],
    ["fr", { ...FRENCH, "page.ts": { welcome: 1 } }, /page.ts: welcome: expected some text/],
    ["fr", { ...FRENCH, "page.ts": { continue_as: "{nom}" } }, /"continue_as" has \{nom\}/],
  ];
  for (const [code, files, why] of cases) {
    using folder = scratchFolder();
    await assert.rejects(liveServer({ language: [folderOf(folder.path, code, files)] }), why);
  }
});

// A language holds for its whole process, so this server has one of its own.
browserTest(
  "a title, one game and an added language, in text, over JSON and on the page",
  async () => {
    using folder = scratchFolder();
    const language = folderOf(folder.path, "fr", FRENCH);
    const flags = ["--built-in=tictactoe", "--title=<Café> & Jeux", "--language", language];
    await using server = await serveProcess(join(folder.path, "data"), flags);

    const ana = await server.player("Ana", { lang: "fr-CA" });
    assert.equal((await ana.request({ type: "leave" })).message, FRENCH["shared.ts"].not_in_room);
    assert.match((await ana.request({ type: "lang", lang: "de" })).message, /"zh"\|"fr"/);
    const { items: [{ name, summary }] } = await ana.ok("games");
    assert.deepEqual([name, summary], ["Morpion", "Three in a line, for two."]);
    await ana.ok("create", { game: "morpion" });

    const text = await typed(server.ports.text, "lang de\nlang fr\nhelp\nquit\n");
    assert.match(
      text,
      /Welcome to <Café> & Jeux[^]*Français: lang fr[^]*<Café> & Jeux parle français/,
    );

    assert.match(text, /English, Português, 中文, Français/);

    await pageBuilt(server.ports.web);
    await using browser = await launchBrowser();
    const page = await browser.open(`http://127.0.0.1:${server.ports.web}/`, {
      ...PHONE,
      locale: "fr-FR",
    });
    await page.getByRole("heading", { name: "Prenez place" }).waitFor();
    await page.getByLabel("Your name").fill("Bob");
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "Morpion", level: 1 }).waitFor();
    await page.locator(".front-page").getByRole("heading", { name: "Rules" }).waitFor();
    assert.equal(await page.title(), "<Café> & Jeux");
    await page.locator(".masthead").getByText("<Café> & Jeux").waitFor();
    await assertAccessible(page);
    await page.getByRole("button", { name: "Jouer" }).waitFor();
    await server.kill();
    assert.match(server.output.stderr, /nothing uses dropped_long_ago of shared.ts/);
  },
);

browserTest(
  "the page goes by way of the app when a session has ended, and comes back",
  async () => {
    let [visits, aheadMs] = [0, 0];
    const clock = Object.assign(Object.create(systemClock), { date: () => Date.now() + aheadMs });
    await using app = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      async (request) => {
        const back = new URL(request.url).searchParams.get("back");
        const token = await tokenFor("1", `Ana ${++visits}`, { exp: clock.date() / 1000 + 600 });
        return Response.redirect(`${url}#${back}&token=${token}`);
      },
    );
    const appUrl = `http://127.0.0.1:${app.addr.port}/`;
    await using server = await liveServer({ appSecret: SECRET, appUrl }, { clock });
    const url: string = `http://127.0.0.1:${server.ports.web}/`;
    await pageBuilt(server.ports.web);
    await using browser = await launchBrowser();
    const page = await browser.open(`${url}#/history`);
    await page.getByRole("link", { name: "Sign in" }).click();
    await page.getByRole("heading", { name: "Ana 1" }).waitFor();
    aheadMs += 600_000;
    await page.reload({ waitUntil: "commit" });
    await page.getByRole("heading", { name: "Ana 2" }).waitFor();
    assert.equal(page.url(), `${url}#/history`);
    await server.admin("POST", "rooms", { game: "tictactoe", room: "theirs", forUsers: ["2"] });
    await server.admin("POST", "rooms", { game: "dara", room: "mine", forUsers: ["1"] });
    await page.getByRole("link", { name: "Lobby" }).click();
    await page.getByText("Dara · 0/2", { exact: true }).waitFor();
    const joins = page.getByRole("link", { name: "Join" });
    assert.deepEqual(
      await joins.evaluateAll((all: HTMLAnchorElement[]) => all.map((a) => a.hash)),
      ["#/room/mine"],
    );
    await page.locator('[href="#/watch/mine"]').click();
    await page.getByRole("button", { name: "Take a seat" }).waitFor();
    await page.getByRole("button", { name: "Leave" }).click();
    await page.locator('[href="#/watch/theirs"]').click();
    await page.getByText("Waiting for players").waitFor();
    assert.equal(await page.getByRole("button", { name: "Take a seat" }).count(), 0);
    await page.getByRole("button", { name: "Leave" }).click();
    await page.getByText("Dara · 0/2", { exact: true }).waitFor();
    aheadMs += 600_000;
    await page.getByRole("button", { name: "Play now" }).first().click();
    await page.getByRole("button", { name: "Account: Ana 3" }).waitFor();
  },
);

Deno.test("the text port asks for the app's token, and takes one with the largest data", async () => {
  await using server = await liveServer({ ...QUIET, appSecret: SECRET });
  const line = `authenticate ${await tokenFor("1", "Ana", { data: "x".repeat(2046) })}\n`;
  const text = await typed(server.ports.text, `${line}create tictactoe\n${line}quit\n`);
  assert.match(text, /authenticate <token>[^]*Ana[^]*Your session is renewed/);
});

Deno.test("before signing in, nobody is told of a way in that the server lacks", async () => {
  await using ofApp = await liveServer({ ...QUIET, appSecret: SECRET });
  const help = await typed(ofApp.ports.text, "help\nquit\n");
  assert.match(help, /authenticate <token> +Sign in[^]*resume <token>/);
  assert.doesNotMatch(help, /guest|login|What is your name/);
  const { message } = await (await ofApp.connect()).refused("name_needed", "rooms");
  assert.match(message, /through its own site/);
  await using ofClass = await liveServer({ ...QUIET, access: "accounts" });
  assert.doesNotMatch(await typed(ofClass.ports.text, "help\nquit\n"), /as a guest/);
});

Deno.test("the dashboard's login page has the title, as text", async () => {
  await using server = await liveServer({ webPort: "off", title: "<Café>" });
  for (const path of ["", "login"]) {
    const url = `http://127.0.0.1:${server.ports.admin}/${path}`;
    const page = await (await fetch(url, { headers: { accept: "text/html" } })).text();
    assert.match(page, /<title>Sign in · &lt;Café&gt;<[^]*<h1>&lt;Café&gt; dashboard/);
  }
});

async function typed(port: number, lines: string) {
  const connection = await Deno.connect({ hostname: "127.0.0.1", port });
  await connection.writable.getWriter().write(new TextEncoder().encode(lines));
  return await new Response(connection.readable).text();
}

/** The first request builds it, which on a busy machine takes longer than a browser waits. */
async function pageBuilt(port: number) {
  await (await fetch(`http://127.0.0.1:${port}/`)).text();
}
