/** An actor fails at a bad moment, and the players notice nothing. */
import assert from "node:assert/strict";
import type { Context } from "../../actors/runtime/mod.ts";
import type { Game } from "../../games/contract/game.ts";
import { Catalog } from "../../games/engine/catalog.ts";
import { tictactoe } from "../../games/tictactoe/game.ts";
import { text } from "../../server/transports/text/mod.ts";
import { ControlledStore } from "../support/controlled_store.ts";
import { mark } from "../support/moves.ts";
import { TestParlor } from "../support/parlor.ts";

async function crash(parlor: TestParlor, address: string) {
  (parlor.system.route(address) as unknown as Context<never>).pipe(
    Promise.reject(new Error("planted")),
  );
  await parlor.clock.settle();
  assert.deepEqual(parlor.crashes.splice(0).map((crash) => crash.address), [address]);
}

for (const [type, status, players] of [["bot", "waiting", 3], ["start", "playing", 2]] as const) {
  Deno.test(`a ${type} whose commit is in flight when its room crashes takes effect once`, async () => {
    const store = new ControlledStore();
    await using parlor = await TestParlor.start({ store });
    const host = await parlor.player("host");
    await host.ok("create", { game: "battleship", room: "r" });
    await host.ok("bot");
    const release = store.hold();
    const id = host.send({ type });
    await parlor.clock.settle();
    await crash(parlor, "room/r");
    release();
    assert.deepEqual(await host.answer(id), { type: "ok", id, ...type === "bot" && { seat: 2 } });
    assert.deepEqual([host.state.status, host.state.players.length], [status, players]);
  });
}

Deno.test("a match goes on when any actor above or beside its room fails", async () => {
  await using parlor = await TestParlor.start();
  const [a, b] = await parlor.match("tictactoe");
  for (const { kind, address } of [...parlor.system.actors()]) {
    if (kind !== "connection" && kind !== "room") await crash(parlor, address);
  }
  await parlor.clock.advance(10_000);
  await a.act(mark(0, 0));
  assert.deepEqual([a.all("notice"), b.all("notice"), b.state.view.board[0]], [[], [], "X.."]);
  assert.equal((await a.ok("who")).items.length, 2);
  await parlor.resume(a);
  assert.equal(a.closed, true);
});

Deno.test("an actor that the node cannot do without is escalated if it keeps failing", async () => {
  const escalated: string[] = [];
  await using parlor = await TestParlor.start({
    onEscalation: (address) => escalated.push(address),
  });
  const { journal } = parlor.core.services;
  for (let count = 0; count <= 10; count++) {
    assert.deepEqual(escalated, []);
    await crash(parlor, journal);
    await parlor.clock.advance(2000);
  }
  assert.deepEqual(escalated, [journal]);
});

for (const failing of [1, 2, 3]) {
  Deno.test(`two who want a quick match meet, though commit ${failing} fails`, async () => {
    const store = new class extends ControlledStore {
      override commit(...args: Parameters<ControlledStore["commit"]>) {
        this.mode = this.commits + 1 === failing ? "full" : "well";
        return super.commit(...args).finally(() => this.mode = "well");
      }
    }();
    await using parlor = await TestParlor.start({ store });
    const players = [await parlor.player("a"), await parlor.player("b")];
    const play = { type: "play", game: "dara" };
    for (const player of players) {
      if ((await player.request(play)).type === "error") await player.ok("play", play);
    }
    await parlor.clock.advance(10_000);
    assert.deepEqual(players.map(({ state }) => state.status), ["playing", "playing"]);
  });
}

Deno.test("a match is drawn and parsed by its own version of the rules, in replays too", async () => {
  await using parlor = await TestParlor.start();
  const [a, b] = await parlor.match("tictactoe");
  const wrong = () => assert.fail("the new rules were used");
  const second = {
    ...tictactoe,
    version: 2,
    text: { ...tictactoe.text, draw: wrong, parse: wrong, describe: wrong },
    earlier: [tictactoe],
  } as Game;
  await parlor.restart({ catalog: new Catalog([second]) });
  await parlor.resume(b);
  const socket = parlor.open(text);
  for (
    const line of [
      `resume ${a.token}`,
      "b2",
      "resign",
      "yes",
      "leave",
      `replay ${a.state.match}`,
      "next",
    ]
  ) {
    socket.send(`${line}\r\n`);
    await parlor.clock.advance(1000);
  }
  assert.equal(socket.text.match(/r0 marks b2/g)?.length, 2, socket.text);
  assert.equal(socket.closed, false);
});

Deno.test("a connection whose player crashed just after letting it in can still be replaced", async () => {
  await using parlor = await TestParlor.start();
  const send = parlor.system.send.bind(parlor.system);
  parlor.system.send = (to, message) => {
    send(to, message);
    if (!message?.identity) return;
    parlor.system.send = send;
    throw new Error("crash");
  };
  const first = await parlor.player("ana");
  assert.equal(parlor.crashes.splice(0).length, 1);
  await parlor.resume(first);
  assert.ok(first.socket.closed);
});
