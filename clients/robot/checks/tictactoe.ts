import type { View } from "../../../games/tictactoe/schema.ts";
import type { Client } from "../../sdk/mod.ts";
import {
  type Checks,
  expectEqual,
  expectIllegal,
  expectRefusal,
  expectWinners,
  look,
} from "../expect.ts";

const GAME = "tictactoe";

/** Cells count from 0 in reading order. */
function mark(player: Client, cell: number): Promise<unknown> {
  return player.game(GAME).act({ type: "mark", row: Math.floor(cell / 3), col: cell % 3 });
}

async function markInTurn(players: Client[], cells: string): Promise<void> {
  for (const [index, cell] of [...cells].entries()) await mark(players[index % 2], Number(cell));
}

export const tictactoe: Checks = {
  "X begins, and turns alternate": async (robot) => {
    const [x, o] = await robot.match(GAME);
    await expectRefusal("O going first", mark(o, 0), "not_your_turn");
    await mark(x, 4);
    await expectRefusal("X going twice", mark(x, 0), "not_your_turn");
    await mark(o, 2);
    expectEqual("the board", (await look<View>(x)).board, ["..O", ".X.", "..."]);
  },

  "only an empty cell can be marked": async (robot) => {
    const [x, o] = await robot.match(GAME);
    await mark(x, 4);
    await expectIllegal("a taken cell", mark(o, 4));
    await expectIllegal("a cell off the board", mark(o, 9));
  },

  "three in a row, a column or a diagonal win": async (robot) => {
    for (const [cells, winner] of [["03142", 0], ["012457", 1], ["20416", 0]] as const) {
      const players = await robot.match(GAME);
      await markInTurn(players, cells);
      await expectWinners(players[0], [winner]);
    }
  },

  "a full board is a draw": async (robot) => {
    const players = await robot.match(GAME);
    await markInTurn(players, "012435768");
    await expectWinners(players[0], []);
  },

  "rounds keep a score, and the start alternates": async (robot) => {
    const players = await robot.match(GAME, { rounds: 2 });
    await markInTurn(players, "03142");
    const { board, score, turn } = await look<View>(players[0]);
    expectEqual("the second round", { board, score, turn }, {
      board: ["...", "...", "..."],
      score: [1, 0],
      turn: 1,
    });
  },
};
