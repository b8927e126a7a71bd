import type { Bot, BotContext, BotLevel } from "../contract/game.ts";
import {
  type Cell,
  cellsWith,
  charAt,
  type Direction,
  DIRECTIONS,
  sameCell,
  stepsBetween,
  toward,
} from "../kit/grid.ts";
import type { Random } from "../contract/random.ts";
import { pickBest } from "../kit/ranking.ts";
import { roomAt } from "./patch.ts";
import type { Action, Options, Player, TreasureRoom, View } from "./schema.ts";

interface Temper {
  readonly paceMs: number;
  /** The share of steps that go nowhere in particular. */
  readonly wanders: number;
  /** Weighs what a goal holds and who else is near it, where others go for the nearest. */
  readonly plans: boolean;
}

const TEMPERS: Record<BotLevel, Temper> = {
  easy: { paceMs: 500, wanders: 0.3, plans: false },
  normal: { paceMs: 380, wanders: 0.05, plans: false },
  hard: { paceMs: 260, wanders: 0, plans: true },
};

function waysOn(map: readonly string[], from: Cell): Direction[] {
  return DIRECTIONS.filter((dir) => charAt(map, toward(from, dir)));
}

/** A step that nears the goal, over a treasure if one lies that way. */
function approach(map: readonly string[], from: Cell, goal: Cell, random: Random): Action {
  const dir = pickBest(waysOn(map, from), (dir) => {
    const next = toward(from, dir);
    return (charAt(map, next) === "T" ? 1 : 0) - stepsBetween(next, goal);
  }, random);
  return { type: "step", dir };
}

/** Takes the nearest treasure; a planner, of those, the one that it would otherwise strand. */
function sweep(room: TreasureRoom, { plans }: Temper, random: Random): Action {
  const company = (cell: Cell): number =>
    DIRECTIONS.filter((dir) => charAt(room.map, toward(cell, dir)) === "T").length;
  const goal = pickBest(
    cellsWith(room.map, "T"),
    (cell) => -stepsBetween(room, cell) - (plans ? company(cell) / 10 : 0),
    random,
  );
  return approach(room.map, room, goal, random);
}

/** Treasure per step in going for a goal, and much less if a rival would be there first. */
function promise(view: View, me: Player, goal: Cell, holds: number): number {
  const steps = stepsBetween(me, goal);
  const beaten = view.players.some((rival) =>
    rival !== me && !rival.out && !rival.inside && stepsBetween(rival, goal) < steps
  );
  return holds / (steps + holds) / (beaten ? 2 : 1);
}

function* chooseGoal(
  view: View,
  me: Player,
  { plans }: Temper,
): Generator<void, Cell | null> {
  const stocked = view.rooms.filter((room) => room.left > 0);
  const free = [
    ...cellsWith(view.map, "T").map((cell) => ({ ...cell, left: 1 })),
    ...stocked.filter((room) => room.visitor === null),
  ];
  const goals = free.length > 0 ? free : stocked;
  if (goals.length === 0) return null;
  const worth: number[] = [];
  for (const goal of goals) {
    worth.push(plans ? promise(view, me, goal, goal.left) : -stepsBetween(me, goal));
    if (worth.length % 128 === 0) yield;
  }
  return goals[worth.indexOf(Math.max(...worth))];
}

function* think(
  view: View,
  { seat, level, random }: BotContext<Options>,
): Generator<void, Action | null> {
  const temper = TEMPERS[level];
  const { treasureRoom, players: { [seat]: me } } = view;
  if (me.out) return null;
  const door = roomAt(view, me);
  const waiting = door?.line.includes(seat);
  if (!waiting && random.next() < temper.wanders) {
    const ways = waysOn((treasureRoom ?? view).map, treasureRoom ?? me);
    return { type: "step", dir: random.pick(ways) };
  }
  if (treasureRoom) return sweep(treasureRoom, temper, random);

  const goal = yield* chooseGoal(view, me, temper);
  if (!goal) return null;
  if (!sameCell(goal, me)) return approach(view.map, me, goal, random);
  if (waiting) return null;
  return { type: door?.visitor === null ? "enter" : "wait" };
}

export const bot: Bot<View, Action, Options> = {
  think,
  paceMs: ({ level, options }) => Math.max(TEMPERS[level].paceMs, options.stepMs),
};
