import assert from "node:assert/strict";
import { gameSuite, isRefusal, type Move, type Setup } from "parlor";
import game from "./game.ts";

for (const { name, run } of gameSuite(game, { matches: 1 })) Deno.test(name, run);

const opening = game.setup({ arrivals: [0, 1] } as unknown as Setup<never, never>).state;

/** The state after these typed moves, or the key of the first refusal. */
function play(moves: string, fen = opening.fen) {
  let state = { ...opening, fen };
  for (const typed of moves.split(" ")) {
    const parsed = game.text.parse(typed.toLowerCase(), state, 0, typed);
    assert(parsed && "actions" in parsed, typed);
    const step = game.apply(state, parsed.actions[0]!, { seat: game.turn!(state) } as Move);
    if (isRefusal(step)) return step.why;
    state = step.state;
  }
  return game.result(state) ?? state.fen;
}

Deno.test("mate wins, and the rules draw", () => {
  assert.deepEqual(play("f3 e5 g4 Qh4"), { winners: [1], reason: "checkmate" });
  for (
    const [reason, moves, fen] of [
      ["repetition", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"],
      ["stalemate", "Qg6", "7k/8/8/6Q1/8/8/8/K7 w - - 0 1"],
      ["material", "Kxb2", "7k/8/8/8/8/8/1q6/K7 w - - 0 1"],
      ["fifty_moves", "Ra3", "7k/8/8/8/8/8/R7/K7 w - - 99 80"],
    ] as const
  ) assert.deepEqual(play(moves, fen), { winners: [], reason });
});

const PAWN = "7k/P7/8/8/8/8/8/K7 w - - 0 1";

Deno.test("the loser begins a rematch, and after a draw either may", () => {
  const white = (winners: number[], coin: number) => {
    const given = { arrivals: [0, 1], previous: { winners }, random: { int: () => coin } };
    return game.setup(given as unknown as Setup<never, never>).state.white;
  };
  assert.deepEqual([white([0], 1), white([1], 0)], [1, 0]);
  assert.notEqual(white([], 0), white([], 1));
});

Deno.test("a pawn must be told what to become, and nobody may pass", () => {
  assert.deepEqual([play("a7a8", PAWN), play("a7b8", PAWN)], ["promote", "illegal"]);
  assert.match(play("a7a8r", PAWN) as string, /^R6k/);
  assert.equal(game.text.parse("--", opening, 0), null);
});

Deno.test("algebraic notation that is not legal is refused as a move", () => {
  assert.deepEqual(
    ["Nf6", "exd5", "e5", "e8=Q+"].map((move) => play(move)),
    Array(4).fill("illegal"),
  );
});

Deno.test("letter case matters only between a pawn and a bishop", () => {
  assert.equal(play("E4 e5 nf3 NC6 bc4 BC5 o-o"), play("e4 e5 Nf3 Nc6 Bc4 Bc5 O-O"));
  assert.equal(play("b4 c5 Bxc5"), "illegal");
  assert.equal(game.text.parse("cf6", opening, 0, "Cf6"), null);
});

Deno.test("a bare king draws on time, and wins only if the other gives up", () => {
  const state = { ...opening, fen: PAWN };
  assert.deepEqual(game.forfeit!(state, 0, "timeout"), { winners: [], reason: "bare_king" });
  assert.deepEqual([game.forfeit!(state, 1, "timeout"), game.forfeit!(state, 0, "resigned")], [
    null,
    null,
  ]);
});
