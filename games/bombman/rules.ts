import { type Effect, type Happening, type Moment, refuse } from "../contract/game.ts";
import type { Move, Refusal, Result, Setup, Step, Viewer } from "../contract/game.ts";
import { type Cell, charAt, type Direction, DIRECTIONS, toward } from "../kit/grid.ts";
import { forgetStep, type Pace, paceStep, RESTED, seatOfStepTimer } from "../kit/pacing.ts";
import { leaders } from "../kit/ranking.ts";
import { FULL_HP, HEAL_ENERGY, HEAL_HP, MAX_BOMBS_EACH } from "./arena.ts";
import { hitOn, landing, MAP, STARTS } from "./arena.ts";
import type { Action, Event, Options, View } from "./schema.ts";

interface Player extends Cell {
  readonly hp: number;
  readonly energy: number;
  readonly pace: Pace;
  readonly nextThrowAt: number;
}

interface Bomb extends Cell {
  readonly id: number;
  readonly seat: number;
  readonly dueAt: number;
}

export interface State {
  readonly options: Options;
  readonly players: readonly Player[];
  /** Oldest first, which is also the order in which they are due. */
  readonly bombs: readonly Bomb[];
  readonly thrown: number;
  readonly timeUp: boolean;
}

const TIME_LIMIT = "timeLimit";
/** One timer serves all bombs: it is set for the oldest. */
const FUSE = "fuse";

const ACTIONS: readonly Action[] = (["step", "throw"] as const)
  .flatMap((type) => DIRECTIONS.map((dir) => ({ type, dir })));

export function setup({ options }: Setup<Options, never>): Step<State, Event> {
  const players = STARTS
    .map((cell) => ({ ...cell, hp: FULL_HP, energy: 0, pace: RESTED, nextThrowAt: 0 }));
  return {
    state: { options, players, bombs: [], thrown: 0, timeUp: false },
    effects: [{ type: "setTimer", key: TIME_LIMIT, afterMs: options.timeLimitMs }],
  };
}

export function apply(
  state: State,
  action: Action,
  { seat, now }: Move,
): Step<State, Event> | Refusal {
  const play = action.type === "step" ? step : throwBomb;
  return objection(state, action, seat, now) ?? play(state, seat, action.dir, now);
}

export function legal(state: State, seat: number, now: number): Action[] {
  return ACTIONS.filter((action) => !objection(state, action, seat, now));
}

function objection(state: State, action: Action, seat: number, now: number): Refusal | null {
  const player = state.players[seat];
  if (action.type === "step") {
    const there = charAt(MAP, toward(player, action.dir));
    if (there === ".") return null;
    return refuse("illegal_action", !there ? "map_edge" : there === "#" ? "high_ground" : "water");
  }
  if (now < player.nextThrowAt) {
    return refuse("too_fast", "reloading", { ms: Math.ceil(player.nextThrowAt - now) });
  }
  const ticking = state.bombs.filter((bomb) => bomb.seat === seat).length;
  return ticking < MAX_BOMBS_EACH ? null : refuse("too_fast", "too_many_bombs", { ticking });
}

function withPlayer(state: State, seat: number, change: Partial<Player>): State {
  return { ...state, players: state.players.with(seat, { ...state.players[seat], ...change }) };
}

function step(state: State, seat: number, dir: Direction, now: number): Step<State, Event> {
  const player = state.players[seat];
  const { pace, effects } = paceStep(player.pace, dir, { seat, now, stepMs: state.options.stepMs });
  if (pace.kept) return { state: withPlayer(state, seat, { pace }), effects };
  const { row, col } = toward(player, dir);
  return {
    state: withPlayer(state, seat, { row, col, pace }),
    events: [{ type: "moved", seat, row, col }],
    effects,
  };
}

