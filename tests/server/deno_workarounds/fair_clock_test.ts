import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { type Clock, systemClock } from "../../../actors/runtime/mod.ts";
import { FairClock } from "../../../server/deno_workarounds/fair_clock.ts";

/** How many turns each byte waits that comes to a loop which is never idle. */
async function waitsUnder(clock: Clock) {
  const server = net.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const client = net.connect((server.address() as net.AddressInfo).port, "127.0.0.1").setNoDelay();
  const [[accepted]] = await Promise.all([once(server, "connection"), once(client, "connect")]);

  const turnsWaited: number[] = [];
  let turn = 0;
  let sentAt = 0;
  const send = () => (sentAt = turn, client.write("x"));
  accepted.on("data", () => turnsWaited.push(turn - sentAt));
  await new Promise<void>((done) => {
    (function work() {
      // Work is measured in time, so this has to take some. What is asserted is a count of turns.
      for (const until = performance.now() + 1.1; performance.now() < until;);
      if (++turn % 10 === 1) send();
      if (turn < 100) clock.nextTurn(work);
      else done();
    })();
  });
  await Promise.all([client, accepted].map((socket) => once(socket.destroy(), "close")));
  await once(server.close(), "close");
  return turnsWaited;
}

Deno.test("Deno still polls a busy loop's sockets only now and then", async () => {
  const turnsWaited = await waitsUnder(systemClock);
  assert.ok(turnsWaited.length < 10, `turns waited: ${turnsWaited}`);
});

Deno.test("a loop that is never idle still reads its sockets within a few turns", async () => {
  using clock = await FairClock.open();
  const turnsWaited = await waitsUnder(clock);
  assert.equal(turnsWaited.length, 10);
  assert.ok(Math.max(...turnsWaited) <= 3, `turns waited: ${turnsWaited}`);
});
