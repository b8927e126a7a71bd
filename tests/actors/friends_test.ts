import assert from "node:assert/strict";
import { LIMITS } from "../../protocol/limits.ts";
import { mark } from "../support/moves.ts";
import { TestParlor } from "../support/parlor.ts";

const password = "correct horse";

async function account(parlor: TestParlor, name: string) {
  const client = await parlor.player(name);
  await client.ok("register", { password });
  return client;
}

async function device(parlor: TestParlor, name: string) {
  const client = parlor.connect();
  await client.ok("login", { name, password, share: true });
  return client;
}

Deno.test("a whisper waits for an account across a restart, and comes until it is read", async () => {
  await using parlor = await TestParlor.start();
  const [ana, bo, gus] = [
    await account(parlor, "Ana"),
    await account(parlor, "Bo"),
    await parlor.player("Gus"),
  ];
  assert.equal((await ana.ok("tell", { name: "bo", text: "now" })).away, false);
  assert.deepEqual(bo.all("whisper"), [
    { type: "whisper", from: "Ana", text: "now", item: 1, time: parlor.clock.date() },
  ]);
  assert.deepEqual(gus.all("whisper"), []);
  await bo.close();
  await gus.close();
  await ana.refused("no_such_player", "tell", { name: "Gus", text: "gone?" });
  assert.equal((await ana.ok("tell", { name: "Bo", text: "later\x1b[2J" })).away, true);
  await parlor.restart();
  for (const unread of [["now", "later"], ["later"], []]) {
    const back = await parlor.resume(bo);
    assert.deepEqual(back.all("whisper").map(({ text }) => text), unread);
    if (unread.length > 0) await back.ok("read", { item: back.all("whisper")[0].item });
  }
});

Deno.test("whispers are paced, bounded, and covered by a mute", async () => {
  await using parlor = await TestParlor.start();
  const ana = await account(parlor, "Ana");
  await (await account(parlor, "Bo")).close();
  const whisper = { name: "Bo", text: "hi" };
  for (let sent = 0; sent < LIMITS.lettersFromOne; sent++) {
    if (sent === 10) await ana.refused("rate_limited", "tell", whisper);
    if (sent >= 10) await parlor.clock.advance(2000);
    await ana.ok("tell", whisper);
  }
  await parlor.clock.advance(2000);
  await ana.refused("limit_reached", "tell", whisper);
  parlor.core.services.sanctions.replace([
    { id: "m", kind: "mute", name: "Ana", address: null, reason: "", createdAt: 0, until: null },
  ]);
  await ana.refused("muted", "tell", whisper);
});

Deno.test("a block of a guest who has quit is not listed, and still hides what they said", async () => {
  await using parlor = await TestParlor.start();
  const [ana, pest] = [await parlor.player("Ana"), await parlor.player("Pest")];
  await ana.ok("create", { game: "dara", room: "r" });
  await pest.ok("join", { room: "r" });
  await pest.ok("say", { text: "boo" });
  await ana.ok("block", { name: "Pest" });
  await pest.ok("quit");
  await (await parlor.player("Pest")).ok("tell", { name: "Ana", text: "hi" });
  assert.deepEqual((await ana.ok("blocks")).names, []);
  await ana.ok("block", { name: "Pest" });
  assert.deepEqual((await ana.ok("blocks")).names, ["Pest"]);
  assert.deepEqual((await ana.ok("recent_chat")).lines, []);
});

Deno.test("a block stops whispers, challenges and chat, also on a later connection", async () => {
  await using parlor = await TestParlor.start();
  const [first, pest] = [await account(parlor, "Ana"), await parlor.player("Pest")];
  await first.ok("block", { name: "pest" });
  const second = await device(parlor, "Ana");
  await pest.refused("blocked", "tell", { name: "Ana", text: "hey" });
  await pest.refused("blocked", "challenge", { name: "Ana", game: "dara" });
  await pest.ok("say", { text: "in the lobby" });
  await pest.ok("create", { game: "dara", room: "den" });
  await first.ok("watch", { room: "den" });
  await pest.ok("say", { text: "in a room" });
  assert.deepEqual([...first.all("chat"), ...second.all("chat")], []);
  assert.deepEqual((await first.ok("recent_chat")).lines, []);
  assert.deepEqual((await second.ok("blocks")).names, ["Pest"]);
  await second.ok("unblock", { name: "PEST" });
  assert.deepEqual((await first.ok("recent_chat")).lines, [{
    from: "Pest",
    text: "in a room",
    line: 1,
  }]);
});

Deno.test("an invitation stands across a restart until it is accepted or declined", async () => {
  await using parlor = await TestParlor.start();
  let ana = await account(parlor, "Ana");
  const away = await account(parlor, "Bo");
  await away.close();
  const rooms = [];
  for (const game of ["dara", "tictactoe", "dara"]) {
    rooms.push((await ana.ok("challenge", { name: "Bo", game })).room);
    await ana.ok(rooms.length < 3 ? "park" : "leave");
  }
  await parlor.restart();
  await parlor.clock.advance(3_600_000);
  const bo = await parlor.resume(away);
  assert.deepEqual(bo.all("invitation").map(({ room }) => room), rooms.slice(0, 2));
  await (await parlor.player("Eve")).refused("room_full", "join", { room: rooms[1] });
  await bo.ok("decline", { room: rooms[0] });
  await bo.refused("no_such_room", "decline", { room: rooms[0] });
  await bo.ok("join", { room: rooms[1] });
  ana = await parlor.resume(ana);
  assert.deepEqual(ana.all("notice").map(({ code }) => code), ["declined"]);
  assert.equal(ana.state.status, "playing");
  assert.deepEqual((await ana.ok("seats")).items.map(({ room }: never) => room), [rooms[1]]);
  assert.deepEqual((await device(parlor, "Bo")).all("invitation"), []);
});

