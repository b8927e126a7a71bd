import assert from "node:assert/strict";
import { StoreError } from "../../../../actors/store.ts";
import { legalActions } from "../../../../games/dara/board.ts";
import { apply, setup } from "../../../../games/dara/rules.ts";
import type { Action } from "../../../../games/dara/schema.ts";
import { isRefusal } from "../../../../games/contract/game.ts";
import { seededRandom } from "../../../../games/contract/random.ts";
import { javaString } from "../../../../server/transports/classic/java_data.ts";
import { type ClassicParlor, classicTest, eitherWay } from "./harness.ts";
import { JavaStream } from "./java_stream.ts";

async function client(parlor: ClassicParlor) {
  const link = await parlor.dial("dara");
  const stream = new JavaStream(link);
  assert.equal(stream.string(), "DARA_SERVER");
  const say = (...frames: string[]) => link.send(...frames.map(javaString));
  return Object.assign(link, { news: () => stream.strings(), say });
}

async function match(parlor: ClassicParlor) {
  const ana = await client(parlor);
  assert.deepEqual(ana.news(), []);
  const bia = await parlor.player("<html>Bia😀");
  await bia.ok("play", { game: "dara" });
  assert.deepEqual(ana.news(), ["INIT:‹html>Bia😀"]);
  await ana.say("NAME:Ana: A");
  return { ana, bia };
}

function frameOf(action: Action) {
  const cells = action.type === "move" ? [action.from, action.to] : [action];
  return `${action.type.toUpperCase()}:${cells.flatMap(({ row, col }) => [row, col])}`;
}

/** A random match that ends for this reason, with no piece forfeited. */
function scriptFor(reason: string, winners: number[]) {
  for (let seed = 0;; seed++) {
    const random = seededRandom("dara", seed);
    let { state } = setup({ options: { rules: "standard" } });
    const script: { seat: number; action: Action }[] = [];
    while (state.turn !== null) {
      const seat = state.turn;
      const steps = legalActions(state).map((action) => {
        const step = apply(state, action, { seat });
        assert.ok(!isRefusal(step));
        return { action, state: step.state };
      });
      const trios = steps.filter(({ state }) => state.phase === "capture");
      const step = random.pick(winners.includes(seat) && trios.length > 0 ? trios : steps);
      script.push({ seat, action: step.action });
      state = step.state;
    }
    const placed = script.filter(({ action }) => action.type === "place").length;
    const fits = state.result!.reason === reason && `${state.result!.winners}` === `${winners}`;
    if (fits && placed === 24) return script;
  }
}

async function playOut(parlor: ClassicParlor, script: ReturnType<typeof scriptFor>) {
  const { ana, bia } = await match(parlor);
  let own: string[] = [];
  for (const [index, { seat, action }] of script.entries()) {
    if (seat === 0) {
      await bia.act(action);
      const [first, ...rest] = ana.news();
      assert.equal(first, frameOf(action));
      if (index === script.length - 1) return { ana, bia, last: rest };
      assert.deepEqual(rest, []);
    } else if (own.push(frameOf(action)) && script[index + 1]?.action.type !== "capture") {
      // A move and its capture go together, and the client closes on the capture that wins.
      const sending = ana.say(...own);
      if (index === script.length - 1 && action.type === "capture") {
        if (ana.byByte) await sending;
        ana.socket.destroy();
      }
      await sending;
      own = [];
    }
  }
  return { ana, bia, last: ana.news() };
}

for (const winner of [0, 1]) {
  eitherWay(`seat ${winner} wins a whole match of Dara by captures`, async (parlor) => {
    const { ana, bia, last } = await playOut(parlor, scriptFor("two_pieces", [winner]));
    assert.deepEqual(bia.state.result, { winners: [winner], reason: "two_pieces" });
    assert.deepEqual([last, ana.closed], [[], true]);
  });
}

classicTest("a draw is said in the chat", async (parlor) => {
  const { ana, last } = await playOut(parlor, scriptFor("no_captures", []));
  assert.match(last.join("\n"), /^CHAT:Parlor: Sem vencedor[^\n]+$/);
  assert.ok(ana.closed);
});

