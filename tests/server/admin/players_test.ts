import assert from "node:assert/strict";
import * as api from "../../../protocol/admin.ts";
import { FakeClock } from "../../support/fake_clock.ts";
import { scratchFolder } from "../../support/live.ts";
import { adminServer, duel } from "./console.ts";

Deno.test("a kicked player is told why, loses the match, and may come back", async () => {
  await using server = await adminServer();
  const [ana, bo] = await duel(server, "dara");
  const listed = api.player.strict().parse((await server.get("players?search=AN")).items[0]);
  assert.deepEqual([listed.name, listed.room, listed.address], ["Ana", "den", "127.0.0.1"]);
  await server.ok("POST", "players/ana/kick", { reason: "Too \x1b[31mloud" });
  await ana.until(() => ana.closed);
  assert.match(ana.messages.at(-1).message, /removed you\. Too loud$/);
  assert.deepEqual((await bo.until(() => bo.state.result)).winners, [1]);
  await server.player("Ana");
  assert.deepEqual(await server.audited(), ["kick Ana"]);
});

Deno.test("bans and mutes take effect at once, outlast a restart, and can be lifted", async () => {
  using data = scratchFolder();
  {
    await using server = await adminServer({ data: data.path });
    const [ana, bo] = [await server.player("Ana"), await server.player("Bo")];
    await server.ok("POST", "players/bo/mute", { seconds: 5 });
    await server.ok("POST", "players/bo/mute");
    await bo.refused("muted", "say", { text: "hi" });
    await server.ok("POST", "bans", { name: "ANA", reason: "Cheating." });
    await ana.until(() => ana.closed);
    assert.match(ana.messages.at(-1).message, /banned.*Cheating/);
  }
  await using server = await adminServer({ data: data.path });
  await (await server.connect()).refused("banned", "hello", { name: "ana" });
  const bo = await server.player("Bo");
  await bo.refused("muted", "say", { text: "hi" });
  assert.equal((await server.get("players")).items[0].muted, true);
  assert.deepEqual((await server.get("mutes")).items.map((mute: api.Sanction) => mute.until), [
    null,
  ]);

  const ban = api.sanction.strict().parse((await server.get("bans")).items[0]);
  await server.ok("DELETE", `bans/${ban.id}`);
  await server.ok("DELETE", "players/bo/mute");
  await server.player("Ana");
  await bo.ok("say", { text: "hi" });
  assert.deepEqual(await server.audited(), [
    "mute Bo",
    "mute Bo",
    "ban ANA",
    "unban ANA",
    "unmute Bo",
  ]);
});

Deno.test("a ban of a range throws out those in it, and ends when its time is up", async () => {
  const clock = Object.assign(new FakeClock(), {
    nextTurn: (task: () => void) => void setImmediate(task),
  });
  await using server = await adminServer({}, { clock });
  const ana = await server.player("Ana");
  await server.ok("POST", "bans", { address: "127.0.0.0/8", seconds: 60 });
  const late = await server.connect();
  for (const client of [ana, late]) {
    await client.until(() => client.closed);
    assert.equal(client.messages.at(-1).code, "banned");
  }
  clock.jump(60_000);
  await server.player("Ana");
  assert.deepEqual((await server.get("bans")).items, []);
});

Deno.test("an announcement reaches the lobby and the rooms, as plain text", async () => {
  await using server = await adminServer();
  const everyone = [...await duel(server, "dara"), await server.player("Cy")];
  await server.ok("POST", "announcements", { text: "Lunch\x1b[2J now" });
  for (const player of everyone) {
    const notice = await player.until(() =>
      player.all("notice").find((n) => n.code === "announcement")
    );
    assert.equal(notice.message, "Lunch now");
  }
  assert.deepEqual((await server.get("audit")).items[0].details, { text: "Lunch now" });
});

Deno.test("a trace blanks secrets, serves two operators, and follows the name", async () => {
  await using server = await adminServer();
  const ana = await server.player("Ana");
  await using first = await server.stream("players/ana/trace");
  await first.until(({ text }) => text.startsWith("Connected by json"));
  await using second = await server.stream("players/ANA/trace");
  await ana.ok("register", { password: "open sesame" });
  for (const trace of [first, second]) {
    const lines = await trace.until(({ text }) => text.includes('"ok"'));
    assert.deepEqual(lines.map(({ text }) => text.trim()), [
      '{"type":"register","password":"********","id":2}',
      '{"type":"account","name":"Ana","registered":true}',
      '{"type":"ok","id":2}',
    ]);
  }
  const again = await server.connect();
  await again.ok("resume", { token: ana.token });
  await first.until(({ text }) => text.startsWith("Connected by json"));
  again.write("oops\n");
  await first.until(({ text }) => text === "oops");
  assert.deepEqual(await server.audited(), ["trace Ana", "trace Ana"]);
});

Deno.test("a trace of an address shows a client that never gets a name, and no token", async () => {
  await using server = await adminServer();
  await using trace = await server.stream("addresses/127.0.0.1/trace");
  await trace.next();
  const client = await server.connect();
  await client.refused("bad_request", "hello", { nmae: "Ana" });
  await client.ok("hello", { name: "Ana" });
  const lines = await trace.until(({ text }) => text.includes('"ok"'));
  assert.deepEqual(lines.map(({ direction }) => direction), ["in", "out", "in", "out"]);
  assert.match(api.traceLine.strict().parse(lines[0]).text, /nmae/);
  assert.ok(!lines[3].text.includes(client.token));
});
