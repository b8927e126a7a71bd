/** The text port through the programs that people really use. */
import assert from "node:assert/strict";
import { liveServer } from "../../../support/live.ts";
import { needs } from "../../../support/programs.ts";
import { inTmux } from "../../../support/tmux.ts";

const telnet = needs("telnet");
const nc = needs("nc", "netcat-openbsd");
const tintin = needs("tt++", "tintin++", ["/usr/games"]);

const OPTIONS = { rateLimit: 0, adminPort: "off" } as const;
/** Hanzi that end in each of the 64 continuation bytes of UTF-8. */
const EVERY_BYTE = Array.from({ length: 64 }, (_, low) => String.fromCodePoint(0x5400 + low)).join(
  "",
);
const LINES = ["“ok” JOÃO", "现在在哪", EVERY_BYTE.slice(0, 32), EVERY_BYTE.slice(32)];

const CLIENTS = [
  ["telnet", telnet, (port: number) => `telnet 127.0.0.1 ${port}`],
  ["telnet with no cursor", telnet, (port: number) => `TERM=dumb telnet 127.0.0.1 ${port}`],
  ["nc", nc, (port: number) => `nc 127.0.0.1 ${port}`],
  [
    "TinTin++",
    tintin,
    (port: number, home: string) =>
      `HOME=${home} ${tintin.path} -G -e '#config charset UTF-8; #session s 127.0.0.1 ${port}'`,
  ],
] as const;

for (const [name, { test }, command] of CLIENTS) {
  test(`${name} carries every byte of UTF-8, and is told truly of single keys`, async () => {
    await using server = await liveServer(OPTIONS);
    const bo = await server.player("Bo");
    await using user = await inTmux((home) => command(server.ports.text, home));
    await user.see(/What is your name/);
    // Once a line has been there and back, the negotiation that came before it is over.
    await user.type("lang en", /What is your name[^]*What is your name/);
    await user.type("李明", /Hello, 李明\./);
    for (const line of LINES) await user.type(`say ${line}`, new RegExp(`<李明> ${line}`));
    await bo.ok("ping");
    assert.deepEqual(bo.all("chat").map(({ text }) => text), LINES);
    await user.type("keys on", name === "telnet" ? /by single keys/ : /sends whole lines/);
  });
}

telnet.test("telnet has a prompt that chat never breaks, history, and completion", async () => {
  await using server = await liveServer(OPTIONS);
  const bia = await server.player("Bia Souza");
  await using user = await inTmux(() => `telnet 127.0.0.1 ${server.ports.text}`);
  await user.see(/your name[^]*>$/);
  await user.type("Ana", /Hello, Ana/);
  await user.write("say half typed");
  await user.see(/> say half typed$/);
  await bia.ok("say", { text: "ping" });
  await user.see(/\n<Bia Souza> ping\n> say half typed$/);
  await user.press("Home", "Right", "Right", "Right", "Right", "DC", "c", "Enter");
  await user.see(/<Ana> calf typed\n>$/);
  await user.press("Up");
  await user.see(/\n> say calf typed$/);
  await user.press("C-u", "p", "r", "o", "Tab", "b", "Tab");
  await user.see(/> profile Bia Souza$/);
  await user.press("C-c");
  await user.see(/Souza \^C\nType quit to go/);
  await user.type("register", /New password/);
  await user.type("open sesame", /The same again/);
  const screen = await user.type("open sesame", /You are registered/);
  await user.press("Up");
  await user.see(/\n> register$/);
  assert.doesNotMatch(screen, /sesame/);
});

telnet.test("telnet by lines is shown the answers to Ctrl-C and to AYT", async () => {
  await using server = await liveServer(OPTIONS);
  await using user = await inTmux(() => `TERM=dumb telnet 127.0.0.1 ${server.ports.text}`);
  await user.see(/What is your name/);
  await user.press("Down");
  await user.type("Ana", /Hello, Ana\./);
  await user.press("C-c");
  await user.see(/Type quit to go/);
  await user.press("C-]");
  await user.see(/telnet>$/);
  await user.type("send ayt", /Parlor is here/);
});

Deno.test("a browser on the text port is sent to the play page, and makes no player", async () => {
  await using server = await liveServer(OPTIONS);
  const response = await fetch(`http://127.0.0.1:${server.ports.text}/`, { redirect: "manual" });
  await response.body?.cancel();
  assert.equal(response.headers.get("location"), `http://127.0.0.1:${server.ports.web}/`);
  assert.equal(server.core.gate.connections, 0);
});
