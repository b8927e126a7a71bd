import { refuse } from "../contract/game.ts";
import type { Happening, Moment, Move, Refusal, Result, Setup, Step } from "../contract/game.ts";
import { allCells, cellsWith, charAt, DIRECTIONS, toward, withChar } from "../kit/grid.ts";
import { seatOfStepTimer } from "../kit/pacing.ts";
import type { Random } from "../contract/random.ts";
import { leaders } from "../kit/ranking.ts";
import { Draft } from "./draft.ts";
import { patch, roomAt } from "./patch.ts";
import type { Action, Event, Options, View } from "./schema.ts";
import { insideOf, NEW_SEAT, type State } from "./state.ts";

const TIME_LIMIT = "timeLimit";

const ACTIONS: readonly Action[] = [
  ...DIRECTIONS.map((dir) => ({ type: "step" as const, dir })),
  { type: "enter" },
  { type: "wait" },
  { type: "exit" },
];

export function setup({ options, seats, random }: Setup<Options, never>): Step<State, Event> {
  const { size, treasures, roomSize, stepMs, visitMs, timeLimitMs } = options;
  const map = scatter(options, random);
  const rooms = cellsWith(map, "R")
    .map((cell) => ({ ...cell, left: roomSize ** 2, visitor: null, msLeft: 0, line: [] }));
  const total = treasures + rooms.length * roomSize ** 2;
  let world: View = { map, players: [], rooms, total, left: total, stepMs, visitMs, msLeft: 0 };
  for (let seat = 0; seat < seats; seat++) world = patch(world, arrival(world, seat, random));
  return {
    state: {
      options: { size, treasures, rooms: options.rooms, roomSize, stepMs, visitMs, timeLimitMs },
      world,
      seats: Array(seats).fill(NEW_SEAT),
      insides: {},
      timeUp: false,
    },
    effects: [{ type: "setTimer", key: TIME_LIMIT, afterMs: timeLimitMs }],
  };
}

function scatter({ size, treasures, rooms }: Options, random: Random): readonly string[] {
  const filled = random.shuffle(allCells(size, size))
    .slice(0, rooms === "all" ? undefined : treasures + rooms);
  return filled.reduce<string[]>(
    (map, cell, index) => withChar(map, cell, index < treasures ? "T" : "R"),
    Array(size).fill(".".repeat(size)),
  );
}

/** A player starts on bare ground, or where there is none, at a room's door. */
function arrival({ map }: View, seat: number, random: Random): Event {
  const ground = cellsWith(map, ".");
  return { type: "joined", seat, ...random.pick(ground.length ? ground : cellsWith(map, "Rr")) };
}

export function apply(
  state: State,
  action: Action,
  { seat, now }: Move,
): Step<State, Event> | Refusal {
  const refusal = objection(state, action, seat);
  const draft = new Draft(state, now);
  // An emptied room turns a player away by way of its actor, so that the journal shows it.
  if (refusal) return refusal.refused === "emptied" ? draft.ask(seat, "askPlace").done() : refusal;
  switch (action.type) {
    case "step":
      return draft.step(seat, action.dir).done();
    case "enter":
      return draft.ask(seat, "askPlace").done();
    case "wait":
      return draft.ask(seat, "queuePlace").done();
    case "exit":
      return draft.endVisit(seat, "exit").done();
  }
}

export function legal(state: State, seat: number): Action[] {
  return ACTIONS.filter((action) => !objection(state, action, seat));
}

/** Never `occupied`: whether a room is free is for that room's actor to say. */
function objection(state: State, action: Action, seat: number): Refusal | null {
  const player = state.world.players[seat];
  const { visit } = state.seats[seat];
  if (action.type === "exit") return visit ? null : refuse("illegal_action", "not_inside");
  if (action.type === "step") {
    const board = visit ? insideOf(state, player) : state.world.map;
    if (charAt(board, toward(visit ?? player, action.dir))) return null;
    return refuse("illegal_action", visit ? "room_wall" : "map_edge");
  }
  const room = roomAt(state.world, player);
  if (visit) return refuse("illegal_action", "already_inside");
  if (!room) return refuse("illegal_action", "no_room_here");
  if (room.left === 0) return refuse("emptied", "room_emptied");
  if (room.line.includes(seat)) return refuse("illegal_action", "already_waiting");
  return null;
}

export function on(
  state: State,
  happening: Happening,
  { now, random }: Moment,
): Step<State, Event> | undefined {
  if (happening.type === "timer") return onTimer(state, happening.key, now);
  const { seat } = happening;
  const draft = new Draft(state, now);
  switch (happening.type) {
    case "joined":
      return new Draft({ ...state, seats: [...state.seats, NEW_SEAT] }, now)
        .tell(arrival(state.world, seat, random)).done();
    case "dropped":
      return withdraw(draft, seat, "dropped").done();
    case "out":
      return withdraw(draft, seat, "out").tell({ type: "out", seat }).done();
    case "lapsed":
      return draft.endVisit(seat, "lapsed").done();
    case "granted":
    case "refused":
      // The last treasure may have gone while the decision was on its way.
      if (roomAt(state.world, state.world.players[seat])?.left === 0) {
        return draft.leaveDoor(seat, "emptied").done(refuse("emptied", "room_emptied"));
      }
      return happening.type === "granted"
        ? draft.beginVisit(seat).done()
        : draft.leaveDoor(seat, "stepped_off").done(refuse("occupied", "room_occupied"));
  }
}

function onTimer(state: State, key: string, now: number): Step<State, Event> | undefined {
  if (key === TIME_LIMIT) return { state: { ...state, timeUp: true } };
  const seat = seatOfStepTimer(key);
  if (seat === null) return undefined;
  const { kept } = state.seats[seat].pace;
  return kept ? new Draft(state, now).step(seat, kept).done() : undefined;
}

function withdraw(draft: Draft, seat: number, why: "dropped" | "out"): Draft {
  return draft.halt(seat).leaveDoor(seat, why).endVisit(seat, why);
}

export function scores(state: State): number[] {
  return state.world.players.map((player) => player.score);
}

export function result(state: State): Result | null {
  if (state.world.left > 0 && !state.timeUp) return null;
  return { winners: leaders(scores(state)), reason: state.timeUp ? "time_limit" : "all_taken" };
}
