import assert from "node:assert/strict";
import { serverUrl } from "../../../clients/server_url.ts";
import { LineEditor } from "../../../terminal/line_editor.ts";
import { BUILT_IN_GAMES } from "../../../games/built_in.ts";
import { KeyDecoder } from "../../../terminal/keys.ts";
import { widthOf } from "../../../terminal/layout.ts";
import arena from "../../../examples/arena/game.ts";
import werewolf from "../../../examples/werewolf/game.ts";
import type { Game } from "../../../mod.ts";
import { liveServer } from "../../support/live.ts";
import { stillClock } from "../../support/still_clock.ts";
import { open } from "./open.ts";

const [UP, DOWN, RIGHT, LEFT] = [..."ABCD"].map((letter) => `\x1b[${letter}`);

Deno.test("from the name prompt through a match by cursor to a rematch and the lobby", async () => {
  await using server = await liveServer();
  const bo = await server.player("Bo");
  using ana = open(server.ports.json);
  ana.type("bo\r");
  await ana.see(/is in use[^]*Name: bo/);
  ana.type("\x15Ana\r");
  await ana.see(/> Tic-tac-toe/);
  ana.type("croom=den\r");
  await ana.see(/Waiting for 1 more/);
  await bo.ok("join", { room: "den" });
  for (const [keys, row, col] of [[UP + LEFT, 1, 0], [RIGHT, 1, 1]] as const) {
    await ana.see(/Your turn/);
    ana.type(`${keys}\r`);
    await ana.see(/Bo's turn/);
    await bo.act({ type: "mark", row, col });
  }
  await ana.see(/Your turn/);
  ana.type(" ");
  await ana.see(/b1 is taken/);
  ana.type("/c1\r\tgood game\r");
  await ana.see(/You win: three in a line[^]*<Ana> good game/);
  await bo.ok("rematch");
  await ana.see(/Bo asks for a rematch/);
  ana.type("r");
  await ana.see(/turn\./);
  ana.type("q");
  await ana.see(/gives the match up/);
  assert.equal((await bo.ok("look")).state.status, "playing");
  ana.type("l");
  await ana.see(/Quick play/);
  ana.type("l");
  await ana.see(/Jogo rápido[^]*Jogo da Velha/);
});

Deno.test("a room in the menu is joined, and a real-time game played by single keys", async () => {
  await using server = await liveServer();
  const bo = await server.player("Bo");
  await bo.ok("create", { game: "bombman", room: "pit", wish: { seat: 1 } });
  await bo.ok("ready");
  using ana = open(server.ports.json, { name: "Ana" });
  await ana.see(/pit +BombMan +waiting +1\/2 +Bo/);
  ana.type(DOWN.repeat(20) + "\r");
  await ana.see(/in one sitting, unrated/);
  ana.type("\r");
  await ana.see(/r: ready/);
  ana.type("r");
  await ana.see(/w a s d/);
  ana.type(`S${DOWN}`);
  const [bomb] = await bo.until(() => bo.state.view?.bombs.length > 0 && bo.state.view.bombs);
  assert.deepEqual([bomb.row, bomb.col], [3, 5]);
});

Deno.test("a game that the client does not know is drawn and read by the server", async () => {
  await using server = await liveServer();
  const bo = await server.player("Bo");
  await bo.ok("create", { game: "tictactoe", room: "den", wish: { symbol: "O" } });
  using ana = open(server.ports.json, { name: "Ana", games: [] });
  await ana.see(/Quick play/);
  ana.type("jden\r");
  await ana.see(/Press Enter to sit down/);
  ana.type("\r");
  await ana.see(/a {3}b {3}c/);
  ana.type("\rb2\r");
  await ana.see(/2 +\| X \|/);
});

Deno.test("a game that only the server has takes its keys, and its countdown runs", async () => {
  await using server = await liveServer({ games: [arena, werewolf] as Game[] });
  const bo = await server.player("Bo");
  using ana = open(server.ports.json, { name: "Ana" });
  await bo.ok("create", { game: "arena", room: "yard" });
  await ana.see(/Quick play/);
  ana.type("jyard\r");
  await ana.see(/Press Enter to sit down/);
  ana.type("\r");
  await ana.see(/arrows: Walk +f: Throw/);
  ana.type(LEFT);
  await ana.see(/[.+#@] < [.+#@]/);
  ana.type("q");

  await bo.ok("leave");
  await bo.ok("create", { game: "werewolf", room: "den", options: { seats: 5 } });
  for (const _ of [1, 2, 3]) await bo.ok("bot");
  await ana.see(/Quick play/);
  ana.type("jden\r");
  await ana.see(/Press Enter to sit down/);
  ana.type("\r");
  await ana.see(/Night 1 \(\d+ s left/);
  // Twice, since a fellow player's arrival may redraw it once.
  for (const _ of [1, 2]) {
    const [shown] = ana.screen().match(/\d+(?= s left)/)!;
    await ana.see(new RegExp(`Night 1 \\((?!${shown} )\\d+ s left`));
  }
});

Deno.test("a password is hidden while it is typed", async () => {
  await using server = await liveServer();
  await (await server.player("Ana")).ok("register", { password: "open sesame" });
  using ana = open(server.ports.json);
  ana.type("login Ana\ropen sesame");
  assert.match(ana.screen(), /Password: \*{11}$/);
  ana.type("\r");
  await ana.see(/Quick play/);
});

Deno.test("an account's name asks for its password, and no secret becomes a name", async () => {
  await using server = await liveServer();
  await (await server.player("Ana")).ok("register", { password: "open sesame" });
  using ana = open(server.ports.json);
  ana.type("logn Ana open sesame\r");
  await ana.see(/looks like a password[^]*Name: ?$/);
  ana.type("Ana\r");
  await ana.see(/Password: ?$/);
  ana.type("open sesam\r");
  await ana.see(/Wrong name or password[^]*Password: ?$/);
  ana.type("open sesame\r");
  await ana.see(/Quick play/);
});

Deno.test("a guest registers with a password that is typed twice and never shown", async () => {
  await using server = await liveServer({}, { clock: stillClock() });
  using ana = open(server.ports.json, { name: "Ana" });
  await ana.see(/Quick play/);
  assert.match(ana.screen(), /r: register/);
  ana.type("rshort\r");
  await ana.see(/A password has 8 to[^]*New password: ?$/);
  ana.type("open sesame");
  assert.match(ana.screen(), /New password: \*{11}$/);
  ana.type("\ropen sesamy");
  assert.match(ana.screen(), /The same again: \*{11}$/);
  ana.type("\r");
  await ana.see(/passwords differ[^]*New password: ?$/);
  ana.type("open sesame\ropen sesame\r");
  await ana.see(/You are registered/);
  assert.doesNotMatch(ana.screen(), /sesame|r: register/);
  await (await server.connect()).ok("login", { name: "Ana", password: "open sesame" });
});

Deno.test("every game fits any size of terminal, in every language", async () => {
  await using server = await liveServer();
  using ana = open(server.ports.json, { name: "安娜".repeat(12), color: true });
  for (const [index, { id, seats }] of BUILT_IN_GAMES.entries()) {
    await ana.client.request("lang", { lang: (["zh", "pt", "en"] as const)[index % 3] });
    await ana.client.request("create", { game: id });
    await ana.client.request("bot");
    await ana.client.request(seats.max > 2 ? "start" : "ready");
    await ana.client.until(({ status }) => status === "playing");
    await ana.client.request("say", { text: "你好 ".repeat(100) });
    for (const [columns, rows] of [[1, 1], [7, 3], [40, 12], [80, 24], [107, 24], [200, 60]]) {
      const { lines } = ana.app.frame({ columns, rows });
      assert.equal(lines.length, rows);
      assert.deepEqual(lines.filter((line) => widthOf(line) > columns), []);
    }
    await ana.client.request("leave");
  }
});

Deno.test("the input line edits whole characters, and scrolls to its caret", () => {
  const editor = new LineEditor({ maxLength: 1000 });
  for (const key of new KeyDecoder().push(`one twe\u0301\x7fo 你好${LEFT}很`)) editor.press(key);
  assert.equal(editor.text, "one two 你很好");
  assert.deepEqual(editor.draw("> ", 10), { line: "> wo 你很好", caret: 9 });
});

Deno.test("a server is named by host, port, URL or the link to its page", () => {
  const names = {
    "example.org": "tcp://example.org:2324",
    "example.org:99": "tcp://example.org:99",
    "::1": "tcp://[::1]:2324",
    "[::1]:99": "tcp://[::1]:99",
    "https://example.org/parlor/#/room/den": "wss://example.org/parlor/ws",
    "http://example.org:8000": "ws://example.org:8000/ws",
    "ws://example.org/ws": "ws://example.org/ws",
    "example.org:99999": null,
    "ftp://example.org": null,
  };
  for (const [name, url] of Object.entries(names)) assert.equal(serverUrl(name), url);
});

Deno.test("a game that only the server has is named, explained and ended in words", async () => {
  await using server = await liveServer();
  const bo = await server.player("Bo");
  await bo.ok("create", { game: "tictactoe", room: "den" });
  using ana = open(server.ports.json, { games: [], name: "Ana" });
  await ana.see(/> Tic-tac-toe/);
  await ana.client.request("join", { room: "den" });
  await ana.see(/Tic-tac-toe - den[^]*\?: rules/);
  for (const col of [0, 1]) {
    await bo.act({ type: "mark", row: 0, col });
    await ana.client.act({ type: "mark", row: 1, col });
  }
  await bo.act({ type: "mark", row: 0, col: 2 });
  await ana.see(/Bo wins: three in a line/);
});

Deno.test("the server words the events of a game that only it has, once each", async () => {
  await using server = await liveServer();
  const bo = await server.player("Bo");
  await bo.ok("create", { game: "tictactoe", room: "den" });
  using ana = open(server.ports.json, { games: [], name: "Ana", spoken: true });
  await ana.see(/Quick play/);
  await ana.client.request("join", { room: "den" });
  await bo.ok("act", { text: "b2" });
  await ana.see(/Bo marks b2/);
  await ana.client.request("act", { text: "a1" });
  await bo.ok("act", { text: "c3" });
  await ana.see(/Bo marks c3/);
  assert.equal(ana.screen().match(/Bo marks b2/g)!.length, 1);
  ana.type("#");
  await ana.see(/Bo marks c3[^]*Bo marks b2[^]*Bo marks c3/);
});

Deno.test("the server's title heads the screen and the welcome", async () => {
  await using server = await liveServer({ title: "Nim Club" });
  using ana = open(server.ports.json);
  await ana.see(/^ Nim Club[^]*Welcome to Nim Club\./);
  ana.type("Ana\r");
  await ana.see(/^ Nim Club[^]*Quick play/);
});

Deno.test("a whisper, a challenge, and the way out of a match and back through your games", async () => {
  await using server = await liveServer();
  const bo = await server.player("Bo");
  using ana = open(server.ports.json, { name: "Ana" });
  await ana.see(/> Tic-tac-toe/);
  ana.type("tBo\rhello\r");
  await bo.until(() => bo.all("whisper")[0]?.text === "hello");
  await bo.ok("challenge", { name: "Ana", game: "tictactoe", room: "den" });
  await bo.ok("say", { text: "sit down" });
  await ana.see(/Invitations\n> Bo +Tic-tac-toe/);
  ana.type("\r");
  await ana.see(/Bo's turn[^]*<Bo> sit down/);
  await bo.act({ type: "mark", row: 0, col: 0 });
  ana.type("qp");
  await ana.see(/Your games\n> den +Tic-tac-toe +your turn/);
  await bo.ok("leave");
  await ana.see(/While you were away/);
  ana.type(`${DOWN}vBo\rroom=again\r`);
  await bo.until(() => bo.all("invitation")[0]?.room === "again");
});

Deno.test("keys decline a draw, allow a takeback and abort", async () => {
  await using server = await liveServer();
  const bo = await server.player("Bo");
  await bo.ok("create", { game: "tictactoe", room: "den" });
  using ana = open(server.ports.json, { name: "Ana" });
  await ana.see(/Quick play/);
  ana.type("jden\r");
  await ana.see(/Press Enter to sit down/);
  ana.type("\r");
  await ana.see(/<: take back/);
  await bo.ok("draw");
  await ana.see(/Bo offers a draw[^]*!: decline/);
  ana.type("!");
  await bo.until(() => bo.all("notice").some(({ code }) => code === "offer_declined"));
  await bo.ok("act", { text: "b2" });
  await bo.ok("takeback");
  await ana.see(/Bo asks to take a move back/);
  ana.type("<");
  await ana.see(/Bo takes a move back/);
  ana.type("q");
  await ana.see(/a: abort/);
  ana.type("a");
  await ana.see(/the match was aborted/);
});

Deno.test("an app's user comes in by a token at the name prompt", async () => {
  const authenticate = (token: string) => token === "a.b.c" ? { id: 1, name: "Ana" } : null;
  await using server = await liveServer({ authenticate });
  using ana = open(server.ports.json);
  ana.type("authenticate a.b.c\r");
  await ana.see(/> Tic-tac-toe/);
});

Deno.test("a shared screen is hosted by keys: a kick and another match", async () => {
  await using server = await liveServer();
  const [bo, cy, di] = await Promise.all(["Bo", "Cy", "Di"].map((name) => server.player(name)));
  using tv = open(server.ports.json, { name: "TV" });
  await tv.see(/> Tic-tac-toe/);
  tv.type("croom=den screen\r");
  await tv.see(/hosting[^]*Waiting for 2 more/);
  await bo.ok("join", { room: "den" });
  await tv.see(/k: kick/);
  tv.type("kbo\r");
  await tv.see(/Bo has left/);
  for (const guest of [cy, di]) await guest.ok("join", { room: "den" });
  await tv.see(/You can start the match now\./);
  tv.type("s");
  await cy.until(() => cy.state.status === "playing");
  await cy.ok("resign");
  await di.until(() => di.state.status === "over");
  await tv.see(/Di wins[^]*r: rematch/);
  tv.type("r");
  await di.until(() => di.state.status === "playing");
  await tv.see(/'s turn/);
  tv.type("q");
  await tv.see(/a: abort/);
  tv.type("a");
  await di.until(() => di.state.result?.reason === "aborted");
});

Deno.test("a screen reader hears the terms, and then only what is new", async () => {
  await using server = await liveServer();
  const bo = await server.player("Bo");
  const options = { bankMs: 60_000 };
  await bo.ok("create", { game: "tictactoe", room: "den", options, wish: { seat: 1 } });
  using ana = open(server.ports.json, { name: "Ana", spoken: true });
  await ana.see(/Quick play\r\nTic-tac-toe, /);
  await ana.client.request("watch", { room: "den" });
  ana.type("j");
  await ana.see(/clock 1\+0[^]*Press Enter to sit down/);
  assert.equal((await bo.ok("look")).state.status, "waiting");
  ana.type("\r");
  await ana.see(/Your turn[^]*Free: a1, b1/);
  ana.type("/b2\r");
  await ana.see(/Bo's turn[^]*You, X: b2/);
  await bo.ok("act", { text: "a1" });
  await ana.see(/Bo, O: a1/);
  const heard = ana.screen();
  assert.equal(heard.match(/You, X: b2/g)!.length, 1);
  assert.ok(!heard.includes("\x1b") && !heard.includes("---"));
  ana.type("\r");
  assert.match(ana.screen().slice(heard.length), /^You, X: b2.\r\nBo, O: a1.\r\nFree/);
});

Deno.test("a menu that is longer than the screen says so", async () => {
  await using server = await liveServer({ games: [werewolf, arena] });
  for (let at = 0; at < 12; at++) {
    await (await server.player(`Host ${at}`)).ok("create", { game: "dara", room: `room${at}` });
  }
  using ana = open(server.ports.json, { name: "Ana" });
  await ana.see(/more below/);
  ana.type(DOWN.repeat(40));
  await ana.see(/^(?![^]*more below)[^]*> room/);
});
