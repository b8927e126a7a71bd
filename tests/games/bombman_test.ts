import assert from "node:assert/strict";
import { distancesFrom, indexOf, MAX_BOMBS_EACH, STARTS } from "../../games/bombman/arena.ts";
import { bombman } from "../../games/bombman/game.ts";
import { allCells } from "../../games/kit/grid.ts";
import { TimedMatch } from "./real_time_table.ts";

function duel(options = {}) {
  return new TimedMatch(bombman, { options });
}

function put(table: ReturnType<typeof duel>, ...changes: object[]) {
  const players = table.state.players.map((player, seat) => ({ ...player, ...changes[seat] }));
  return table.arrange({ players });
}

/** Seat 0 throws a bomb to row 3, column 5, and the players are as given when it explodes. */
function blast(thrower: object, enemy: object) {
  const table = put(duel(), { row: 3, col: 3 }).act(0, "right");
  return put(table, thrower, enemy).until(1500);
}

const vitals = (table: ReturnType<typeof duel>) =>
  table.view().players.map(({ hp, energy }) => [hp, energy]);
const ON = { row: 3, col: 5 };

Deno.test("both starts reach the same 54 cells, and lie 13 steps apart", () => {
  const [first, second] = STARTS.map((start) => distancesFrom([start]));
  assert.equal(first.size, 54);
  assert.deepEqual(new Set(first.keys()), new Set(second.keys()));
  assert.equal(first.get(indexOf(STARTS[1])), 13);
});

Deno.test("the damage table holds for every pair of cells around a bomb", () => {
  const spots = allCells(5, 5).map(({ row, col }) => ({
    cell: { row: row + 1, col: col + 3 },
    ring: Math.max(Math.abs(row - 2), Math.abs(col - 2)),
  }));
  for (const own of spots) {
    for (const other of spots) {
      assert.deepEqual(vitals(blast(own.cell, other.cell)), [
        [[90, 95, 100][own.ring], [20, 10, 0][own.ring] + [20, 20, 0][other.ring]],
        [[80, 90, 100][other.ring], 0],
      ]);
    }
  }
});

Deno.test("100 energy heals the living by 20, up to 100, and returns to 0", () => {
  const healed = blast({ hp: 50, energy: 90 }, ON);
  assert.deepEqual(vitals(healed)[0], [70, 0]);
  assert.deepEqual(healed.events, [
    { type: "blast", id: 1, seat: 0, ...ON, damage: [0, 20], energy: 20 },
    { type: "healed", seat: 0, gained: 20, hp: 70 },
  ]);
  assert.deepEqual(vitals(blast({ hp: 95, energy: 80 }, ON))[0], [100, 0]);
  assert.deepEqual(vitals(blast({ hp: 50, energy: 70 }, ON))[0], [50, 90]);
  const fallen = blast({ ...ON, hp: 5, energy: 90 }, {});
  assert.deepEqual(fallen.match.result, { winners: [1], reason: "knockout" });
});

Deno.test("both at 0 is a draw, by one bomb or by two of the same moment", () => {
  const draw = { winners: [], reason: "double_knockout" };
  assert.deepEqual(blast({ ...ON, hp: 10 }, { ...ON, hp: 20 }).match.result, draw);
  const table = put(duel(), { row: 3, col: 3, hp: 20 }, { ...ON, hp: 20 });
  assert.deepEqual(table.act(0, "right").act(1, "left").until(1500).match.result, draw);
});

Deno.test("at the time limit the higher hp wins, and equal hp draws", () => {
  assert.equal(duel().until(179_999).match.result, null);
  assert.deepEqual(duel().until(180_000).match.result, { winners: [], reason: "time_limit" });
  assert.deepEqual(blast({}, ON).until(180_000).match.result?.winners, [0]);
});

Deno.test("a bomb may land off the map, and each keeps its own fuse", () => {
  const table = duel().act(0, "up").until(500).act(1, "down").until(1499);
  assert.deepEqual(table.view().bombs, [
    { id: 1, seat: 0, row: -2, col: 5, msLeft: 1 },
    { id: 2, seat: 1, row: 11, col: 5, msLeft: 501 },
  ]);
  assert.equal(table.until(1999).view().bombs.length, 1);
  assert.deepEqual(table.until(2000).view().bombs, []);
  assert.deepEqual(vitals(table), [[100, 0], [100, 0]]);
});

Deno.test("high ground, water and the edge refuse a step", () => {
  const table = put(duel(), {}, { row: 4, col: 3 });
  assert.equal(table.attempt(0, { type: "step", dir: "left" })?.why, "high_ground");
  assert.equal(table.attempt(0, { type: "step", dir: "up" })?.why, "map_edge");
  assert.equal(table.attempt(1, { type: "step", dir: "left" })?.why, "water");
});

Deno.test("an early step waits, a newer one replaces it, and a drop forgets it", () => {
  const table = duel().act(1, "aaw");
  const place = () => [table.view().players[1].row, table.view().players[1].col];
  table.until(99);
  assert.deepEqual(place(), [9, 4]);
  table.until(100);
  assert.deepEqual(place(), [8, 4]);
  table.act(1, "d").feed({ type: "dropped", seat: 1, at: 110 }).until(1000);
  assert.deepEqual(place(), [8, 4]);
});

Deno.test("a throw never waits behind a step, and an early one is too_fast", () => {
  const table = duel().act(1, "aa up");
  assert.deepEqual(table.view().bombs.map(({ row, col }) => [row, col]), [[7, 4]]);
  assert.equal(table.until(499).attempt(1, { type: "throw", dir: "up" })?.refused, "too_fast");
  table.until(500).act(1, "up");
});

Deno.test("with no limit on throws, ticking bombs are still bounded", () => {
  const table = duel({ throwMs: 0 }).act(0, Array(MAX_BOMBS_EACH).fill("up").join(" "));
  assert.equal(table.attempt(0, { type: "throw", dir: "up" })?.why, "too_many_bombs");
  table.until(1500).act(0, "up");
});

Deno.test("the board shows a bomb and its reach without colour", () => {
  assert.deepEqual(duel().act(0, "down").draw().slice(1, 5).map((line) => line.slice(0, 32)), [
    "|### . ######### @ ### . ######|",
    "|######### . ### ! ############|",
    "| . ###### .  ! (*) !  .  .  . |",
    "|### .  .  .  !  !  !  . ######|",
  ]);
});
