import type { View } from "../../../games/dara/schema.ts";
import type { Cell } from "../../../games/kit/grid.ts";
import type { Client } from "../../sdk/mod.ts";
import {
  type Checks,
  expectEqual,
  expectIllegal,
  expectRefusal,
  expectWinners,
  look,
} from "../expect.ts";
import type { Robot } from "../robot.ts";

const GAME = "dara";

/**
 * No three stand in a line, so it can be placed in any order. Seat 0 makes a trio with 12 to 02,
 * and would make four with 22 to 32. Seat 1 can idle between 45 and 44.
 */
const OPENING = ["11.22.", "221121", "2.1212", "11.12.", "2211.2"];

/** A point as two digits: its row and column. */
function at(point: string): Cell {
  return { row: Number(point[0]), col: Number(point[1]) };
}

function place(player: Client, point: string): Promise<unknown> {
  return player.game(GAME).act({ type: "place", ...at(point) });
}

function move(player: Client, from: string, to: string): Promise<unknown> {
  return player.game(GAME).act({ type: "move", from: at(from), to: at(to) });
}

function capture(player: Client, point: string): Promise<unknown> {
  return player.game(GAME).act({ type: "capture", ...at(point) });
}

function pointsOf(board: readonly string[], piece: string): string[] {
  return board.flatMap((line, row) =>
    [...line].flatMap((char, col) => char === piece ? `${row}${col}` : [])
  );
}

async function afterPlacing(robot: Robot): Promise<Client[]> {
  const players = await robot.match(GAME);
  const points = [pointsOf(OPENING, "1"), pointsOf(OPENING, "2")];
  for (let piece = 0; piece < 12; piece++) {
    for (const seat of [0, 1]) await place(players[seat], points[seat][piece]);
  }
  return players;
}

export const dara: Checks = {
  "pieces are placed in turn, on empty points, never three in a line": async (robot) => {
    const [first, second] = await robot.match(GAME);
    await expectRefusal("seat 1 going first", place(second, "00"), "not_your_turn");
    await place(first, "00");
    await expectIllegal("a taken point", place(second, "00"));
    await place(second, "45");
    await place(first, "01");
    await place(second, "35");
    await expectIllegal("three in a row", place(first, "02"));
    await place(first, "11");
    await expectIllegal("three in a column", place(second, "25"));
  },

  "after 12 pieces each, a piece moves one step, not diagonally": async (robot) => {
    const [first] = await afterPlacing(robot);
    const { board, phase, turn } = await look<View>(first);
    expectEqual("after placing", { board, phase, turn }, {
      board: OPENING,
      phase: "move",
      turn: 0,
    });
    await expectIllegal("a diagonal step", move(first, "33", "44"));
    await expectIllegal("a jump", move(first, "15", "35"));
    await expectIllegal("an enemy piece", move(first, "20", "21"));
    await move(first, "43", "44");
  },

  "a move may not make four in a line": async (robot) => {
    const [first] = await afterPlacing(robot);
    await expectIllegal("four in a row", move(first, "22", "32"));
  },

  "a trio obliges its maker to take one enemy piece": async (robot) => {
    const [first] = await afterPlacing(robot);
    await move(first, "12", "02");
    await expectIllegal("a move instead", move(first, "43", "44"));
    await expectIllegal("taking one's own", capture(first, "00"));
    await capture(first, "40");
    const { board, phase, turn } = await look<View>(first);
    expectEqual("after the capture", [board[4][0], phase, turn], [".", "move", 1]);
  },

  "a trio takes again when formed again, and two pieces left lose": async (robot) => {
    const [first, second] = await afterPlacing(robot);
    const prey = pointsOf(OPENING, "2").slice(0, 10);
    for (const [index, point] of prey.entries()) {
      if (index > 0) {
        await move(second, "45", "44");
        await move(first, "02", "12");
        await move(second, "44", "45");
      }
      await move(first, "12", "02");
      await capture(first, point);
    }
    await expectWinners(first, [0]);
  },

  "the same position for the third time is a draw": async (robot) => {
    const [first, second] = await afterPlacing(robot);
    for (let repeat = 0; repeat < 2; repeat++) {
      await move(first, "43", "44");
      await move(second, "45", "35");
      await move(first, "44", "43");
      await move(second, "35", "45");
    }
    await expectWinners(first, []);
  },
};
