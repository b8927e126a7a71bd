import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Link, type Packet } from "../../../server/cluster/link.ts";
import { FakeClock } from "../../support/fake_clock.ts";

/** Two ends. `fate` gives the delays of each packet's copies: none for one that is lost. */
function pair(fate: (packet: Packet) => number[], bufferBytes = 100_000) {
  const clock = new FakeClock();
  const limits = { packetBytes: 8, bufferBytes };
  const ends = [0, 1].map((side) => {
    const end = { got: [] as string[], losses: 0, packets: 0 };
    const link: Link = new Link(clock, {
      transmit(packet) {
        end.packets++;
        for (const ms of fate(packet)) clock.after(ms, () => ends[1 - side].link.receive(packet));
      },
      deliver: (message) => end.got.push(message),
      lost: () => end.losses++,
    }, limits);
    return Object.assign(end, { link });
  });
  return { clock, limits, a: ends[0], b: ends[1] };
}

Deno.test("whatever is lost, late or doubled, each message arrives once and in order", async () => {
  const sends = fc.array(
    fc.tuple(fc.boolean(), fc.string({ unit: "grapheme", minLength: 1 }), fc.nat(80)),
  );
  const fates = fc.array(fc.array(fc.nat(120), { maxLength: 2 }), { size: "large" });
  const property = fc.asyncProperty(sends, fates, async (sends, fates) => {
    const left = [...fates];
    const { clock, a, b } = pair(() => left.pop() ?? [1]);
    for (const [fromA, message, gapMs] of sends) {
      (fromA ? a : b).link.send(message);
      await clock.advance(gapMs);
    }
    await clock.advance(60_000);
    assert.deepEqual(b.got, sends.filter(([fromA]) => fromA).map(([, message]) => message));
    assert.deepEqual(a.got, sends.filter(([fromA]) => !fromA).map(([, message]) => message));
    assert.deepEqual([a.losses, b.losses, a.link.settled, b.link.settled], [0, 0, true, true]);
  });
  await fc.assert(property, { seed: 9, numRuns: 150 });
});

Deno.test("the loss of the last packet is repaired, and an idle link is silent", async () => {
  let toLose = 1;
  const { clock, a, b } = pair(() => toLose-- > 0 ? [] : [1]);
  a.link.send("only");
  await clock.advance(1000);
  assert.deepEqual(b.got, ["only"]);
  const packets = a.packets + b.packets;
  await clock.advance(60_000);
  assert.equal(a.packets + b.packets, packets);
});

Deno.test("past its bound, both ends hear of the loss and go on", async () => {
  let away = true;
  const { clock, a, b } = pair(() => away ? [] : [1], 20);
  b.link.send("stale");
  for (const message of ["0123456789", "0123456789", "0123456789", "over"]) a.link.send(message);
  await clock.advance(1000);
  away = false;
  await clock.advance(1000);
  assert.deepEqual([a.losses, b.losses], [1, 1]);
  a.link.send("ping");
  b.link.send("pong");
  await clock.advance(1000);
  assert.deepEqual([a.got, b.got], [["pong"], ["ping"]]);
});

Deno.test("an end that was given up hears so when it next speaks, and is not heard", async () => {
  const { clock, a, b } = pair(() => [1]);
  a.link.abandon();
  b.link.send("stale");
  await clock.advance(1000);
  assert.deepEqual([a.got, b.losses, b.link.settled], [[], 1, true]);
});

Deno.test("a packet that the carrier no longer takes is given up, not sent for ever", async () => {
  let away = true;
  const { clock, limits, a, b } = pair(({ body }) => {
    assert.ok(body.length <= limits.packetBytes);
    return away ? [] : [1];
  });
  a.link.send("01234567");
  [limits.packetBytes, away] = [4, false];
  await clock.advance(1000);
  a.link.send("76543210");
  await clock.advance(1000);
  assert.deepEqual([b.got, a.losses, b.losses, a.link.settled], [["76543210"], 1, 1, true]);
});
