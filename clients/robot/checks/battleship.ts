import type { Event, View } from "../../../games/battleship/schema.ts";
import type { Result } from "../../../games/contract/game.ts";
import { allCells, type Cell } from "../../../games/kit/grid.ts";
import type { Client } from "../../sdk/mod.ts";
import {
  type Checks,
  expectEqual,
  expectIllegal,
  expectRefusal,
  look,
  resultOf,
  tally,
} from "../expect.ts";
import { outcomeOf, type Robot } from "../robot.ts";

const GAME = "battleship";
const SHIPS = {
  aircraft_carrier: { cells: 3, points: 20, full: 5, small: 5 },
  submarine: { cells: 3, points: 35, full: 3, small: 3 },
  torpedo_boat: { cells: 2, points: 15, full: 10, small: 8 },
  battleship: { cells: 5, points: 50, full: 3, small: 2 },
};

function fire(player: Client, cell: Cell): Promise<unknown> {
  return player.game(GAME).act({ type: "fire", ...cell });
}

/** Two players take turns to sweep a small board, until the fleet is sunk. */
async function sinkFleet(
  robot: Robot,
  fleet: "full" | "small",
): Promise<{ result: Result; events: Event[]; view: View }> {
  const size = 9;
  const players = await robot.match(GAME, { size, fleet, shots: size * size });
  const events: Event[] = [];
  players[0].game(GAME).onUpdate((change) => events.push(...change.events));
  for (const [index, cell] of allCells(size, size).entries()) {
    if (await outcomeOf(fire(players[index % 2], cell)) === "not_playing") break;
  }
  const result = await resultOf(players[0]);
  return { result, events, view: await look<View>(players[0]) };
}

function isStraight(cells: readonly Cell[]): boolean {
  const [rows, cols] = (["row", "col"] as const).map((axis) => {
    const values = cells.map((cell) => cell[axis]);
    return Math.max(...values) - Math.min(...values) + 1;
  });
  return Math.min(rows, cols) === 1 && rows * cols === cells.length;
}

async function checkFleet(robot: Robot, fleet: "full" | "small", cells: number): Promise<void> {
  const { shots } = (await sinkFleet(robot, fleet)).view;
  const sunk = shots.filter(({ outcome }) => outcome === "sunk");
  const expected = Object.entries(SHIPS)
    .map(([ship, kind]) => [`${ship} of ${kind.cells}`, kind[fleet]]);
  const found = tally(sunk.map(({ ship, cells }) => `${ship} of ${cells?.length}`));
  expectEqual("the ships", found, Object.fromEntries(expected));
  expectEqual("the hits", shots.filter(({ outcome }) => outcome !== "miss").length, cells);
  expectEqual("ships that are not straight", sunk.filter(({ cells }) => !isStraight(cells!)), []);
}

export const battleship: Checks = {
  "the board is 100 square, its fleet hidden, and a bad shot costs nothing": async (robot) => {
    const [first, second] = await robot.match(GAME);
    await fire(first, { row: 99, col: 99 });
    await expectIllegal("row 100", fire(second, { row: 100, col: 0 }));
    await expectIllegal("a cell already shot", fire(second, { row: 99, col: 99 }));
    const { size, ships, players } = await look<View>(second);
    expectEqual("the size", size, 100);
    expectEqual("the ships shown", ships, undefined);
    expectEqual("shots fired", players.map(({ fired }) => fired), [1, 0]);
  },

  "the full fleet is 21 straight ships on 59 cells": (robot) => checkFleet(robot, "full", 59),
  "the small fleet is 18 straight ships on 50 cells": (robot) => checkFleet(robot, "small", 50),

  "a ship scores 15, 20, 35 or 50 points for whoever sinks it": async (robot) => {
    const { view, result } = await sinkFleet(robot, "full");
    const scores = [0, 0];
    for (const { seat, outcome, ship } of view.shots) {
      if (outcome === "sunk") scores[seat] += SHIPS[ship!].points;
    }
    expectEqual("the scores", view.players.map(({ score }) => score), scores);
    expectEqual(
      "the ranking",
      result.ranking?.map(({ score }) => score),
      scores.toSorted((a, b) => b - a),
    );
  },

  "each shot is reported to its player: outcome, shots fired and left, ships sunk": async (
    robot,
  ) => {
    const { view, events } = await sinkFleet(robot, "full");
    const own = view.shots.filter(({ seat }) => seat === 0);
    const reports = events.filter((event) => event.type === "report");
    expectEqual("reports for seat 0", reports.length, own.length);
    for (const [index, { outcome, fired, left, sunk }] of reports.entries()) {
      const soFar = own.slice(0, index + 1);
      expectEqual(`report ${index + 1}`, { outcome, fired, left, sunk }, {
        outcome: own[index].outcome,
        fired: soFar.length,
        left: view.size ** 2 - soFar.length,
        sunk: soFar.flatMap(({ outcome, ship }) => outcome === "sunk" ? [ship] : []),
      });
    }
    expectEqual("the last report's score", reports.at(-1)?.score, view.players[0].score);
  },

  "each player has 20 shots, and the match ends when none is left": async (robot) => {
    const [first, second] = await robot.match(GAME);
    for (let col = 0; col < 20; col++) await fire(first, { row: 0, col });
    await expectRefusal("shot 21", fire(first, { row: 0, col: 20 }), "no_shots_left");
    for (let col = 0; col < 20; col++) await fire(second, { row: 1, col });
    expectEqual("places in the ranking", (await resultOf(first)).ranking?.length, 2);
  },

  "a match needs at least 2 players": async (robot) => {
    const host = await robot.player();
    await host.request("create", { game: GAME, private: true });
    await expectRefusal("starting alone", host.request("start"), "too_few_players");
  },

  "a match takes at most 50 players": async (robot) => {
    const [host, ...guests] = await robot.players(51);
    const { room } = await host.request("create", { game: GAME, private: true });
    const joins = guests.map((guest) => outcomeOf(guest.request("join", { room })));
    expectEqual("50 who join the host", tally(await Promise.all(joins)), {
      ok: 49,
      room_full: 1,
    });
    await host.until(({ status }) => status === "playing");
  },
};
