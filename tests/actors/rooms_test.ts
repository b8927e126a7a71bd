import assert from "node:assert/strict";
import { mark, winRound } from "../support/moves.ts";
import { TestParlor } from "../support/parlor.ts";

Deno.test("a move's update reaches everyone, ahead of its ok, and seq rises by one", async () => {
  await using parlor = await TestParlor.start();
  const [a, b] = await parlor.match("tictactoe");
  const watcher = await parlor.player("watcher");
  await watcher.ok("watch", { room: "R" });
  const { seq } = a.state;
  await b.refused("not_your_turn", "act", { action: mark(0, 0) });
  await b.ok("say", { text: "hi" });
  assert.equal((await a.act(mark(0, 0))).seq, seq + 1);
  assert.deepEqual(a.messages.slice(-2).map(({ type }) => type), ["update", "ok"]);
  for (const client of [a, b, watcher]) {
    assert.deepEqual([client.state.seq, client.state.view.board[0]], [seq + 1, "X.."]);
    assert.deepEqual(client.all("chat"), [{
      type: "chat",
      from: "r1",
      text: "hi",
      room: "r",
      line: 1,
    }]);
  }
  assert.equal(watcher.state.seat, null);
  await watcher.refused("not_seated", "act", { action: mark(1, 1) });
});

Deno.test("a refusal names its cause in the player's language, and changes nothing", async () => {
  await using parlor = await TestParlor.start();
  const [a, b] = await parlor.match("tictactoe");
  await a.act(mark(1, 1));
  const { state } = await b.ok("look");
  await b.ok("lang", { lang: "pt" });
  assert.match(
    (await b.refused("illegal_action", "act", { action: mark(1, 1) })).message,
    /b2 está ocupada/,
  );
  assert.match(
    (await b.refused("bad_request", "act", { action: { type: "mark", row: "x" } })).message,
    /action\.row/,
  );
  assert.match((await b.refused("bad_request", "act")).message, /action/);
  assert.match((await b.refused("bad_request", "act", { text: "zz" })).message, /como b2/);
  assert.deepEqual((await b.ok("look")).state, state);
  assert.equal(state.legal.length, 8);
  await b.ok("act", { text: "A1" });
  assert.match((await b.ok("look", { text: true })).lines[1], /1 +O /);
});

Deno.test("a mistake in create names it, and leaves no room", async () => {
  await using parlor = await TestParlor.start();
  const a = await parlor.player("a");
  for (
    const [code, fields, words] of [
      ["no_such_game", { game: "chess" }, /chess.*tictactoe/],
      ["bad_request", { game: "dara", options: { colour: 1 } }, /colour.*rules/],
      ["bad_request", { game: "tictactoe", options: { rounds: 0 } }, /rounds takes 1\.\.1000/],
      ["bad_request", { game: "tictactoe", preset: "x" }, /preset x.*classic/],
      ["bad_request", { game: "tictactoe", wish: { symbol: "Z" } }, /wish\.symbol/],
      ["bad_request", { game: "dara", wish: { seat: 2 } }, /wish\.seat/],
      ["bad_request", { game: "battleship", options: { size: 5 } }, /59/],
      ["too_long", { game: "dara", room: "x".repeat(25) }, /24/],
    ] as const
  ) assert.match((await a.refused(code, "create", fields)).message, words);
  assert.deepEqual((await a.ok("rooms")).items, []);
});

Deno.test("a private room is joined by name, but neither listed nor named in who", async () => {
  await using parlor = await TestParlor.start();
  const [a, b] = [await parlor.player("a"), await parlor.player("b")];
  const { room } = await a.ok("create", {
    game: "dara",
    private: true,
    options: { seed: "s3cret" },
  });
  assert.deepEqual((await b.ok("rooms")).items, []);
  assert.deepEqual((await b.ok("who")).items.map((p: { room: null }) => p.room), [null, null]);
  assert.equal((await b.ok("join", { room })).seat, 1);
  assert.ok(b.state.seeded && !JSON.stringify(b.messages).includes("s3cret"));
});

Deno.test("on a clash of wishes the later player gets the other symbol, and is told", async () => {
  await using parlor = await TestParlor.start();
  const [a, b] = [await parlor.player("a"), await parlor.player("b")];
  for (const client of [a, b]) {
    await client.ok("play", { game: "Jogo da Velha", wish: { symbol: "O" } });
  }
  assert.deepEqual([b.state.view.symbols, b.state.view.turn], [["O", "X"], 1]);
  assert.deepEqual(b.all("update")[0].events, [{ type: "clash", seat: 1, symbol: "X" }]);
});

Deno.test("only the host starts, with enough players, and bombman only when both are ready", async () => {
  await using parlor = await TestParlor.start();
  const [a, b] = [await parlor.player("a"), await parlor.player("b")];
  await a.ok("create", { game: "bombman", room: "r" });
  await a.refused("too_few_players", "start");
  await a.refused("already_in_room", "play", { game: "dara" });
  await b.ok("join", { room: "r" });
  await b.refused("not_host", "start");
  await a.ok("ready");
  await a.refused("not_ready", "start");
  await b.ok("ready");
  assert.equal(a.state.status, "playing");
});

for (const [how, reason] of [["resign", "resigned"], ["leave", "resigned"], ["quit", "resigned"]]) {
  Deno.test(`${how} loses a duel`, async () => {
    await using parlor = await TestParlor.start();
    const [a, b] = await parlor.match("dara");
    await a.ok(how);
    assert.deepEqual([b.state.status, b.state.result], ["over", { winners: [1], reason }]);
  });
}

