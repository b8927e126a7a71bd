import assert from "node:assert/strict";
import { gameSuite, isRefusal, type Move, type Setup } from "parlor";
import game from "./connect_four.ts";

for (const { name, run } of gameSuite(game)) Deno.test(name, run);

/** The result after these columns, or why the last is refused. The rules need no time or chance. */
function play(columns: string) {
  let { state } = game.setup({} as Setup<never, never>);
  for (const column of columns) {
    const action = { type: "drop", col: Number(column) - 1 } as const;
    const step = game.apply(state, action, { seat: state.turn } as Move);
    if (isRefusal(step)) return step.why;
    state = step.state;
  }
  return game.result(state);
}

Deno.test("four in a line wins, whichever way it runs", () => {
  for (const columns of ["1212121", "1122443", "12233434474", "76655454414"]) {
    assert.equal(play(columns.slice(0, -1)), null);
    assert.deepEqual(play(columns), { winners: [0], reason: "four" });
  }
});

Deno.test("a full board is a draw", () => {
  const columns = "121212212121343434434343565656656565777777";
  assert.deepEqual(play(columns), { winners: [], reason: "draw" });
});

Deno.test("a column that is full or not there is refused", () => {
  assert.deepEqual([play("1111111"), play("8")], ["full", "no_column"]);
});
