import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { once } from "node:events";
import net from "node:net";
import { DirectIo } from "../../../server/deno_workarounds/direct_io.ts";

async function connected(take: (text: string) => boolean = () => true) {
  const server = net.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const client = net.connect((server.address() as net.AddressInfo).port, "127.0.0.1");
  const [stream] = await once(server, "connection");
  const closed = [client, stream].map((socket) =>
    new Promise((done) => socket.on("error", () => {}).on("close", done))
  );
  return {
    client,
    stream,
    streamClosed: closed[1],
    io: new DirectIo(stream, { take: (bytes) => take(Buffer.from(bytes).toString()) }),
    async [Symbol.asyncDispose]() {
      for (const socket of [client, stream]) socket.destroy();
      await Promise.all([...closed, once(server.close(), "close")]);
    },
  };
}

Deno.test("Deno still lets reads pass the stream by, and those declined and the end go into it", async () => {
  const [offered, streamed]: string[][] = [[], []];
  const first = Promise.withResolvers<void>();
  await using pair = await connected((text) => {
    first.resolve();
    return offered.push(text) === 1;
  });
  pair.stream.on("data", (bytes: Buffer) => streamed.push(String(bytes)));
  pair.client.write("taken");
  await first.promise;
  pair.client.end("declined");
  await once(pair.stream, "end");
  assert.deepEqual([offered, streamed], [["taken", "declined"], ["declined"]]);
});

Deno.test("Deno still lets text pass the stream by, in both encodings", async () => {
  await using pair = await connected();
  // Deno queues a write until it has once found the socket writable.
  await new Promise((done) => pair.stream.write("!", done));
  pair.stream.write = () => assert.fail("it went through the stream");
  pair.io.writeText("é", "utf8");
  pair.io.writeText("é", "latin1");
  assert.equal(pair.io.unsentBytes, 0);
  pair.stream.end();
  assert.deepEqual([...Buffer.concat(await pair.client.toArray())], [0x21, 0xc3, 0xa9, 0xe9]);
});

Deno.test("what the kernel cannot take is counted, and arrives in order and before the end", async () => {
  for (const more of ["", "tail"]) {
    await using pair = await connected();
    const long = "é".repeat(2 ** 23);
    pair.io.writeText(long, "utf8");
    if (more) pair.io.writeText(more, "utf8");
    assert.equal(pair.io.unsentBytes, 2 ** 24 + more.length);
    pair.stream.end();
    assert.ok(Buffer.concat(await pair.client.toArray()).toString() === long + more);
    await pair.streamClosed;
    assert.equal(pair.io.unsentBytes, 0);
  }
});

Deno.test("a write that fails closes the stream, and one after the close reaches nobody", async () => {
  await using pair = await connected();
  pair.io.writeText("x".repeat(2 ** 24), "utf8");
  pair.client.resetAndDestroy();
  await pair.streamClosed;
  // It may get the same descriptor.
  await using next = await connected();
  pair.io.writeText("late", "utf8");
  for (const socket of [next.client, next.stream]) socket.end();
  assert.deepEqual(await Promise.all([next.client.toArray(), next.stream.toArray()]), [[], []]);
});
