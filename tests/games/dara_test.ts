import assert from "node:assert/strict";
import { choices, inTrio, legalActions } from "../../games/dara/board.ts";
import { dara } from "../../games/dara/game.ts";
import { apply, type State } from "../../games/dara/rules.ts";
import { isRefusal } from "../../games/contract/game.ts";
import { allCells, cellName, DIRECTIONS, toward } from "../../games/kit/grid.ts";
import { conclude } from "../../games/testing/playout.ts";
import { seededRandom } from "../../games/contract/random.ts";
import { TestMatch } from "./table.ts";

const MIDGAME = "112212/212.11/.21121/22.1.2/1.122.";

/** A match in its moving phase, with seat 0 to move. */
function moving(board: string, more: Partial<State> = {}) {
  return new TestMatch(dara).arrange({
    board: board.split("/"),
    phase: "move",
    hand: [0, 0],
    ...more,
  });
}

/** Action sequences by depth. Sequences that meet in one position are followed as one. */
function countSequences(start: State, depth: number): number[] {
  const counts: number[] = [];
  let reached = new Map([["", { state: start, ways: 1 }]]);
  while (counts.length < depth) {
    const next: typeof reached = new Map();
    let count = 0;
    for (const { state, ways } of reached.values()) {
      const actions = legalActions(state);
      count += ways * actions.length;
      for (const action of counts.length < depth - 1 ? actions : []) {
        const step = apply(state, action, { seat: state.turn! });
        assert(!isRefusal(step));
        const position = step.state.board.join("") + step.state.turn + step.state.phase;
        next.set(position, { state: step.state, ways: ways + (next.get(position)?.ways ?? 0) });
      }
    }
    counts.push(count);
    reached = next;
  }
  return counts;
}

Deno.test("action sequences from the empty board match the reference", () => {
  const counts = countSequences(new TestMatch(dara).state, 5);
  assert.deepEqual(counts, [30, 870, 24_360, 657_720, 16_940_664]);
});

Deno.test("action sequences from a full board match the reference", () => {
  assert.deepEqual(countSequences(moving(MIDGAME).state, 6), [8, 95, 872, 8602, 87_416, 847_435]);
});

Deno.test("apply accepts exactly the legal actions, by either rules", () => {
  const every = allCells(5, 6).flatMap((cell) => [
    { type: "place", ...cell } as const,
    { type: "capture", ...cell } as const,
    ...DIRECTIONS.map((dir) => ({ type: "move", from: cell, to: toward(cell, dir) } as const)),
  ]);
  for (const rules of ["standard", "traditional"]) {
    const duel = new TestMatch(dara, { options: { rules } });
    const random = seededRandom(rules);
    for (let seat = duel.match.turn; seat !== null; seat = duel.match.turn) {
      const mover = { seat };
      const accepted = every.filter((action) => !isRefusal(apply(duel.state, action, mover)));
      assert.deepEqual(accepted, legalActions(duel.view()));
      duel.play(dara.text.format(random.pick(accepted)));
    }
  }
});

Deno.test("a seat with no legal point forfeits its hand, and seat 0 moves first", () => {
  const points = "31 14 15 02 43 01 05 11 23 41 12 45 04 34 40 42 30 35 13 22 10 20 44".split(" ");
  const duel = new TestMatch(dara)
    .play(...points.map(([row, col]) => cellName({ row: Number(row), col: Number(col) })));
  assert.deepEqual(duel.events, [
    { type: "placed", seat: 0, row: 4, col: 4 },
    { type: "forfeited", seat: 1, pieces: 1 },
    { type: "placingEnded" },
  ]);
  const { phase, turn, hand, pieces } = duel.view();
  assert.deepEqual([phase, turn, hand, pieces], ["move", 0, [0, 0], [12, 11]]);
});

Deno.test("only the traditional rules allow placing a trio, which takes nothing", () => {
  const opening = ["a1", "a5", "b1", "c5"];
  assert.equal(new TestMatch(dara).play(...opening).type("c1")?.why, "early_trio");
  const duel = new TestMatch(dara, { options: { rules: "traditional" } }).play(...opening, "c1");
  assert.deepEqual([duel.view().phase, duel.view().turn], ["place", 1]);
  assert.equal(duel.play("e5").type("d1")?.why, "four_in_a_line");
});

