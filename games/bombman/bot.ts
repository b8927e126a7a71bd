import type { Bot, BotContext, BotLevel } from "../contract/game.ts";
import { DIRECTIONS, toward } from "../kit/grid.ts";
import { pickBest } from "../kit/ranking.ts";
import { distancesFrom, hitOn, indexOf, openWays, threat } from "./arena.ts";
import { GROUND, MAP, MAX_BOMBS_EACH } from "./arena.ts";
import type { Action, Options, View } from "./schema.ts";

interface Temper {
  readonly paceMs: number;
  /** The share of moves that are made at random. */
  readonly blunders: number;
  /** How many of its own moves ahead it sees a blast coming. */
  readonly foresight: number;
}

const TEMPERS: Record<BotLevel, Temper> = {
  easy: { paceMs: 600, blunders: 0.35, foresight: 0 },
  normal: { paceMs: 420, blunders: 0.15, foresight: 2 },
  hard: { paceMs: 260, blunders: 0, foresight: 6 },
};

/** A move may be this late or early, so a blast that near to it counts on both sides. */
const SLACK_MS = 60;

const NEIGHBOURHOODS = GROUND
  .map((cell) => [cell, ...openWays(cell).map((dir) => toward(cell, dir))].map(indexOf));

function paceMs({ level, options }: BotContext<Options>): number {
  return Math.max(TEMPERS[level].paceMs, options.stepMs);
}

/** By cell, the least damage that standing there after this move leads to, dodging at best. */
function* dangers(view: View, context: BotContext<Options>): Generator<void, number[]> {
  const pace = paceMs(context);
  let later: number[] = Array(MAP.length ** 2).fill(0);
  for (let move = TEMPERS[context.level].foresight - 1; move >= 0; move--) {
    const bombs = view.bombs.filter(({ msLeft }) =>
      msLeft >= move * pace - SLACK_MS && msLeft <= (move + 1) * pace + SLACK_MS
    );
    const danger = [...later];
    GROUND.forEach((cell, index) => {
      let damage = Math.min(...NEIGHBOURHOODS[index].map((next) => later[next]));
      for (const bomb of bombs) {
        damage += hitOn(bomb.seat === context.seat ? "thrower" : "enemy", cell, bomb).damage;
      }
      danger[indexOf(cell)] = damage;
    });
    later = danger;
    yield;
  }
  return later;
}

/** Keeps out of blasts first; then throws if that threatens the enemy, or walks to where it would. */
function* think(view: View, context: BotContext<Options>): Generator<void, Action | null> {
  const { seat, level, random } = context;
  const [me, enemy] = [view.players[seat], view.players[1 - seat]];
  const loaded = me.reloadMs === 0 &&
    view.bombs.filter((bomb) => bomb.seat === seat).length < MAX_BOMBS_EACH;
  const choices: (Action | null)[] = [
    null,
    ...openWays(me).map((dir): Action => ({ type: "step", dir })),
    ...loaded ? DIRECTIONS.map((dir): Action => ({ type: "throw", dir })) : [],
  ];
  if (random.next() < TEMPERS[level].blunders) return random.pick(choices);

  const danger = yield* dangers(view, context);
  const toFiringSpot = distancesFrom(
    GROUND.filter((cell) => DIRECTIONS.some((dir) => threat(cell, dir, enemy) > 0)),
  );
  return pickBest(choices, (choice) => {
    const cell = indexOf(choice?.type === "step" ? toward(me, choice.dir) : me);
    const attack = choice?.type === "throw" ? threat(me, choice.dir, enemy) || -1 : 0;
    return attack - 10 * danger[cell] - (toFiringSpot.get(cell) ?? 0);
  }, random);
}

export const bot: Bot<View, Action, Options> = { think, paceMs };
