import assert from "node:assert/strict";
import {
  BEAT_MS,
  EventStreams,
  MOST_STREAMS,
  MOST_UNSENT_BYTES,
} from "../../../server/admin/event_stream.ts";
import { Metrics } from "../../../server/node/metrics.ts";
import { FakeClock } from "../../support/fake_clock.ts";
import { adminServer } from "./console.ts";

function setUp() {
  const [clock, metrics] = [new FakeClock(), new Metrics()];
  const drops = () => metrics.droppedClients.get("stalled_stream") ?? 0;
  return { clock, drops, streams: new EventStreams(clock, metrics) };
}

Deno.test("a stream that is not read is dropped at its bound, and lets go of what waited", async () => {
  const { clock, drops, streams } = setUp();
  const stream = streams.open();
  stream.send("big", "x".repeat(MOST_UNSENT_BYTES));
  assert.equal(drops(), 0);
  stream.send("more", 1);
  assert.deepEqual([drops(), clock.timers, await stream.response.text()], [1, 0, ""]);
});

Deno.test("a quiet stream is kept while it is read, and dropped when it is not", async () => {
  const { clock, drops, streams } = setUp();
  const read = streams.open().response.text();
  streams.open();
  await clock.settle();
  await clock.advance(3 * BEAT_MS);
  assert.equal(drops(), 1);
  streams.closeAll();
  assert.equal(await read, "retry: 1000\n\n:\n\n:\n\n:\n\n");
});

Deno.test("there is a limit to open streams, and a reader that leaves frees a place", async () => {
  const { clock, streams } = setUp();
  const open = Array.from({ length: MOST_STREAMS }, () => streams.open());
  assert.throws(() => streams.open(), { status: 429 });
  await open[0].response.body!.cancel();
  streams.open();
  streams.closeAll();
  assert.equal(clock.timers, 0);
});

Deno.test("over a real socket, a reader that stalls is dropped and holds up no stop", async () => {
  await using server = await adminServer({ rateLimit: 0 });
  const ana = await server.player("Ana");
  using stalled = await Deno.connect({ hostname: "127.0.0.1", port: server.ports.admin });
  const head = `Host: localhost\r\nAuthorization: ${server.bearer.authorization}`;
  await stalled.write(
    new TextEncoder().encode(`GET /api/v1/players/ana/trace HTTP/1.1\r\n${head}\r\n\r\n`),
  );
  await stalled.read(new Uint8Array(1));
  const { droppedClients } = server.core.metrics;
  for (let round = 0; round < 200 && droppedClients.size === 0; round++) {
    for (let line = 0; line < 50; line++) {
      ana.write(`${JSON.stringify({ type: "ping", pad: "\\".repeat(2000) })}\n`);
    }
    await ana.ok("ping");
  }
  assert.deepEqual([...droppedClients], [["stalled_stream", 1]]);
  assert.deepEqual((await server.get("actors?kind=tracer")).items, []);
});