Deno.test("seats are listed with one's own turn first, and park and join switch between them", async () => {
  await using parlor = await TestParlor.start();
  const [ana, bo] = await parlor.match("tictactoe");
  await ana.ok("park");
  assert.equal(bo.state.players[0].holdMsLeft, 120_000);
  await ana.ok("create", { game: "dara", room: "other" });
  const { items } = await ana.ok("seats");
  assert.deepEqual(
    items.map(({ room, status, yourTurn, others }: never) => [room, status, yourTurn, others]),
    [["r", "playing", true, ["r1"]], ["other", "waiting", false, []]],
  );
  await parlor.clock.advance(20_000);
  assert.equal((await bo.ok("look")).state.players[0].holdMsLeft, 100_000);
  await ana.ok("park");
  await ana.ok("join", { room: "r" });
  await ana.act(mark(0, 0));
  assert.equal(bo.state.players[0].holdMsLeft, undefined);
  const back = await parlor.connect().ok("resume", { token: ana.token, back: "seat", room: "R" });
  assert.equal(back.room, "r");
});

Deno.test("who was not looking gets the result until it is read, in the lobby or after a restart", async () => {
  await using parlor = await TestParlor.start();
  const [parked, winner] = await parlor.match("tictactoe");
  const [dropped] = await parlor.match("tictactoe", {}, 2, "s");
  await parked.ok("park");
  await dropped.close();
  await parlor.clock.advance(120_000);
  assert.deepEqual(parked.all("result").map(({ room, seat }) => [room, seat]), [["r", 0]]);
  assert.deepEqual(winner.all("result"), []);
  await parlor.restart();
  const [{ result, names }] = (await parlor.resume(dropped)).all("result");
  assert.deepEqual([result.winners, result.reason, names], [[1], "abandoned", ["s0", "s1"]]);
  for (const told of [parked, dropped]) {
    const back = await parlor.resume(told);
    await back.ok("read", { item: back.all("result")[0].item });
    assert.deepEqual((await parlor.resume(told)).all("result"), []);
  }
});

Deno.test("a spectator who was cut off is told the room, and one who left is not", async () => {
  await using parlor = await TestParlor.start();
  await parlor.match("tictactoe");
  const fan = await parlor.player("Fan");
  await fan.ok("watch", { room: "r" });
  await fan.close();
  assert.equal((await parlor.resume(fan)).resumed.watched, "r");
  const again = parlor.connect();
  await again.ok("resume", { token: fan.token, back: "watch", room: "r" });
  assert.deepEqual([again.state.room, again.state.seat], ["r", null]);
  await again.ok("leave");
  assert.equal((await parlor.resume(fan)).resumed.watched, undefined);
});

Deno.test("an account ends one device, and a new password ends all others", async () => {
  await using parlor = await TestParlor.start();
  const home = await account(parlor, "Ana");
  const [phone, laptop] = [await device(parlor, "Ana"), await device(parlor, "Ana")];
  const thief = parlor.connect();
  await thief.ok("resume", { token: home.token, share: true });
  const { items } = await phone.ok("devices");
  assert.equal(items.length, 3);
  await home.ok("end_devices", { device: items.find(({ current }: never) => current).device });
  assert.deepEqual([phone.closed, laptop.closed], [true, false]);
  const { token } = await home.request({
    type: "password",
    old: password,
    password: "another one",
    renew: true,
  });
  assert.deepEqual([home.closed, laptop.closed, thief.closed], [false, true, true]);
  assert.equal(thief.all("notice").at(-1).code, "signed_out");
  for (const old of [home, phone, laptop]) {
    await parlor.connect().refused("bad_credentials", "resume", { token: old.token });
  }
  await parlor.resume({ token });
});

Deno.test("a guest whose name is taken keeps their history under another", async () => {
  await using parlor = await TestParlor.start();
  const [gina] = await parlor.match("tictactoe");
  await gina.ok("leave");
  await gina.close();
  assert.deepEqual((await (await parlor.player("r0")).ok("history")).items, []);
  const back = await parlor.resume(gina);
  assert.match(back.name, /^r0-\d+$/);
  assert.equal((await back.ok("history")).items.length, 1);
});

Deno.test("a name that looks like another's, or like none, is refused", async () => {
  await using parlor = await TestParlor.start();
  await account(parlor, "Alice");
  await parlor.player("Paul");
  const other = parlor.connect();
  for (
    const name of ["\u0410lice", "\u0410LICE", "al\u0456ce", "AIice", "Alice\u2800", "P\u0430ul"]
  ) {
    assert.match((await other.refused("name_taken", "hello", { name })).message, /looks too much/);
  }
  await other.refused("bad_request", "hello", { name: "\u2800" });
  for (const name of ["Pau1", "PauI", "Alicé", "Allce", "Алиса"]) await parlor.player(name);
});
