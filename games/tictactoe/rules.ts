import { refuse } from "../contract/game.ts";
import type { Move, Refusal, Result, Setup, Step, Viewer } from "../contract/game.ts";
import { cellName, charAt, withChar } from "../kit/grid.ts";
import { leaders } from "../kit/ranking.ts";
import { emptyCells, winningLine } from "./lines.ts";
import type { Action, Event, Mark, Options, RoundEnd, View, Wish } from "./schema.ts";

export interface State {
  readonly board: readonly string[];
  readonly symbols: readonly Mark[];
  /** Null once the last round has ended. */
  readonly turn: number | null;
  readonly round: number;
  readonly rounds: number;
  readonly score: readonly number[];
  /** The part of `score` that earlier matches left. */
  readonly carried: readonly number[];
  readonly lastRound: RoundEnd | null;
}

const EMPTY_BOARD = ["...", "...", "..."];

export function setup(
  { options, wishes, arrivals, previous }: Setup<Options, Wish>,
): Step<State, Event> {
  const chooser = arrivals.find((seat) => wishes[seat]?.symbol) ?? 0;
  const crosses = wishes[chooser]?.symbol === "O" ? 1 - chooser : chooser;
  const symbols: Mark[] = crosses === 0 ? ["X", "O"] : ["O", "X"];
  const score = previous?.scores ?? [0, 0];
  return {
    state: {
      board: EMPTY_BOARD,
      symbols,
      turn: crosses,
      round: 1,
      rounds: options.rounds,
      score,
      carried: score,
      lastRound: null,
    },
    events: symbols.flatMap((symbol, seat) =>
      (wishes[seat]?.symbol ?? symbol) === symbol ? [] : [{ type: "clash", seat, symbol }]
    ),
  };
}

export function apply(state: State, action: Action, { seat }: Move): Step<State, Event> | Refusal {
  const there = charAt(state.board, action);
  if (there === undefined) return refuse("illegal_action", "off_board");
  if (there !== ".") return refuse("illegal_action", "taken", { cell: cellName(action) });

  const board = withChar(state.board, action, state.symbols[seat]);
  const marked: Event = { type: "marked", seat, row: action.row, col: action.col };
  const line = winningLine(board, state.symbols[seat]);
  if (!line && board.some((row) => row.includes("."))) {
    return { state: { ...state, board, turn: 1 - seat, lastRound: null }, events: [marked] };
  }
  const end = { round: state.round, board, winner: line ? seat : null, line: line ?? [] };
  return { state: afterRound(state, end), events: [marked, { type: "round", ...end }] };
}

function afterRound(state: State, lastRound: RoundEnd): State {
  const score = state.score.map((wins, seat) => seat === lastRound.winner ? wins + 1 : wins);
  if (state.round === state.rounds) {
    return { ...state, board: lastRound.board, turn: null, score, lastRound };
  }
  const round = state.round + 1;
  const turn = state.symbols.indexOf(round % 2 === 1 ? "X" : "O");
  return { ...state, board: EMPTY_BOARD, turn, round, score, lastRound };
}

export function legal(state: State): Action[] {
  return emptyCells(state.board).map((cell) => ({ type: "mark", ...cell }));
}

export function result({ turn, rounds, score, carried }: State): Result | null {
  if (turn !== null) return null;
  const winners = leaders(score.map((wins, seat) => wins - carried[seat]));
  if (winners.length === 0) return { winners, reason: "draw" };
  return { winners, reason: rounds === 1 ? "three_in_a_line" : "most_rounds" };
}

export function view(state: State, { over }: Viewer): View {
  const { board, turn, score, symbols, round, rounds, lastRound } = state;
  const shown = { board, turn: over ? null : turn, score, symbols, round, rounds };
  return lastRound ? { ...shown, lastRound } : shown;
}
