import { allCells, type Cell, charAt, type Direction } from "../../../games/kit/grid.ts";
import type { View } from "../../../games/treasure/schema.ts";
import type { Client } from "../../sdk/mod.ts";
import {
  type Checks,
  expectBetween,
  expectEqual,
  expectRefusal,
  look,
  resultOf,
  tally,
} from "../expect.ts";
import { outcomeOf, type Robot } from "../robot.ts";

const GAME = "treasure";
const CORNER = { row: 0, col: 0 };
/** How late a busy server may be with a timer, and the network with the news. */
const SLACK_MS = 1500;

function act(player: Client, type: "enter" | "wait" | "exit"): Promise<unknown> {
  return player.game(GAME).act({ type });
}

function step(player: Client, dir: Direction): Promise<unknown> {
  return player.game(GAME).act({ type: "step", dir });
}

async function walk(player: Client, to: Cell): Promise<void> {
  let { row, col } = (await look<View>(player)).players[player.state!.seat!];
  for (; row !== to.row; row += Math.sign(to.row - row)) {
    await step(player, row < to.row ? "down" : "up");
  }
  for (; col !== to.col; col += Math.sign(to.col - col)) {
    await step(player, col < to.col ? "right" : "left");
  }
}

/** Players at the door of one room, on a map that is all rooms. */
async function atOneDoor(robot: Robot, count: number, options: object = {}): Promise<Client[]> {
  const map = { size: 2, treasures: 0, rooms: "all", stepMs: 0 };
  const players = await robot.match(GAME, { ...map, ...options }, count);
  await Promise.all(players.map((player) => walk(player, CORNER)));
  return players;
}

function seatsInside({ players }: View): number[] {
  return players.filter(({ inside }) => inside).map(({ seat }) => seat);
}

export const treasure: Checks = {
  "the map is 8 square, with 18 treasures and 3 rooms": async (robot) => {
    const [player] = await robot.match(GAME, {}, 1);
    const { map } = await look<View>(player);
    expectEqual("the rows' lengths", map.map((row) => row.length), Array(8).fill(8));
    expectEqual("the cells", tally([...map.join("")]), { ".": 43, T: 18, R: 3 });
  },

  "a treasure is 1 point, and the match ends when none is left": async (robot) => {
    const players = await robot.match(GAME, { size: 3, treasures: 4, rooms: 0, stepMs: 0 });
    for (let trip = 0; trip < 4; trip++) {
      const { map, players: [at] } = await look<View>(players[0]);
      const distance = ({ row, col }: Cell): number =>
        Math.abs(row - at.row) + Math.abs(col - at.col);
      const left = allCells(3, 3).filter((cell) => charAt(map, cell) === "T");
      expectEqual("treasures left and score", [left.length, at.score], [4 - trip, trip]);
      await walk(players[0], left.sort((a, b) => distance(a) - distance(b))[0]);
    }
    expectEqual("the ranking", (await resultOf(players[1])).ranking, [
      { seat: 0, place: 1, score: 4 },
      { seat: 1, place: 2, score: 0 },
    ]);
  },

  "of 10 who enter a room at once, exactly one gets in": async (robot) => {
    const players = await atOneDoor(robot, 10);
    const outcomes = await Promise.all(players.map((player) => outcomeOf(act(player, "enter"))));
    expectEqual("the answers", tally(outcomes), { ok: 1, occupied: 9 });
    expectEqual("who is inside", seatsInside(await look(players[0])), [outcomes.indexOf("ok")]);
  },

  "different rooms are in use at the same time": async (robot) => {
    const players = await atOneDoor(robot, 2);
    await step(players[1], "right");
    for (const player of players) await act(player, "enter");
    expectEqual("who is inside", seatsInside(await look(players[0])), [0, 1]);
  },

  "those who wait get in by order of arrival, and find what was left": async (robot) => {
    const [visitor, later, sooner] = await atOneDoor(robot, 3);
    await act(visitor, "enter");
    await step(visitor, "right");
    await act(sooner, "wait");
    await act(later, "wait");
    await act(visitor, "exit");
    await sooner.game(GAME).until(({ view }) => seatsInside(view!).some((seat) => seat !== 0));
    const view = await look<View>(sooner);
    expectEqual("who is inside", seatsInside(view), [2]);
    expectEqual("the room", view.treasureRoom?.map, ["..TT", "TTTT", "TTTT", "TTTT"]);
  },

  "a visit ends at its time limit, 10 s by default, even in silence": async (robot) => {
    const [unhurried] = await atOneDoor(robot, 1);
    await act(unhurried, "enter");
    const msLeft = (await look<View>(unhurried)).treasureRoom?.msLeft ?? 0;
    expectBetween("a default visit's time left, in ms", msLeft, 10_000 - SLACK_MS, 10_000);

    const visitMs = 400;
    const [visitor, next] = await atOneDoor(robot, 2, { visitMs });
    const askedAt = performance.now();
    const { seq } = await visitor.act({ type: "enter" });
    await visitor.game(GAME).until((state) => state.seq > seq && !state.view!.players[0].inside);
    // The server's clock counts whole milliseconds.
    expectBetween(
      "the visit, in ms",
      performance.now() - askedAt,
      visitMs - 5,
      visitMs + SLACK_MS,
    );
    await act(next, "enter");
  },

  "a room with nothing left refuses": async (robot) => {
    const [first, second] = await atOneDoor(robot, 2, { roomSize: 1 });
    await act(first, "enter");
    await expectRefusal("an emptied room", act(second, "enter"), "emptied");
  },
};
