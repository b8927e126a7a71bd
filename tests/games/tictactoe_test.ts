import assert from "node:assert/strict";
import { isRefusal } from "../../games/contract/game.ts";
import { conclude } from "../../games/testing/playout.ts";
import { type Random, seededRandom } from "../../games/contract/random.ts";
import { tictactoe } from "../../games/tictactoe/game.ts";
import type { State } from "../../games/tictactoe/rules.ts";
import type { Action } from "../../games/tictactoe/schema.ts";
import { TestMatch } from "./table.ts";

const random = seededRandom("");

function after(state: State, action: Action): State {
  const step = tictactoe.apply(state, action, { seat: state.turn!, now: 0, random });
  assert(!isRefusal(step));
  return step.state;
}

/** Counts the games that seat 0 wins, that seat 1 wins, and that are drawn. */
function countGames(choices: (state: State) => readonly Action[]) {
  const known = new Map<string, number[]>();
  function count(state: State): number[] {
    const position = state.board.join("");
    if (!known.has(position)) {
      const result = tictactoe.result(state);
      const ends = result
        ? [[0, 0, 0].with(result.winners[0] ?? 2, 1)]
        : choices(state).map((action) => count(after(state, action)));
      known.set(position, ends.reduce((sum, end) => sum.map((games, i) => games + end[i])));
    }
    return known.get(position)!;
  }
  return { games: count(new TestMatch(tictactoe).state), positions: known.size };
}

/** Every move that the hard bot may draw lots among. */
function hardChoices(state: State): Action[] {
  const seat = state.turn!;
  const view = tictactoe.view(state, { seat, now: 0, over: false, reveal: false });
  const draws: (readonly object[])[] = [];
  const spy = { pick: (cells: object[]) => (draws.push(cells), cells[0]) } as unknown as Random;
  const context = { seat, level: "hard", options: { rounds: 1 }, random: spy } as const;
  const action = conclude(tictactoe.bot!.think(view, context));
  assert.equal(draws.length, 1);
  assert.deepEqual(action, { type: "mark", ...draws[0][0] });
  return draws[0].map((cell) => ({ type: "mark", ...cell } as Action));
}

Deno.test("one round has 255,168 games over 5,478 positions", () => {
  const counted = countGames((state) => tictactoe.legal(state, state.turn!, 0));
  assert.deepEqual(counted, { games: [131_184, 77_904, 46_080], positions: 5478 });
});

Deno.test("the hard bot never loses, whatever it and its opponent choose", () => {
  for (const seat of [0, 1]) {
    const { games } = countGames((state) =>
      state.turn === seat ? hardChoices(state) : tictactoe.legal(state, 1 - seat, 0)
    );
    assert.equal(games[1 - seat], 0);
    assert(games[seat] > 0);
  }
});

Deno.test("on a clash of wishes the later player gets the other symbol, and is told", () => {
  const wishes = [{ symbol: "X" }, { symbol: "X" }];
  const duel = new TestMatch(tictactoe, { wishes, arrivals: [1, 0] });
  assert.deepEqual([duel.view().symbols, duel.view().turn], [["O", "X"], 1]);
  assert.deepEqual(duel.events, [{ type: "clash", seat: 0, symbol: "O" }]);
});

Deno.test("rounds alternate the start and clear the board, and a rematch carries the score", () => {
  const duel = new TestMatch(tictactoe, { options: { rounds: 2 } }).play(..."14253");
  const { board, turn, score, lastRound } = duel.view();
  assert.deepEqual([board.join(""), turn, score, lastRound?.winner], [".........", 1, [1, 0], 0]);
  const previous = duel.play(..."415293").match.result;
  assert.deepEqual(previous, { winners: [0], reason: "most_rounds", scores: [2, 0] });
  const { result } = new TestMatch(tictactoe, { previous }).play(..."415293").match;
  assert.deepEqual(result, { winners: [1], reason: "three_in_a_line", scores: [2, 1] });
});

Deno.test("a taken cell and one off the board are refused", () => {
  const duel = new TestMatch(tictactoe).play("b2");
  assert.deepEqual(["5", "d1", "a0"].map((line) => duel.type(line)?.why), [
    "taken",
    "off_board",
    "off_board",
  ]);
});
