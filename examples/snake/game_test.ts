import assert from "node:assert/strict";
import { type Cell, gameSuite, type Moment } from "parlor";
import game, { type State } from "./game.ts";

for (const { name, run } of gameSuite(game, { options: { ticks: 60 } })) Deno.test(name, run);

const at = (col: number): Cell => ({ row: 0, col });
const snake = (heading: "left" | "right", ...cols: number[]) => ({
  body: cols.map(at),
  heading,
  score: 0,
  out: false,
});

function afterTick(food: Cell | null, ...snakes: State["snakes"]) {
  const moment = { random: { pick: (cells: Cell[]) => cells[0] } } as unknown as Moment;
  const state = { size: 16, snakes, food, tickMs: 100, ticksLeft: 9 };
  return game.on!(state, { type: "timer", key: "tick" }, moment)!.state.snakes;
}

Deno.test("a snake moves on, and grows when it eats", () => {
  assert.deepEqual(afterTick(null, snake("right", 2, 1)), [snake("right", 3, 2)]);
  assert.deepEqual(afterTick(at(3), snake("right", 2, 1)), [{
    ...snake("right", 3, 2, 1),
    score: 1,
  }]);
});

Deno.test("a wall or another head ends it, but a tail that moves on does not", () => {
  const outs = (...snakes: State["snakes"]) => afterTick(null, ...snakes).map(({ out }) => out);
  assert.deepEqual(outs(snake("left", 0, 1)), [true]);
  assert.deepEqual(outs(snake("right", 2, 1), snake("left", 4, 5)), [true, true]);
  assert.deepEqual(outs(snake("right", 2, 1), snake("right", 4, 3)), [false, false]);
});
