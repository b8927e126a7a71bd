import assert from "node:assert/strict";
import { TcpSocket } from "../../../server/tcp/tcp_socket.ts";
import { JsonClient } from "../../support/json_client.ts";
import { FREE_PORTS, liveServer, ROOT, scratchFolder, whenReady } from "../../support/live.ts";

Deno.test("a socket that takes 5 bytes a write gets three senders' output whole and in order", async () => {
  const taken: number[] = [];
  const { promise: finished, resolve } = Promise.withResolvers<void>();
  const conn = {
    async write(bytes: Uint8Array) {
      await Promise.resolve();
      taken.push(...bytes.subarray(0, 5));
      return Math.min(5, bytes.length);
    },
    close: resolve,
  };
  const socket = new TcpSocket(conn as unknown as Deno.Conn, "test", () => {});
  socket.write(["first sénder\n"]);
  socket.write(["second ", new TextEncoder().encode("发送者\n")]);
  await Promise.resolve();
  socket.write(["third sender\n"]);
  socket.end();
  await finished;
  assert.equal(
    new TextDecoder().decode(Uint8Array.from(taken)),
    "first sénder\nsecond 发送者\nthird sender\n",
  );
  assert.equal(socket.unsentBytes, 0);
});

Deno.test("commands, then a half close: the answers still arrive", async () => {
  await using server = await liveServer();
  const conn = await Deno.connect({ port: server.ports.json });
  await conn.write(
    new TextEncoder().encode(
      '{"type":"hello","name":"a","id":1}\n{"type":"play","game":"dara","id":2}',
    ),
  );
  await conn.closeWrite();
  const lines = (await new Response(conn.readable).text()).trim().split("\n");
  assert.deepEqual(lines.map((line) => JSON.parse(line).type), ["ok", "state", "ok"]);
});

Deno.test("10 MB with no line end is refused early, with the reason", async () => {
  await using server = await liveServer();
  const client = await server.connect();
  client.write("x".repeat(10_000_000));
  await client.until(() => client.closed);
  assert.equal(client.messages[0].code, "too_long");
  await server.player("next");
});

Deno.test({
  name: "with 64 descriptors and 100 clients, the listener lives and recovers",
  ignore: Deno.build.os === "windows",
  async fn() {
    using data = scratchFolder();
    const serve = [
      Deno.execPath(),
      "run",
      "-A",
      `${ROOT}main.ts`,
      "serve",
      ...FREE_PORTS,
      "--log-format=json",
      "--data",
      data.path,
    ];
    const args = ["-c", 'ulimit -n 64 && exec "$@"', "sh", ...serve];
    await using server = await whenReady(
      new Deno.Command("sh", { args, stdout: "piped", stderr: "piped" }).spawn(),
    );
    const clients = await Promise.all(
      Array.from({ length: 100 }, () => JsonClient.connect(server.ports.json)),
    );
    const pings = clients.map((client) => client.send({ type: "ping" }));
    // Each is served once one before it has gone, some of them with output unread, which resets.
    for (const [index, client] of clients.entries()) {
      assert.equal((await client.answer(pings[index])).type, "ok");
      client.send({ type: "games" });
      await client.close();
    }
    await server.player("afterwards");
    assert.match(server.output.stderr, /Cannot accept on port/);
  },
});