function throwBomb(state: State, seat: number, dir: Direction, now: number): Step<State, Event> {
  const { row, col } = state.players[seat];
  const bomb = { id: state.thrown + 1, seat, ...landing({ row, col }, dir) };
  const bombs = [...state.bombs, { ...bomb, dueAt: now + state.options.fuseMs }];
  const reloading = withPlayer(state, seat, { nextThrowAt: now + state.options.throwMs });
  return {
    state: { ...reloading, bombs, thrown: bomb.id },
    events: [{ type: "thrown", ...bomb, from: { row, col } }],
    effects: state.bombs.length === 0 ? lightFuse(bombs, now) : [],
  };
}

function lightFuse([oldest]: readonly Bomb[], now: number): Effect[] {
  return oldest ? [{ type: "setTimer", key: FUSE, afterMs: Math.max(0, oldest.dueAt - now) }] : [];
}

export function on(
  state: State,
  happening: Happening,
  { now }: Moment,
): Step<State, Event> | undefined {
  if (happening.type === "dropped") {
    const { pace, effects } = forgetStep(state.players[happening.seat].pace, happening.seat);
    return { state: withPlayer(state, happening.seat, { pace }), effects };
  }
  if (happening.type !== "timer") return undefined;
  if (happening.key === TIME_LIMIT) return { state: { ...state, timeUp: true } };
  if (happening.key === FUSE) return explode(state, now);
  const seat = seatOfStepTimer(happening.key);
  if (seat === null) return undefined;
  const { kept } = state.players[seat].pace;
  return kept ? step(state, seat, kept, now) : undefined;
}

/** Bombs of one millisecond go off in one step, so that neither seat wins by being read first. */
function explode(state: State, now: number): Step<State, Event> {
  const due = state.bombs.filter((bomb) => bomb.dueAt === state.bombs[0].dueAt);
  const bombs = state.bombs.slice(due.length);
  const events: Event[] = [];
  let { players } = state;
  for (const { dueAt: _, ...bomb } of due) {
    const hits = players
      .map((player, seat) => hitOn(seat === bomb.seat ? "thrower" : "enemy", player, bomb));
    const energy = hits[0].energy + hits[1].energy;
    events.push({ type: "blast", ...bomb, damage: hits.map((hit) => hit.damage), energy });
    players = players.map((player, seat) => ({
      ...player,
      hp: Math.max(0, player.hp - hits[seat].damage),
      energy: player.energy + (seat === bomb.seat ? energy : 0),
    }));
    const thrower = players[bomb.seat];
    if (thrower.hp > 0 && thrower.energy >= HEAL_ENERGY) {
      const hp = Math.min(FULL_HP, thrower.hp + HEAL_HP);
      events.push({ type: "healed", seat: bomb.seat, gained: hp - thrower.hp, hp });
      players = players.with(bomb.seat, { ...thrower, hp, energy: 0 });
    }
  }
  return { state: { ...state, players, bombs }, events, effects: lightFuse(bombs, now) };
}

export function result({ players, timeUp }: State): Result | null {
  const fallen = players.filter((player) => player.hp === 0).length;
  if (fallen === 0 && !timeUp) return null;
  const reason = ["time_limit", "knockout", "double_knockout"][fallen];
  return { winners: leaders(players.map((player) => player.hp)), reason };
}

export function view(state: State, { now }: Viewer): View {
  const { fuseMs, stepMs, throwMs, timeLimitMs } = state.options;
  const until = (moment: number): number => Math.max(0, moment - now);
  return {
    map: MAP,
    players: state.players.map(({ row, col, hp, energy, nextThrowAt }, seat) => (
      { seat, row, col, hp, energy, reloadMs: until(nextThrowAt) }
    )),
    bombs: state.bombs.map(({ id, seat, row, col, dueAt }) => (
      { id, seat, row, col, msLeft: until(dueAt) }
    )),
    fuseMs,
    stepMs,
    throwMs,
    msLeft: until(timeLimitMs),
  };
}
