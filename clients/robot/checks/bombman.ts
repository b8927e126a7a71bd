import type { View } from "../../../games/bombman/schema.ts";
import type { Direction } from "../../../games/kit/grid.ts";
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

const GAME = "bombman";
const MAP = [
  "#.###.#.##",
  "###.#.####",
  ".##.......",
  "#.......##",
  "~~~.....##",
  "..~...~~~.",
  "#.~.~.~#~~",
  "....~~~..#",
  "##........",
  "..........",
];
const DIRECTIONS: Record<string, Direction> = { u: "up", d: "down", l: "left", r: "right" };
/** From seat 1's start to row 3, column 5. Seat 0's bomb lands one above, when thrown down. */
const TO_BESIDE_THE_BOMB = "ulluuuuurr";

function walk(player: Client, steps: string): Promise<unknown>[] {
  return [...steps].map((letter) =>
    player.game(GAME).act({ type: "step", dir: DIRECTIONS[letter] })
  );
}

function throwDown(player: Client): Promise<unknown> {
  return player.game(GAME).act({ type: "throw", dir: "down" });
}

/** Seat 1 walks; then seat 0 throws down and walks. Returns both once all bombs have gone off. */
async function blast(robot: Robot, { bombs = 1, thrower = "", enemy = "" }): Promise<Client[]> {
  const players = await robot.match(GAME, { stepMs: 0, throwMs: 0, fuseMs: 250 });
  await Promise.all(walk(players[1], enemy));
  // Sent together, so that the steps beat the fuse on a slow network too.
  const throws = Array.from({ length: bombs }, () => throwDown(players[0]));
  await Promise.all([...throws, ...walk(players[0], thrower)]);
  await players[0].game(GAME)
    .until(({ view, status }) => view!.bombs.length === 0 || status === "over");
  return players;
}

/** `hp` and `energy` are by seat. */
async function expectBlast(
  what: string,
  blasted: Promise<Client[]>,
  hp: number[],
  energy: number[],
): Promise<void> {
  const { players } = await look<View>((await blasted)[0]);
  const found = { hp: players.map(({ hp }) => hp), energy: players.map(({ energy }) => energy) };
  expectEqual(what, found, { hp, energy });
}

export const bombman: Checks = {
  "players start at their ends of the map, and keep to the ground": async (robot) => {
    const [first, second] = await robot.match(GAME, { stepMs: 0 });
    const { map, players } = await look<View>(first);
    expectEqual("the map", map, MAP);
    expectEqual(
      "row, column, hp and energy",
      players.map(({ row, col, hp, energy }) => [row, col, hp, energy]),
      [[0, 5, 100, 0], [9, 5, 100, 0]],
    );
    await expectIllegal("a step off the map", walk(first, "u")[0]);
    await expectIllegal("a step onto high ground", walk(first, "l")[0]);
    await expectIllegal("a step into water", Promise.all(walk(second, "uu")));
  },

  "a bomb lands 2 cells away in sight of both, and a second must wait": async (robot) => {
    const [first, second] = await robot.match(GAME, { fuseMs: 60_000 });
    await expectRefusal(
      "two throws at once",
      Promise.all([throwDown(first), throwDown(first)]),
      "too_fast",
    );
    const { bombs } = await look<View>(second);
    expectEqual("the bombs", bombs.map(({ row, col }) => [row, col]), [[2, 5]]);
  },

  "a blast costs the enemy 20 hp, or 10 beside it, and gives 20 energy": async (robot) => {
    const enemy = TO_BESIDE_THE_BOMB;
    await Promise.all([
      expectBlast("on it", blast(robot, { enemy: `${enemy}u` }), [100, 80], [20, 0]),
      expectBlast("beside it", blast(robot, { enemy }), [100, 90], [20, 0]),
      expectBlast("far from it", blast(robot, {}), [100, 100], [0, 0]),
    ]);
  },

  "a blast costs its thrower 10 hp for 20 energy, or beside it 5 for 10": async (robot) => {
    await Promise.all([
      expectBlast("on it", blast(robot, { thrower: "dd" }), [90, 100], [20, 0]),
      expectBlast("beside it", blast(robot, { thrower: "d" }), [95, 100], [10, 0]),
    ]);
  },

  "100 energy heals 20 hp": async (robot) => {
    const blasted = blast(robot, { bombs: 5, thrower: "dd" });
    await expectBlast("after five blasts on oneself", blasted, [70, 100], [0, 0]);
  },

  "a player at 0 hp loses": async (robot) => {
    const players = await blast(robot, { bombs: 5, enemy: `${TO_BESIDE_THE_BOMB}u` });
    for (const player of players) await expectWinners(player, [0]);
  },
};
