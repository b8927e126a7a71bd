import assert from "node:assert/strict";
import type { Transport } from "../../actors/connection/codec.ts";
import { allAtOnce, codesOf } from "../support/moves.ts";
import { TestParlor } from "../support/parlor.ts";

Deno.test("a burst of 200 passes, the rest is rate_limited, and the allowance returns", async () => {
  await using parlor = await TestParlor.start({ rateLimit: 50 });
  const client = parlor.connect();
  client.write(Array.from({ length: 300 }, (_, id) => `{"type":"ping","id":"p${id}"}\n`).join(""));
  await parlor.clock.settle();
  assert.deepEqual(codesOf(client.messages), { ok: 200, rate_limited: 100 });
  await parlor.clock.advance(1000);
  assert.deepEqual(codesOf(await allAtOnce(Array(51).fill(client), () => ({ type: "ping" }))), {
    ok: 50,
    rate_limited: 1,
  });
});

Deno.test("whoever is over a limit on connections is told which, and let in later", async () => {
  await using parlor = await TestParlor.start({ maxPerAddress: 2, maxConnections: 3 });
  const clients = ["10.0.0.1", "10.0.0.1", "10.0.0.1", "10.0.0.2", "10.0.0.3"].map((at) =>
    parlor.connect(at)
  );
  await parlor.clock.settle();
  assert.deepEqual(clients.map(({ closed }) => closed), [false, false, true, false, true]);
  assert.match(clients[2].messages[0].message, /address already has 2/);
  assert.equal(clients[4].messages[0].code, "server_full");
  await clients[0].close();
  await parlor.connect("10.0.0.1").ok("ping");
});

Deno.test("--no-local-players turns away loopback and the machine's own addresses", async () => {
  await using parlor = await TestParlor.start({ localAddresses: ["192.0.2.1"] });
  const clients = ["127.0.0.9", "::1", "192.0.2.1", "192.0.2.2"].map((at) => parlor.connect(at));
  await parlor.clock.settle();
  assert.deepEqual(clients.map(({ closed }) => closed), [true, true, true, false]);
  assert.match(clients[0].messages[0].message, /own machine/);
});

Deno.test("one of 50 who stops reading is dropped with its seat held; the rest notice nothing", async () => {
  await using parlor = await TestParlor.start();
  const [deaf, talker, ...rest] = await parlor.match("battleship", {}, 50);
  deaf.socket.stalled = true;
  let said = 0;
  for (; !deaf.closed; said++) await talker.ok("say", { text: "x".repeat(500) });
  assert.ok(deaf.socket.unsentBytes > 262_144 && deaf.socket.unsentBytes < 280_000);
  assert.ok(rest.every((client) => client.all("chat").length === said && !client.closed));
  assert.equal((await parlor.resume(deaf)).resumed.seat, 0);
});

Deno.test("a codec that throws ends its own connection only", async () => {
  const broken: Transport = {
    name: "broken",
    createCodec: (wire) => ({
      read: () => assert.fail("a bug"),
      show() {},
      farewell: (why) => wire.write(why!.code),
    }),
  };
  await using parlor = await TestParlor.start();
  const other = await parlor.player("other");
  const socket = parlor.open(broken);
  socket.send("x");
  await other.ok("ping");
  assert.deepEqual([socket.text, socket.closed, parlor.core.gate.connections], ["fault", true, 1]);
});
