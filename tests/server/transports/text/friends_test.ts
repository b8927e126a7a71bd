import assert from "node:assert/strict";
import nim from "../../../../examples/nim.ts";
import werewolf from "../../../../examples/werewolf/game.ts";
import { liveServer } from "../../../support/live.ts";
import { FakeWire } from "./fake_wire.ts";
import { TextClient } from "./text_client.ts";

Deno.test("friends challenge, whisper, step away and come back by typed commands", async () => {
  await using server = await liveServer();
  const connect = async (line: string, expected: RegExp) => {
    const client = await TextClient.connect(server.ports.text, "telnet");
    return Object.assign(client, { greeting: await client.type(line, expected) });
  };
  using ana = await connect("Ana", /Hello/);
  using bo = await connect("Bo Li", /resume (\w{16})/);
  await ana.type('tell "bo li" a game?', /Sent to Bo Li/);
  await bo.expect(/<Ana, to you> a game\?/);
  await ana.type('challenge "Bo Li" tictactoe room=den', /Bo Li has your challenge/);
  await ana.type("say welcome", /<Ana> welcome/);
  await bo.expect(/Ana challenges you to Tic-tac-toe/);
  await bo.type("accept", /Said here earlier:[^]*<Ana> welcome/);
  await ana.type("park", /join den/);
  await ana.type("seats", /den +Tic-tac-toe +Bo Li +your turn/);
  await bo.type("resign", /Ana wins/);
  await ana.expect(/While you were away[^]*You win/);
  using second = await connect(`resume ${bo.greeting[1]}`, /Welcome back/);
  await second.type("block Ana", /no more from Ana/);
  await bo.type("block", /You block: Ana/);
  await ana.type('tell "Bo Li" hm', /takes no messages/);
  await ana.type("help friends", /challenge <name> <game>/);
  await ana.type("quit", /erases your name and your history/);
  await ana.type("no", /Cancelled/);
  await ana.type("quit\r\nquit", /Goodbye/);
});

