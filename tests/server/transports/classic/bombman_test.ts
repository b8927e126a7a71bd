import assert from "node:assert/strict";
import { javaString } from "../../../../server/transports/classic/java_data.ts";
import { type ClassicParlor, classicTest, eitherWay } from "./harness.ts";
import { JavaStream } from "./java_stream.ts";

const WAITING = "等待玩家进入房间~";

async function client(parlor: ClassicParlor) {
  const link = await parlor.dial("bombman");
  const stream = new JavaStream(link);
  const say = (...frames: string[]) => link.send(...frames.map(javaString));
  const blasts: number[] = [];
  return Object.assign(link, {
    stream,
    say,
    blasts,
    /** Returns the answers to the name and to the room. */
    async enter(name: string, room: string) {
      await say("来自：/127.0.0.1:5000的连接", name, room);
      assert.equal(stream.string(), "服务器连接成功！127.0.0.1你好！");
      return [stream.string(), stream.string()];
    },
    /** Reads up to the end of the map, and presses the first button. */
    async meet() {
      let waits = 0;
      let line;
      while ((line = stream.string()) === WAITING) waits++;
      const title = stream.string();
      const map = Array.from({ length: 100 }, () => stream.int());
      await say("ready!");
      return { waits, line, title, map };
    },
    async poll() {
      await say("getinfo");
      const six: number[] = [];
      while (six.length < 6) {
        const value = stream.int();
        (value >= 10_000 ? blasts : six).push(value);
      }
      assert.equal(stream.available, 0);
      return six;
    },
  });
}

eitherWay("two classic clients fight to a knockout, and are answered after it", async (parlor) => {
  const [ana, bob] = [await client(parlor), await client(parlor)];
  assert.deepEqual(await ana.enter("安😀", "一号"), ["安😀你好！", "安😀进入了一号房间！"]);
  await parlor.clock.advance(2500);
  assert.deepEqual(await bob.enter("安😀", "一号"), ["安😀 1你好！", "安😀 1进入了一号房间！"]);
  const { map, ...met } = await ana.meet();
  assert.deepEqual(met, {
    waits: 3,
    line: "你的对手是安😀 1!开始互啄把！",
    title: "安😀 V.S 安😀 1",
  });
  assert.deepEqual(map.slice(40, 50), [-1, -1, -1, 0, 0, 0, 0, 0, 1, 1]);
  assert.equal((await bob.meet()).waits, 0);

  await bob.say("w", "up");
  assert.deepEqual(await ana.poll(), [5, 1, 5, 10, 100, 0]);
  await ana.say("s");
  await parlor.clock.advance(20_000);
  assert.deepEqual(await bob.poll(), [5, 1, 5, 10, 100, 0]);

  // A blast above the map is left out, and the nearest that can be said is said.
  await ana.say("up", "", "s");
  await parlor.clock.advance(500);
  await ana.say("up");
  await parlor.clock.advance(1500);
  assert.deepEqual(await ana.poll(), [5, 2, 5, 10, 100, 0]);
  assert.deepEqual(ana.blasts, [10_500]);

  for (const key of "sssssss") {
    await ana.say(key);
    await parlor.clock.advance(120);
  }
  await bob.say("w");
  for (let throws = 0; (await bob.poll())[4] > 0; throws++) {
    assert.ok(throws < 20);
    await ana.say("down");
    await parlor.clock.advance(1500);
  }
  assert.equal(bob.blasts.at(-1), 10_509);
  await parlor.clock.advance(59_000);
  assert.deepEqual((await ana.poll()).slice(0, 5), [5, 7, 5, 9, 100]);
  await parlor.clock.advance(59_000);
  assert.deepEqual([(await ana.poll())[4], bob.closed], [100, true]);
  await parlor.clock.advance(60_000);
  assert.ok(ana.closed);
});

eitherWay("a classic client loses on time to a JSON client, and is shown so", async (parlor) => {
  const bia = await parlor.player("Bia");
  await bia.ok("create", { game: "bombman", room: "r", options: { timeLimitMs: 5000 } });
  await bia.ok("ready");
  const ana = await client(parlor);
  await ana.enter("Ana", "R");
  await ana.meet();
  assert.equal(bia.state.status, "waiting");
  await ana.poll();
  await ana.say("up", "w");
  await parlor.clock.advance(1500);
  assert.deepEqual([await ana.poll(), ana.blasts], [[5, 1, 5, 9, 95, 10], [10_508]]);
  await parlor.clock.advance(3500);
  assert.deepEqual([(await ana.poll())[4], bia.state.result.winners], [0, [0]]);
});

classicTest("clients that race for a room fill it, and then the next", async (parlor) => {
  const clients = [];
  while (clients.length < 6) clients.push(await client(parlor));
  for (const one of clients) {
    for (const frame of ["hi", "Ana", "r"]) one.socket.send(javaString(frame));
  }
  await parlor.clock.advance(900);
  const rooms = clients.map(({ stream }) =>
    [1, 2, 3].map(() => stream.string())[2].split("进入了")[1]
  );
  assert.deepEqual(rooms.sort(), ["r 2", "r 2", "r 3", "r 3", "r", "r"].map((r) => `${r}房间！`));
});

classicTest("names are adjusted, and another game's room is left alone", async (parlor) => {
  const bia = await parlor.player("Bia");
  await bia.ok("create", { game: "dara", room: "r" });
  const long = "x".repeat(24);
  const cases = [["", "玩家 1"], ["\x1b[2J..", "玩家 2"], [`${long}y`, long], [
    long,
    `${long.slice(2)} 3`,
  ]];
  for (const [typed, name] of cases) {
    const [hello, entered] = await (await client(parlor)).enter(typed, "r");
    assert.equal(hello, `${name}你好！`);
    assert.match(entered, /r [23]房间/);
  }
  assert.equal(bia.state.players.length, 1);

  parlor.ban({ name: "Eva" });
  const eva = await client(parlor);
  await eva.say("hi", "eva");
  assert.match(eva.stream.strings()[1], /Spam/);
  assert.ok(eva.closed);
});

for (const room of ["r", ""]) {
  classicTest(`a bot comes to the room "${room}", and a kick shows as defeat`, async (parlor) => {
    const ana = await client(parlor);
    await ana.enter("Ana", room);
    await parlor.clock.advance(14_500);
    assert.deepEqual(ana.stream.strings(), Array(15).fill(WAITING));
    await parlor.clock.advance(500);
    await ana.meet();
    await ana.poll();
    await parlor.clock.advance(1000);
    assert.notDeepEqual(await ana.poll(), [5, 1, 5, 10, 100, 0]);
    await parlor.kick("Ana", "");
    assert.deepEqual([(await ana.poll())[4], ana.closed], [0, true]);
  }, { botAfterMs: 15_000 });
}
