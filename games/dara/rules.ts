import { refuse } from "../contract/game.ts";
import type { Move, Refusal, Result, Setup, Step, Viewer } from "../contract/game.ts";
import { type Cell, cellName, charAt, stepsBetween, withChar } from "../kit/grid.ts";
import {
  COLS,
  EMPTY,
  exposed,
  longestLine,
  onBoard,
  PIECES,
  placements,
  pointOf,
  pointsOf,
  QUIET_MOVES_LIMIT,
  ROWS,
  slides,
  TOO_FEW_PIECES,
  TRIO,
} from "./board.ts";
import type { Action, Event, Options, View } from "./schema.ts";

export interface State extends Omit<View, "pieces"> {
  /** Positions since the last capture. None from before it can come again. */
  readonly seen: readonly string[];
  readonly result: Result | null;
}

type Outcome = Step<State, Event> | Refusal;

const PIECES_EACH = 12;
const REPETITIONS_LIMIT = 3;

export function setup({ options }: Pick<Setup<Options, never>, "options">): Step<State, Event> {
  return {
    state: {
      board: Array(ROWS).fill(EMPTY.repeat(COLS)),
      turn: 0,
      phase: "place",
      hand: [PIECES_EACH, PIECES_EACH],
      rules: options.rules,
      quietMoves: 0,
      last: null,
      seen: [],
      result: null,
    },
  };
}

export function apply(state: State, action: Action, { seat }: Pick<Move, "seat">): Outcome {
  if (action.type !== state.phase) return illegal(`must_${state.phase}`);
  const cells = action.type === "move" ? [action.from, action.to] : [action];
  if (!cells.every(onBoard)) return illegal("off_board");
  const [first, second] = cells.map(({ row, col }) => ({ row, col }));
  if (action.type === "move") return move(state, seat, first, second);
  return action.type === "place" ? place(state, seat, first) : capture(state, seat, first);
}

function illegal(why: string, cell?: Cell): Refusal {
  return refuse("illegal_action", why, cell && { cell: cellName(cell) });
}

function place(state: State, seat: number, to: Cell): Outcome {
  if (charAt(state.board, to) !== EMPTY) return illegal("taken", to);
  const length = longestLine(state.board.join(""), pointOf(to), PIECES[seat]);
  if (length > TRIO) return illegal("four_in_a_line", to);
  if (length === TRIO && state.rules === "standard") return illegal("early_trio", to);

  const board = withChar(state.board, to, PIECES[seat]);
  const hand = state.hand.with(seat, state.hand[seat] - 1);
  const last = { seat, from: null, to, captured: null };
  const events: Event[] = [{ type: "placed", seat, ...to }];
  for (const turn of [1 - seat, seat]) {
    if (hand[turn] === 0) continue;
    if (placements(board.join(""), PIECES[turn], state.rules).length > 0) {
      return { state: { ...state, board, hand, last, turn }, events };
    }
    events.push({ type: "forfeited", seat: turn, pieces: hand[turn] });
    hand[turn] = 0;
  }
  events.push({ type: "placingEnded" });
  return { state: passTo(0, { ...state, board, hand, last }), events };
}

function move(state: State, seat: number, from: Cell, to: Cell): Outcome {
  if (charAt(state.board, from) !== PIECES[seat]) return illegal("not_yours", from);
  if (stepsBetween(from, to) !== 1) return illegal("one_step");
  if (charAt(state.board, to) !== EMPTY) return illegal("taken", to);
  const length = longestLine(state.board.join(""), pointOf(to), PIECES[seat], pointOf(from));
  if (length > TRIO) return illegal("four_in_a_line", to);

  const trio = length === TRIO;
  const moved: State = {
    ...state,
    board: withChar(withChar(state.board, from, EMPTY), to, PIECES[seat]),
    quietMoves: state.quietMoves + 1,
    last: { seat, from, to, captured: null },
  };
  return {
    state: trio ? { ...moved, phase: "capture" } : passTo(1 - seat, moved),
    events: [{ type: "moved", seat, from, to, trio }],
  };
}

function capture(state: State, seat: number, cell: Cell): Outcome {
  const enemy = PIECES[1 - seat];
  if (charAt(state.board, cell) !== enemy) return illegal("not_enemy", cell);
  if (!exposed(state.board.join(""), enemy, state.rules).includes(pointOf(cell))) {
    return illegal("protected", cell);
  }
  const board = withChar(state.board, cell, EMPTY);
  const last = state.last && { ...state.last, captured: cell };
  return {
    state: passTo(1 - seat, { ...state, board, last, quietMoves: 0, seen: [] }),
    events: [{ type: "captured", seat, ...cell }],
  };
}

/** Gives `seat` the move, unless the match ends here. */
function passTo(seat: number, state: State): State {
  const seen = [...state.seen, `${state.board.join("")}${seat}`];
  const result = verdict({ ...state, seen }, seat);
  return { ...state, phase: "move", turn: result ? null : seat, seen, result };
}

function verdict({ board, seen, quietMoves }: State, seat: number): Result | null {
  const points = board.join("");
  const winners = [1 - seat];
  if (pointsOf(points, PIECES[seat]).length <= TOO_FEW_PIECES) {
    return { winners, reason: "two_pieces" };
  }
  if (slides(points, PIECES[seat]).length === 0) return { winners, reason: "blocked" };
  if (seen.filter((position) => position === seen.at(-1)).length >= REPETITIONS_LIMIT) {
    return { winners: [], reason: "repetition" };
  }
  return quietMoves >= QUIET_MOVES_LIMIT ? { winners: [], reason: "no_captures" } : null;
}

export function view(state: State, { over }: Viewer): View {
  const { board, turn, phase, hand, rules, quietMoves, last } = state;
  const pieces = PIECES.map((piece) => pointsOf(board.join(""), piece).length);
  return { board, turn: over ? null : turn, phase, hand, pieces, rules, quietMoves, last };
}
