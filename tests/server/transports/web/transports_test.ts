/** One suite for both ways to speak JSON, over real sockets. */
import assert from "node:assert/strict";
import { chatter } from "../../../support/chatter.ts";
import { dialable } from "./dial.ts";

const TRANSPORTS = [["TCP", "tcp"], ["WebSocket", "webSocket"]] as const;

const mark = (row: number, col: number) => ({ type: "mark", row, col });

for (const [name, dial] of TRANSPORTS) {
  const serve = async (options = {}) => {
    const server = await dialable(options);
    const connect = () => server[dial]();
    const player = async (name: string) => {
      const client = await connect();
      await client.ok("hello", { name });
      return client;
    };
    const duel = async () => {
      const [ana, bo] = [await player("Ana"), await player("Bo")];
      await ana.ok("create", { game: "tictactoe", room: "den" });
      await bo.ok("join", { room: "den" });
      return [ana, bo];
    };
    return { ...server, connect, player, duel };
  };

  Deno.test(`${name}: a request sent the moment the connection opens is answered`, async () => {
    await using server = await serve();
    await Promise.all(Array.from({ length: 40 }, (_, index) => server.player(`P${index}`)));
    assert.equal(server.core.gate.connections, 40);
  });

  Deno.test(`${name}: requests take effect in order, and an update precedes its ok`, async () => {
    await using server = await serve();
    const bo = await server.player("Bo");
    await bo.ok("create", { game: "tictactoe", room: "den", wish: { symbol: "O" } });
    const ana = await server.connect();
    ana.send({ type: "hello", name: "Ana" });
    ana.send({ type: "join", room: "den" });
    ana.send({ type: "act", action: mark(1, 1) });
    await ana.request({ type: "act", action: mark(0, 0) });
    const answers = ana.messages.filter(({ id }) => id).map(({ id, code }) => [id, code]);
    assert.deepEqual(answers, [[1, undefined], [2, undefined], [3, undefined], [
      4,
      "not_your_turn",
    ]]);
    const ok = ana.messages.findIndex(({ id }) => id === 3);
    const update = ana.messages.findIndex((m) =>
      m.type === "update" && m.seq === ana.messages[ok].seq
    );
    assert.ok(update !== -1 && update < ok);
  });

  Deno.test(`${name}: bad input is refused, and the next message works`, async () => {
    await using server = await serve();
    const ana = await server.player("Ana");
    ana.write('hello\n[]\n{"type":"dance"}\n{"type":"say","text":7}\n');
    ana.sendBytes(Uint8Array.of(0x7b, 0xff, 0xfe, 0x7d));
    await ana.ok("ping");
    assert.deepEqual(ana.all("error").map(({ code }) => code), Array(5).fill("bad_request"));
  });

  Deno.test(`${name}: 4 KiB passes, more is too_long, and past 64 KiB the socket closes`, async () => {
    await using server = await serve();
    const ana = await server.player("Ana");
    const ping = (id: number, bytes: number) => `{"type":"ping","id":${id}}`.padEnd(bytes) + "\n";
    ana.write(ping(101, 4096) + ping(102, 4097) + ping(103, 60_000));
    await ana.ok("ping");
    const answers = await Promise.all([101, 102, 103].map((id) => ana.answer(id)));
    assert.deepEqual(answers.map(({ code }) => code), [undefined, "too_long", "too_long"]);
    ana.write(ping(104, 70_000));
    await ana.until(() => ana.closed);
  });

  Deno.test(`${name}: commands past the rate limit are refused, each with its id`, async () => {
    await using server = await serve({ rateLimit: 2 });
    const ana = await server.player("Ana");
    const answers = await Promise.all(
      Array.from({ length: 30 }, () => ana.request({ type: "ping" })),
    );
    assert.deepEqual(answers.slice(0, 7).map(({ type }) => type), Array(7).fill("ok"));
    assert.ok(answers.filter(({ code }) => code === "rate_limited").length >= 15);
  });

  Deno.test(`${name}: a connection past the limit is told why`, async () => {
    await using server = await serve({ maxPerAddress: 2 });
    await server.duel();
    const third = await server.connect();
    await third.until(() => third.closed);
    assert.deepEqual(third.messages.map(({ code }) => code), ["server_full"]);
  });

  Deno.test(`${name}: 200 messages at once reach a healthy client, in order`, async () => {
    await using server = await serve({ rateLimit: 0 });
    const [ana, bo] = await server.duel();
    const texts = Array.from({ length: 200 }, (_, index) => String(index).padEnd(500, "语"));
    await Promise.all(texts.map((text) => ana.ok("say", { text })));
    await bo.ok("look");
    assert.deepEqual(bo.all("chat").map(({ text }) => text), texts);
  });

  Deno.test(`${name}: a client that stops reading is dropped, and the rest go on`, async () => {
    await using server = await serve({ rateLimit: 0 });
    const [ana, bo] = await server.duel();
    bo.socket.pause();
    await chatter(server, "den", () => !ana.state.players[1].connected);
    assert.equal(ana.state.players[1].connected, false);
    assert.equal(server.core.gate.connections, 1);
    await ana.act(mark(0, 0));
    await bo.close();
  });

  Deno.test(`${name}: a token resumes the seat, and the older connection is told`, async () => {
    await using server = await serve();
    const [ana] = await server.duel();
    await ana.act(mark(1, 1), 1);
    const again = await server.connect();
    const { room, seat, n } = await again.ok("resume", { token: ana.token });
    assert.deepEqual([room, seat, n], ["den", 0, 1]);
    assert.deepEqual(again.state.view.board, ["...", ".X.", "..."]);
    await ana.until(() => ana.closed);
    assert.equal(ana.messages.at(-1).code, "replaced");
  });

  Deno.test(`${name}: a server that stops says so`, async () => {
    await using server = await serve();
    const ana = await server.player("Ana");
    await server.stop();
    await ana.until(() => ana.closed);
    assert.equal(ana.messages.at(-1).code, "shutdown");
  });
}
