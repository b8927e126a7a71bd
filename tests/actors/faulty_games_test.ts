import assert from "node:assert/strict";
import { z } from "zod";
import type { Game } from "../../games/contract/game.ts";
import { BUILT_IN_GAMES } from "../../games/built_in.ts";
import { MemoryStore } from "../support/memory_store.ts";
import { allAtOnce, mark, ONE_DOOR } from "../support/moves.ts";
import { TestParlor } from "../support/parlor.ts";

/** More crashes than a room is restarted for. */
const TRIES = 5;

function changed(id: string, change: (game: Game) => Partial<Game>) {
  const game = BUILT_IN_GAMES.find((game) => game.id === id)!;
  return { games: [{ ...game, ...change(game) }] };
}

const bug = () => assert.fail("a bug in the rules");

Deno.test("a view that throws for spectators keeps them out, and the match goes on", async () => {
  await using parlor = await TestParlor.start(changed("tictactoe", (game) => ({
    openInformation: false,
    view: (state, viewer) => viewer.seat === null ? bug() : game.view(state, viewer),
  })));
  const [a, b] = await parlor.match("tictactoe");
  const watcher = await parlor.player("watcher");
  for (let count = 0; count < TRIES; count++) {
    await watcher.refused("internal_error", "watch", { room: "r" });
  }
  await a.act(mark(0, 0));
  assert.deepEqual([b.state.view.board[0], watcher.state], ["X..", null]);
});

Deno.test("a join or a start that a throwing setup follows is taken back whole", async () => {
  for (const [game, type] of [["tictactoe", "join"], ["treasure", "start"]]) {
    await using parlor = await TestParlor.start(changed(game, () => ({ setup: bug })));
    const [a, b] = [await parlor.player("a"), await parlor.player("b")];
    await a.ok("create", { game, room: "r" });
    const before = a.state;
    for (let count = 0; count < TRIES; count++) {
      await (type === "join" ? b : a).refused("internal_error", type, { room: "r" });
    }
    assert.deepEqual([a.state, (await a.ok("look")).state.seq], [before, before.seq]);
    assert.equal((await parlor.resume(b)).resumed.room, undefined);
  }
});

Deno.test("a late join or a resignation that the game throws on changes nothing", async () => {
  await using parlor = await TestParlor.start(changed("treasure", (game) => ({
    on: (state, happening, at) =>
      happening.type === "timer" ? game.on!(state, happening, at) : bug(),
  })));
  const [a, b] = await parlor.match("treasure", { ...ONE_DOOR, timeLimitMs: 1000 });
  const late = await parlor.player("late");
  const { seq } = b.state;
  for (let count = 0; count < TRIES; count++) {
    await late.refused("internal_error", "join", { room: "r" });
    await a.refused("internal_error", "resign");
  }
  assert.deepEqual([b.state.seq, (await a.ok("look")).state.seat], [seq, 0]);
  await parlor.clock.advance(1000);
  assert.deepEqual([a.state.status, a.state.players.length], ["over", 2]);
});

Deno.test("a player can leave although the game throws on that, which ends the match", async () => {
  await using parlor = await TestParlor.start(changed("treasure", () => ({ on: bug })));
  const [a, b] = await parlor.match("treasure", ONE_DOOR);
  await a.ok("leave");
  assert.deepEqual([b.state.result.reason, b.state.players[0].left], ["game_fault", true]);
});

Deno.test("a result that is not JSON refuses the request that led to it", async () => {
  await using parlor = await TestParlor.start(
    changed("tictactoe", () => ({ scores: () => [1n, 0n] as never })),
  );
  const [a] = await parlor.match("tictactoe");
  await a.refused("internal_error", "resign");
  await a.act(mark(0, 0));
});

Deno.test("an action that is not JSON fails alone, not the commit that it shares", async () => {
  class JsonStore extends MemoryStore {
    override async commit(batches: Parameters<MemoryStore["commit"]>[0]) {
      return await super.commit(JSON.parse(JSON.stringify(batches)));
    }
  }
  const odd = changed("dara", (game) => ({
    action: z.unknown().transform((action) => ({
      ...game.action.parse(action) as object,
      bits: 1n,
    })),
  }));
  await using parlor = await TestParlor.start({ ...odd, store: new JsonStore() });
  const [a] = await parlor.match("dara");
  const [c] = await parlor.match("tictactoe", {}, 2, "other");
  const actions = [{ type: "place", row: 0, col: 0 }, mark(0, 0)];
  const answers = await allAtOnce([a, c], (index) => ({ type: "act", action: actions[index] }));
  assert.deepEqual(answers.map(({ type, code }) => code ?? type), ["storage_unavailable", "ok"]);
});
