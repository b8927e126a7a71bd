import assert from "node:assert/strict";
import { Catalog } from "../../games/engine/catalog.ts";
import { shapeFaults } from "../../server/node/game_shape.ts";
import { replayFileOf } from "../../server/replay/file.ts";
import { verifyReplay } from "../../server/replay/verify.ts";
import { commons } from "../support/commons_game.ts";
import { ControlledStore } from "../support/controlled_store.ts";
import type { JsonClient } from "../support/json_client.ts";
import { TestParlor } from "../support/parlor.ts";

const games = () => [commons({ seats: { min: 2, max: 3 } })];
const add = (client: JsonClient, add: unknown, n?: number) =>
  client.send({ type: "act", action: { add }, n });

async function outcomes(client: JsonClient, ids: number[]) {
  const answers = await Promise.all(ids.map((id) => client.answer(id)));
  return answers.map(({ code, seq }) => code ?? seq);
}

Deno.test("the actions since the last tick are one entry and one update, and are then answered", async () => {
  await using parlor = await TestParlor.start({ games: games() });
  const [ana, bob] = await parlor.match("commons");
  const { seq } = ana.state;
  const heard = ana.messages.length;
  const ids = [add(ana, 1)];
  await parlor.clock.advance(100);
  add(bob, 2);
  await parlor.clock.advance(100);
  ids.push(add(ana, 3));
  await parlor.clock.advance(49);
  assert.equal(ana.messages.length, heard);
  await parlor.clock.advance(1);
  assert.deepEqual(ana.messages.slice(heard).map(({ type }) => type), ["update", "ok", "ok"]);
  assert.deepEqual(await outcomes(ana, ids), [seq + 1, seq + 1]);
  assert.partialDeepStrictEqual(ana.state.view, { ticks: 1, log: [1, 2, 3], purse: 4 });
  assert.deepEqual(bob.all("update").at(-1).events, [{ seat: 0 }, { seat: 1 }, { seat: 0 }, {
    add: 2,
  }]);
});

Deno.test("a refused, malformed or faulty action costs the tick nothing, and answers keep their order", async () => {
  await using parlor = await TestParlor.start({ games: games() });
  const [ana] = await parlor.match("commons", { ticks: 2 });
  const ids = [1, 0, "x", 13, 2].map((value) => add(ana, value));
  await parlor.clock.advance(250);
  const { seq, match } = ana.state;
  const expected = [seq, "illegal_action", "bad_request", "internal_error", seq];
  assert.deepEqual(await outcomes(ana, ids), expected);
  assert.deepEqual(ana.messages.slice(-5).map(({ id }) => id), ids);
  await parlor.clock.advance(250);
  const file = replayFileOf((await parlor.store.match(match))!);
  const moves = [1, 2].map((add) => ({ seat: 0, action: { add } }));
  assert.deepEqual(file.inputs.map((input) => input.type === "tick" && input.moves), [moves, []]);
  // What the refused action drew from `random` has changed nothing.
  const verified = verifyReplay(new Catalog(games()), file).match;
  assert.partialDeepStrictEqual(verified.state, { luck: ana.state.view.luck });
  const early = { ...file, inputs: [{ ...file.inputs[0], at: 249 }] };
  assert.throws(() => verifyReplay(new Catalog(games()), early), /a tick that was not due/);
});

Deno.test("an action is played once, if it is repeated within its tick or after a kill", async () => {
  await using parlor = await TestParlor.start({ games: games() });
  const [ana, bob] = await parlor.match("commons");
  const seq = ana.state.seq + 1;
  const ids = [add(ana, 7, 1), add(ana, 7, 1), add(ana, 2, 1), add(ana, 3, 2)];
  await parlor.clock.advance(750);
  assert.deepEqual(await outcomes(ana, ids), [seq, seq, "interrupted", seq + 1]);
  const { view } = ana.state;
  await parlor.restart();
  const back = await parlor.resume(ana);
  assert.deepEqual(back.state.view, view);
  await back.refused("paused", "act", { action: { add: 1 }, n: 3 });
  await parlor.resume(bob);
  const again = add(back, 7, 1);
  await parlor.clock.advance(250);
  assert.deepEqual(await outcomes(back, [again]), [seq]);
  assert.equal(back.state.view.purse, 10);
});

Deno.test("actions that wait for a tick are answered if none comes", async () => {
  const store = new ControlledStore();
  await using parlor = await TestParlor.start({ games: games(), store });
  const [ana, bob] = await parlor.match("commons", { countInMs: 1000 });
  await ana.refused("too_fast", "act", { action: { add: 1 } });
  await parlor.clock.advance(1000);
  store.mode = "full";
  const unsaved = add(ana, 1);
  await parlor.clock.advance(250);
  assert.deepEqual(await outcomes(ana, [unsaved]), ["storage_unavailable"]);
  store.mode = "well";
  await parlor.clock.advance(3000);
  assert.partialDeepStrictEqual(ana.state.view, { purse: 0 });
  assert.ok(ana.state.view.ticks > 0);
  const late = add(ana, 1);
  await bob.ok("abort");
  assert.deepEqual(await outcomes(ana, [late]), ["not_playing"]);
});

Deno.test("a game's ticks and seats must fit together", () => {
  const faults = (changes: object) => shapeFaults({ ...commons(), ...changes }).join();
  assert.equal(faults({}), "");
  assert.match(faults({ tickMs: undefined }), /tick and tickMs must be given together/);
  assert.match(faults({ tickMs: 1 }), /tickMs must be a whole number from 10 to 5000, not 1/);
  assert.match(faults({ turn: () => 0 }), /tick or turn, but not both/);
  assert.match(faults({ seats: { min: 1, max: 3, dropIn: true } }), /lateJoin/);
});

Deno.test("a move is told with the name of whoever had the seat then", async () => {
  const describe = ({ seat }, reader) =>
    seat === undefined ? null : `${reader.names[seat]}${seat === reader.seat ? " (you)" : ""} adds`;
  await using parlor = await TestParlor.start({
    games: [commons({ text: { ...commons().text, describe } })],
  });
  const ana = await parlor.player("Ana");
  await ana.ok("create", { game: "commons", room: "r" });
  let last;
  for (const name of ["Bo", "Cy"]) {
    await last?.ok("leave");
    last = await parlor.player(name);
    assert.equal((await last.ok("join", { room: "r" })).seat, 1);
    add(last, 1);
    await parlor.clock.advance(250);
  }
  const { items } = await last.ok("moves", { text: true });
  assert.deepEqual(items.flatMap(({ lines }) => lines), ["Bo adds", "Cy (you) adds"]);
});
