import assert from "node:assert/strict";
import { gameSuite, isRefusal, type Move, type Setup } from "parlor";
import game from "./game.ts";

for (const { name, run } of gameSuite(game)) Deno.test(name, run);

const [red, blue] = [{ team: "red" }, { team: "blue" }] as const;
const options = { roundMs: 1000 };

/** With nothing shuffled, the hands are 1 1 2 2 3, then 3 4 4 5 5, and so on. */
function deal(wishes: unknown[]) {
  const random = { shuffle: (items: unknown[]) => [...items] };
  return game.setup({ options, wishes, random } as unknown as Setup<never, never>).state;
}

Deno.test("a team takes two, and whoever has no wish fills a gap", () => {
  assert.equal(game.lineUp!([red, red, red, null], options)?.why, "crowded.red");
  assert.equal(game.lineUp!([red, red, blue, null], options), null);
  assert.deepEqual(deal([null, null, red, blue]).teams, ["red", "blue", "red", "blue"]);
});

Deno.test("a choice is hidden until all have chosen", () => {
  const play = (state: ReturnType<typeof deal>, card: number, seat: number) => {
    const step = game.apply(state, { type: "play", card }, { seat } as Move);
    assert(!isRefusal(step));
    return step.state;
  };
  const dealt = deal([red, blue, blue, red]);
  const seenBy = (seat: number | null, card: number) =>
    game.view(play(dealt, card, 0), { seat, now: 0, over: false, reveal: false });
  for (const seat of [1, 3, null]) assert.deepEqual(seenBy(seat, 1), seenBy(seat, 3));
  assert.deepEqual([3, 3, 6, 10].reduce(play, dealt).tricks, [
    { cards: [3, 3, 6, 10], prize: 1, winner: "red" },
  ]);
});