Deno.test("among many, one who leaves is out with its score, and the last person out ends it", async () => {
  await using parlor = await TestParlor.start();
  const [a, b, c] = [await parlor.player("a"), await parlor.player("b"), await parlor.player("c")];
  await a.ok("create", { game: "battleship", room: "r", options: { seats: 4 } });
  await a.ok("bot");
  for (const client of [b, c]) await client.ok("join", { room: "r" });
  await a.ok("leave");
  await b.ok("resign");
  await b.refused("not_playing", "act", { action: { type: "fire", row: 0, col: 0 } });
  await c.act({ type: "fire", row: 0, col: 0 });
  await c.ok("resign");
  assert.deepEqual([b.state.result.reason, b.state.result.ranking.length], ["abandoned", 4]);
  assert.equal(b.all("update").at(-1).view.ships.length, 21);
});

Deno.test("a duel's rematch starts when both have asked, and carries the score on", async () => {
  await using parlor = await TestParlor.start();
  const [a, b] = await parlor.match("tictactoe");
  await a.refused("not_over", "rematch");
  await winRound(a, b);
  const { match } = a.state;
  await a.ok("rematch");
  assert.deepEqual([b.state.status, b.state.players[0].rematch], ["over", true]);
  await b.ok("rematch");
  assert.deepEqual([a.state.status, a.state.view.score], ["playing", [1, 0]]);
  assert.notEqual(a.state.match, match);
});

Deno.test("a rematch of many waits, seating those who ask", async () => {
  await using parlor = await TestParlor.start();
  const [a, b, c] = await parlor.match("battleship", { timeLimitMs: 1000 }, 3);
  await parlor.clock.advance(1000);
  await c.ok("rematch");
  assert.deepEqual([a.state.status, a.state.seat, c.state.seat], ["waiting", null, 0]);
  await a.ok("rematch");
  await a.ok("start");
  assert.deepEqual(b.state.players.map(({ name }: { name: string }) => name), ["r2", "r0"]);
  assert.deepEqual([a.state.seat, b.state.seat, b.state.status], [1, null, "playing"]);
});

Deno.test("the turn clock warns, starts anew with each move, and then loses the duel", async () => {
  await using parlor = await TestParlor.start();
  const [a, b] = await parlor.match("tictactoe");
  await parlor.clock.advance(269_999);
  assert.deepEqual(a.all("notice"), []);
  await parlor.clock.advance(1);
  assert.match(a.all("notice")[0].message, /^30 seconds/);
  await a.act(mark(0, 0));
  await parlor.clock.advance(299_999);
  assert.deepEqual([b.state.status, b.all("notice").length, a.all("notice").length], [
    "playing",
    1,
    1,
  ]);
  await parlor.clock.advance(1);
  assert.deepEqual([b.state.result.winners, b.state.result.reason], [[0], "timeout"]);
});

Deno.test("among many, running out of time costs the turn and a shot", async () => {
  await using parlor = await TestParlor.start();
  const [a] = await parlor.match("battleship", { turns: true, turnMs: 1000 }, 3);
  await parlor.clock.advance(1000);
  assert.deepEqual([a.state.view.turn, a.state.view.players[0].left], [1, 19]);
});

Deno.test("a dropped player's seat is held, then given up", async () => {
  await using parlor = await TestParlor.start();
  const [a, b] = await parlor.match("dara");
  await a.close();
  assert.equal(b.state.players[0].connected, false);
  assert.match(
    (await parlor.connect().refused("name_taken", "hello", { name: "R0" })).message,
    /resume <token>/,
  );
  await parlor.clock.advance(119_000);
  const again = await parlor.resume(a);
  assert.deepEqual([again.resumed.room, again.resumed.seat, b.state.players[0].connected], [
    "r",
    0,
    true,
  ]);
  await again.close();
  await parlor.clock.advance(119_999);
  assert.equal(b.state.status, "playing");
  await parlor.clock.advance(1);
  assert.deepEqual(b.state.result, { winners: [1], reason: "abandoned" });
  assert.equal((await parlor.resume(a)).resumed.room, undefined);
});

Deno.test("an n that was played is acknowledged and not played again, also after the end", async () => {
  await using parlor = await TestParlor.start();
  const [a, b] = await parlor.match("tictactoe");
  const { seq } = await a.act(mark(0, 0), 1);
  await b.act(mark(1, 0), 1);
  assert.equal((await a.act(mark(0, 0), 1)).seq, seq);
  await a.refused("interrupted", "act", { action: mark(2, 2), n: 1 });
  assert.deepEqual(a.state.view.board, ["X..", "O..", "..."]);
  await b.ok("resign");
  await a.act(mark(0, 0), 1);
  assert.equal((await parlor.resume(a)).resumed.n, 1);
});

Deno.test("updates of a large game carry events, or for those who ask the whole view", async () => {
  await using parlor = await TestParlor.start();
  const [a] = await parlor.match("battleship");
  const watcher = await parlor.player("watcher", { views: true });
  await watcher.ok("watch", { room: "r" });
  await a.act({ type: "fire", row: 3, col: 4 });
  const [own, watched] = [a, watcher].map((client) => client.all("update").at(-1));
  assert.deepEqual([own.view, own.events.map((e: { type: string }) => e.type)], [undefined, [
    "shot",
    "report",
  ]]);
  assert.deepEqual([watched.view.shots.length, watched.events.length], [1, 1]);
});

Deno.test("spectators are told when the last player leaves", async () => {
  await using parlor = await TestParlor.start();
  const [a, watcher] = [await parlor.player("a"), await parlor.player("watcher")];
  await a.ok("create", { game: "dara", room: "r" });
  await watcher.ok("watch", { room: "r" });
  await a.ok("leave");
  assert.deepEqual([watcher.all("notice")[0].code, a.all("notice")], ["room_closed", []]);
  await watcher.refused("not_in_room", "look");
  await a.ok("create", { game: "dara", room: "r" });
});