Deno.test("a second terminal hears of a challenge that is gone, and of a new account", async () => {
  await using server = await liveServer();
  using ana = await TextClient.connect(server.ports.text, "telnet");
  const [, token] = await ana.type("Ana", /resume (\w{16})/);
  using second = await TextClient.connect(server.ports.text, "telnet");
  await second.type("lang pt", /portugu/i);
  await second.type(`resume ${token}`, /de volta, Ana/);
  const bo = await server.player("Bo");
  await bo.ok("challenge", { name: "Ana", game: "dara" });
  await ana.expect(/Bo challenges you/);
  await bo.ok("leave");
  await ana.expect(/Bo's invitation was answered on another device, or has ended/);
  await ana.type("news", /Bo challenged you to Dara/);
  await second.type("register longenough", /login/);
  await ana.expect(/You are registered/);
});

Deno.test("a turn in another room is told once, and nothing is polled for", () => {
  const wire = FakeWire.named();
  const seat = { type: "seat", room: "den", game: "dara", status: "playing", others: ["Bo"] };
  const heard = [false, true, true].map((yourTurn) =>
    wire.push({ ...seat, yourTurn }).includes("your turn in den")
  );
  wire.wait(60_000);
  assert.deepEqual([heard, wire.commands], [[false, true, false], []]);
});

Deno.test("offers are made, declined and agreed by typed commands", async () => {
  await using server = await liveServer();
  using ana = await TextClient.connect(server.ports.text, "telnet");
  await ana.type("Ana", /Hello/);
  const bo = await server.player("Bo");
  await bo.ok("create", { game: "tictactoe", room: "den", slow: true, wish: { symbol: "O" } });
  await ana.type("join den\r\nyes", /Your turn/);
  await ana.type("takeback", /no move to take back/);
  await bo.ok("draw");
  await ana.expect(/Bo offers a draw/);
  await ana.type("decline", /The offer is declined/);
  await ana.type("b2\r\ntakeback", /You have asked to take your move back/);
  await bo.ok("takeback");
  await ana.expect(/Ana takes a move back[^]*Your turn/);
  await ana.type("a1\r\nmoves", /marks a1/);
  await bo.ok("park");
  await ana.expect(/Bo is away/);
  await ana.type("abort", /No winner: the match was aborted/);
});

Deno.test("a name with spaces needs quotes only where it is in doubt", async () => {
  await using server = await liveServer();
  const [rui, melo] = [await server.player("Rui"), await server.player("Rui Melo")];
  await server.player("João Ávila");
  using ana = await TextClient.connect(server.ports.text, "telnet");
  await ana.type("Ana", /Hello/);
  await ana.type("reply hm", /Nobody has whispered/);
  await ana.type("tell Rui Melo secret", /could mean "Rui" or "Rui Melo"/);
  for (const unfinished of ["M\tsecret", "M\t secret", "Mello secret"]) {
    await ana.type(`tell Rui ${unfinished}`, /could mean "Rui" or "Rui Melo"/);
  }
  await ana.type("tell joão ávila hello there", /Sent to João Ávila/);
  await ana.type("who", /Rui Melo/);
  await ana.type("tell Rui M\tsecret", /Sent to Rui Melo/);
  assert.deepEqual((await rui.ok("news")).items, []);
  assert.partialDeepStrictEqual((await melo.ok("news")).items, [{ text: "secret" }]);
  await rui.ok("tell", { name: "Ana", text: "and me?" });
  await ana.expect(/and me/);
  await ana.type("reply you too", /Sent to Rui\./);
  await ana.type("tell Rui hello", /Sent to Rui\./);
  await ana.type("challenge Rui dara dara", /could mean "Rui" or "Rui dara"/);
  await ana.type("challenge Rui Melo jogo da velha 5+3", /clock 5\+3[^]*Rui Melo has your/);
  assert.partialDeepStrictEqual((await melo.ok("news")).items[0].options, {
    bankMs: 300_000,
    incrementMs: 3000,
  });
});

Deno.test("terms are shown before a seat is taken", async () => {
  await using server = await liveServer();
  const bo = await server.player("Bo");
  await bo.ok("register", { password: "long enough" });
  using ana = await TextClient.connect(server.ports.text, "telnet");
  await ana.type("Ana", /Hello/);
  await bo.ok("challenge", { name: "Ana", game: "battleship", room: "den", slow: true });
  await ana.expect(/Bo \(1000\) challenges[^]*slow game, 3d a move, unrated[^]*board: 100/);
  await ana.type("register longenough1", /You are registered/);
  await ana.type("peek den", /Bo \(1000\)[^]*slow game, 3d a move, rated/);
  await (await server.player("Di")).ok("create", {
    game: "dara",
    room: "ours",
    for: ["Cy"],
    slow: true,
  });
  await ana.type("peek ours", /The seats in ours are kept for others/);
  await ana.type("lang pt\r\npeek ours", /reservados para outros/);
  await ana.type("lang zh\r\npeek ours", /已为他人保留/);
  await (await server.player("Cy")).ok("join", { room: "ours" });
  await ana.type("lang en\r\npeek ours", /No seat is free/);
});

Deno.test("a game that has no events does not deny its moves", async () => {
  await using server = await liveServer({ games: [nim] });
  using ana = await TextClient.connect(server.ports.text, "telnet");
  await ana.type("Ana\r\ncreate nim room=den", /den/);
  await (await server.player("Bo")).ok("join", { room: "den" });
  await ana.expect(/Your turn/);
  await ana.type("2", /Stones left: 13/);
  await ana.type("moves", /No move has been put into words/);
});

Deno.test("a terminal hosts a shared screen, kicks by name and calls another match", async () => {
  await using server = await liveServer();
  using tv = await TextClient.connect(server.ports.text, "telnet");
  using bo = await TextClient.connect(server.ports.text, "telnet");
  await tv.type("TV", /Hello/);
  await bo.type("Bo Li", /Hello/);
  await tv.type("create battleship room=den screen", /hosting[^]*Guests type: join den/);
  await bo.type("join den", /Waiting for 1 more/);
  await tv.type("kick Zed", /Nobody called Zed/);
  await tv.type("kick bo li", /Bo Li has left/);
  await bo.expect(/The host has removed you from the room den/);
  const guests = [await server.player("Ana"), await server.player("Cy")];
  for (const guest of guests) await guest.ok("join", { room: "den" });
  await tv.type("start", /Ana, Cy/);
  await (await server.player("Di")).ok("join", { room: "den", wait: true });
  await tv.expect(/In line: Di/);
  for (const guest of guests) await guest.ok("leave");
  await tv.expect(/Type rematch to seat everyone again/);
  await tv.type("rematch", /Di sits down/);
});

Deno.test("join asks a person before a clock or a rating is at stake, and a script never", async () => {
  await using server = await liveServer();
  const bo = await server.player("Bo");
  await bo.ok("register", { password: "long enough" });
  using ana = await TextClient.connect(server.ports.text, "telnet");
  using script = await TextClient.connect(server.ports.text, "raw");
  await ana.type("Ana", /Hello/);
  await script.type("Cy", /Hello/);
  const open = async (room: string, options = {}) => {
    await bo.request({ type: "leave" });
    await bo.ok("create", { game: "dara", room, options });
  };
  await open("plain");
  await ana.type("join plain", /turn\./);
  await open("blitz", { bankMs: 60_000 });
  await script.type("rooms", /blitz +Dara, clock 1\+0 +waiting/);
  await ana.type("join blitz", /clock 1\+0, unrated[^]*Type yes to sit down/);
  await ana.type("", /Cancelled/);
  assert.equal((await bo.ok("look")).state.status, "waiting");
  await script.type("join blitz", /Clocks: /);
  await ana.type("register longenough1", /You are registered/);
  await open("rated");
  await ana.type("join rated", /a move, rated[^]*Type yes to sit down/);
  await ana.type("y", /turn\./);
  await ana.type("park", /join rated/);
  await ana.type("join rated", /turn\./);
  await open("seen", { bankMs: 60_000 });
  await ana.type("peek seen\r\njoin seen", /Clocks: /);
});

Deno.test("one who steps out is away, and a rematch is not called a challenge", async () => {
  await using server = await liveServer();
  const bo = await server.player("Bo");
  using ana = await TextClient.connect(server.ports.text, "telnet");
  await ana.type("Ana", /Hello/);
  await bo.ok("play", { game: "dara" });
  await ana.type("play dara", /turn\./);
  const { room } = (await bo.ok("look")).state;
  assert.match(room, /^\w{3}-\w{3}$/);
  await bo.ok("park");
  await ana.expect(/Bo is away/);
  await bo.ok("join", { room });
  await ana.type("leave", /lobby/);
  await bo.ok("rematch");
  await ana.expect(/Bo asks you for a rematch of Dara/);
});

Deno.test("whoever asks for a rematch hears of an invitation, if one went", async () => {
  await using server = await liveServer();
  const bo = await server.player("Bo");
  using ana = await TextClient.connect(server.ports.text, "telnet");
  await ana.type("Ana", /Hello/);
  await bo.ok("create", { game: "dara", room: "den" });
  await ana.type("join den", /turn\./);
  await bo.ok("leave");
  await ana.expect(/You win/);
  await ana.type("rematch", /Bo has been sent an invitation to the rematch/);
  await bo.until(() => bo.all("invitation").length === 1);

  await bo.ok("join", { room: "den" });
  await ana.expect(/turn\./);
  await ana.type("resign\r\nrematch", /Ana asks for a rematch/);
  await bo.ok("leave");
  assert.doesNotMatch((await ana.expect(/[^]*Waiting for 1 more/))[0], /invitation/);
});

Deno.test("an app's user is not welcomed back on a first visit", async () => {
  await using server = await liveServer({ authenticate: () => ({ id: 1, name: "Ana" }) });
  using ana = await TextClient.connect(server.ports.text, "telnet", /Sign in with a token/);
  await ana.type("authenticate a.b.c", /Hello, Ana\./);
});

Deno.test("a room to drop into begins by itself, so nobody is told to start it", () => {
  const waiting = {
    room: "yard",
    game: "treasure",
    status: "waiting",
    seat: 0,
    host: 0,
    view: null,
  };
  const players = [{ seat: 0, name: "Ana", connected: true }];
  const told = [{}, { dropIn: true }].map((more) => {
    const state = { ...waiting, players, seats: { min: 1, max: 30, ...more } };
    return FakeWire.named().push({ type: "state", state }).includes("Type start");
  });
  assert.deepEqual(told, [true, false]);
});

Deno.test("moves passes over pages with nothing to tell, and has the server word a drop-in match", () => {
  const wire = FakeWire.named();
  const players = [{ seat: 0, name: "Ana", connected: true }];
  const seats = { min: 1, max: 30, dropIn: true };
  const state = { room: "yard", game: "treasure", status: "waiting", seat: 0, view: null };
  wire.push({ type: "state", state: { ...state, players, seats } });
  wire.holding = true;
  wire.send("moves\r\n");
  wire.answer({ next: "1024" });
  wire.answer({ items: [{ seq: 1030, events: [{}], lines: ["Uma scores."] }] });
  assert.deepEqual(wire.commands.at(-1), { type: "moves", cursor: "1024", text: true });
  const shown = wire.terminal.take();
  assert.match(shown, /Uma scores/);
  assert.doesNotMatch(shown, /more/);
});

Deno.test("those whom a rematch of many unseats are told, and nothing is said twice", async () => {
  await using server = await liveServer({ games: [werewolf] });
  using ana = await TextClient.connect(server.ports.text, "telnet");
  await ana.type("Ana", /Hello/);
  await ana.type("create werewolf 3d", /timers of its own/);
  await ana.type("create werewolf room=den", /Waiting for 4 more/);
  const others = await Promise.all(["Bo", "Cy", "Di", "Ed"].map((name) => server.player(name)));
  for (const other of others) await other.ok("join", { room: "den" });
  await ana.type("start", /Night 1/);
  await others[0].ok("say", { text: "only for me, or for wolves" });
  for (const other of others) await other.request({ type: "resign" });
  await ana.expect(/Type rematch/);
  await others[0].ok("say", { text: "again?" });
  await others[0].ok("rematch");
  const [told] = await ana.expect(/[^]*To take a seat/);
  assert.match(told, /Bo asks for a rematch. You are watching/);
  const [seated] = await ana.type("rematch\r\nsay here", /[^]*<Ana> here/);
  assert.doesNotMatch(seated, /To take a seat|Said here earlier/);
});

Deno.test("a replay tells of a takeback, and a parked seat of its hold", async () => {
  await using server = await liveServer();
  using ana = await TextClient.connect(server.ports.text, "telnet");
  await ana.type("Ana", /Hello/);
  await ana.type("create tictactoe unrated room=den", /Waiting for 1 more/);
  const bo = await server.player("Bo");
  await bo.ok("join", { room: "den" });
  await ana.type("b2", /Bo's turn/);
  await ana.type("takeback", /takeback|back/);
  await bo.ok("takeback");
  await ana.type("create dara", /First park to keep it/);
  await ana.type("park", /Your seat in den is held for (2 minutes|1\d\d seconds)/);
  await ana.type("register longenough", /login/);
  await ana.type("quit", /den/);
  await ana.type("no", /Cancelled/);
  await bo.ok("resign");
  await ana.type(`replay ${bo.state.match}`, /step 0|0 of/i);
  await ana.type("2", /Ana takes a move back/);
});