Deno.test("each illegal move says what is wrong", () => {
  const duel = moving("11.1../..1.../....../....../22.2..");
  const reasons = {
    "c2 c1": "four_in_a_line",
    "a5 a4": "not_yours",
    "c2 d3": "one_step",
    "a1 b1": "taken",
    "a1 a0": "off_board",
    "c3": "must_move",
  };
  for (const [line, why] of Object.entries(reasons)) assert.equal(duel.type(line)?.why, why);
  assert.equal(new TestMatch(dara).type("a1 a2")?.why, "must_place");
  assert.equal(moving("..1.../11.1../..1.../..1.../22.2..").type("c1 c2")?.why, "four_in_a_line");
});

Deno.test("two trios take one piece, and a trio formed again takes another", () => {
  const duel = moving("11.1../..1.../..1.../.....2/22.2.2").play("d1 c1");
  assert.deepEqual([duel.type("a1 a2")?.why, duel.type("a1")?.why], ["must_capture", "not_enemy"]);
  assert.deepEqual(duel.play("f4").events, [{ type: "captured", seat: 0, row: 3, col: 5 }]);
  assert.equal(duel.play("f5 f4", "c1 d1", "f4 f5", "d1 c1").view().phase, "capture");
});

Deno.test("the traditional rules protect a trio, unless every piece is in one", () => {
  const duel = moving("11.1../....../....../....../222..2", { rules: "traditional" }).play("d1 c1");
  assert.equal(duel.type("a5")?.why, "protected");
  assert.deepEqual(choices(duel.view()).map(cellName), ["f5"]);
  const last = moving("11.1../....../....../....../222...", { rules: "traditional" });
  assert.deepEqual(last.play("d1 c1", "a5").match.result, { winners: [0], reason: "two_pieces" });
});

Deno.test("a seat that cannot move loses", () => {
  const { result } = moving("221.../2.1.../1...../....../......").play("c2 b2").match;
  assert.deepEqual(result, { winners: [0], reason: "blocked" });
});

Deno.test("a third repetition is a draw, as is the hundredth move with no capture", () => {
  const board = "1.1.1./....../....../....../2.2.2.";
  const shuffle = ["a1 a2", "a5 a4", "a2 a1", "a4 a5"];
  const duel = moving(board).play(...shuffle, ...shuffle);
  assert.equal(duel.match.result, null);
  assert.deepEqual(duel.play("a1 a2").match.result, { winners: [], reason: "repetition" });

  const { result } = moving(board, { quietMoves: 98 }).play("a1 a2", "a5 a4").match;
  assert.deepEqual(result, { winners: [], reason: "no_captures" });
  const saved = moving("11.1../....../....../.....2/2.2.2.", { quietMoves: 99 }).play(
    "d1 c1",
    "f4",
  );
  assert.deepEqual([saved.match.result, saved.view().quietMoves], [null, 0]);
});

Deno.test("a view tells which pieces can move, where to, and which stand in a trio", () => {
  const view = moving("111.../2.2.../....../....../2.....").view();
  assert.deepEqual(choices(view).map(cellName), ["b1", "c1"]);
  assert.deepEqual(choices(view, { row: 0, col: 1 }).map(cellName), ["b2"]);
  assert.deepEqual([0, 1].map((row) => inTrio(view.board, { row, col: 0 })), [true, false]);
});

Deno.test("the board marks the last move and what it took", () => {
  assert.deepEqual(moving("11.1../....../....../.....2/2.2.2.").play("d1-c1", "f4").draw(), [
    "     a    b    c    d    e    f",
    "  1  X -- X --(X)-- . -- . -- . ",
    "     |    |    |    |    |    |",
    "  2  . -- . -- . -- . -- . -- . ",
    "     |    |    |    |    |    |",
    "  3  . -- . -- . -- . -- . -- . ",
    "     |    |    |    |    |    |",
    "  4  . -- . -- . -- . -- . -- * ",
    "     |    |    |    |    |    |",
    "  5  O -- . -- O -- . -- O -- . ",
    "",
    "    X Ana: 3 on the board",
    "  > O Bo: 3 on the board",
    "  Moving: one piece, one step, such as b3 c3.",
  ]);
});

Deno.test("normal and hard take a win, and block a trio that would lose", () => {
  const cases = {
    "11.1../....../....../....../2.2.2.": "d1 c1",
    "1....1/....../....../..1.../22.2..": "c4 c5",
  };
  for (const level of ["normal", "hard"] as const) {
    for (const [board, best] of Object.entries(cases)) {
      const options = { rules: "standard" } as const;
      const context = { seat: 0, level, options, random: seededRandom(level) };
      assert.equal(
        dara.text.format(conclude(dara.bot!.think(moving(board).view(), context))!),
        best,
      );
    }
  }
});