eitherWay("chat goes both ways unechoed, and either side may resign", async (parlor) => {
  const { ana, bia } = await match(parlor);
  await ana.say("CHAT:Ana: A: olá: 😀\0");
  assert.equal(bia.all("chat")[0].text, "olá: 😀");
  await bia.ok("say", { text: "等😀" });
  await bia.ok("resign");
  assert.deepEqual([ana.news(), ana.closed], [["CHAT:<html>Bia😀: 等😀", "RESIGN"], true]);

  const eva = await client(parlor);
  await bia.ok("play", { game: "dara" });
  await eva.say("NAME:Eva", "RESIGN");
  assert.deepEqual(bia.state.result, { winners: [0], reason: "resigned" });
});

for (const frame of ["PLACE:0,0", "PLACE:9,9", "MOVE:0,0,0,1", "CAPTURE:0,0"]) {
  classicTest(`the illegal ${frame} changes nothing, and forfeits`, async (parlor) => {
    const { ana, bia } = await match(parlor);
    await bia.act({ type: "place", row: 0, col: 0 });
    await ana.say(frame);
    assert.match(ana.news().join("\n"), /^PLACE:0,0\nCHAT:Parlor: .+ você perde\.$/);
    assert.deepEqual([bia.state.view.pieces, bia.state.result.winners], [[1, 0], [0]]);
  });
}

classicTest("a move that the store could not take is played when it can", async (parlor) => {
  const { ana, bia } = await match(parlor);
  await bia.act({ type: "place", row: 0, col: 0 });
  const { commit } = parlor.store;
  parlor.store.commit = () => Promise.reject(new StoreError("The disk is full"));
  await ana.say("PLACE:1,1");
  await parlor.clock.advance(1500);
  assert.deepEqual(bia.state.view.pieces, [1, 0]);
  parlor.store.commit = commit;
  await parlor.clock.advance(20_000);
  assert.deepEqual([bia.state.view.pieces, ana.news(), ana.closed], [[1, 1], ["PLACE:0,0"], false]);
});

classicTest("a forfeited piece ends the match, and the chat says why", async (parlor) => {
  const { ana, bia } = await match(parlor);
  const points = "31 14 15 02 43 01 05 11 23 41 12 45 04 34 40 42 30 35 13 22 10 20 44".split(" ");
  for (const [turn, [row, col]] of points.entries()) {
    if (turn % 2) await ana.say(`PLACE:${row},${col}`);
    else await bia.act({ type: "place", row: Number(row), col: Number(col) });
  }
  assert.match(ana.news().slice(-2).join("\n"), /^PLACE:4,4\nCHAT:Parlor: Uma peça ficou/);
  assert.deepEqual([ana.closed, bia.state.status], [true, "over"]);
});

classicTest("two classic clients are not paired, and outwait the naming limit", async (parlor) => {
  const clients = [await client(parlor), await client(parlor)];
  await parlor.clock.advance(89_000);
  for (const one of clients) assert.deepEqual([one.news(), one.closed], [[], false]);
  await parlor.clock.advance(1000);
  for (const one of clients) assert.match(one.news()[0], /^INIT:./);
}, { botAfterMs: 90_000 });

classicTest("an opponent out of time is told of, and then resigns", async (parlor) => {
  const { ana } = await match(parlor);
  await parlor.clock.advance(300_000);
  assert.match(ana.news().join("\n"), /^CHAT:Parlor: Você venceu: .+\nRESIGN$/);
});

classicTest("a kick and a closed room are said in the chat", async (parlor) => {
  const { ana, bia } = await match(parlor);
  await parlor.kick("Jogador 1", "Chega.");
  assert.deepEqual(ana.news(), ["CHAT:Parlor: Um operador removeu você. Chega."]);
  const eva = await client(parlor);
  await bia.ok("play", { game: "dara" });
  await parlor.closeRoom(bia.state.room);
  assert.match(eva.news()[1], /^CHAT:Parlor: .*operador/);
  assert.ok(ana.closed && eva.closed);
});
