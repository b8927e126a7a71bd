import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { BoardProps, GameBoard, Notation } from "../contract/board.ts";
import { section } from "../contract/strings.ts";
import { CellGrid, type CellLook, classes } from "../kit/board/cell_grid.tsx";
import type { Dragging } from "../kit/board/dragging.ts";
import { narrate } from "../kit/board/narrate.ts";
import { Plate } from "../kit/board/seats.tsx";
import { type Cell, cellName, charAt, sameCell } from "../kit/grid.ts";
import {
  choices,
  COLS,
  inTrio,
  PIECES,
  pointOf,
  QUIET_MOVES_LIMIT,
  ROWS,
  slides,
} from "./board.ts";
import { prediction } from "./prediction.ts";
import type { Action, Event, View } from "./schema.ts";
import { strings } from "./strings.ts";
import { text } from "./text.ts";

type Props = BoardProps<View, Action, Event>;

/** The count to a draw is shown once it is this near. */
const DRAW_WARNING_MOVES = 20;

/** The sides differ in shape as well as in colour: a round pebble and a square tile. */
function Piece({ side, look = "" }: { readonly side: number; readonly look?: string }): VNode {
  return (
    <svg class={`piece ${look}`} viewBox="0 0 100 100" aria-hidden="true">
      {side === 0
        ? (
          <g stroke-width="3">
            <circle cx="50" cy="50" r="33" fill="#fff7e4" stroke="#8a6a3c" />
            <circle cx="50" cy="50" r="17" fill="none" stroke="#d9c294" stroke-width="4" />
          </g>
        )
        : (
          <g stroke-width="3">
            <rect x="20" y="20" width="60" height="60" rx="15" fill="#2a2342" stroke="#b9aee6" />
            <path d="M50 35l15 15-15 15-15-15z" fill="#7d6fc0" />
          </g>
        )}
    </svg>
  );
}

function Side({ side, ...props }: Props & { readonly side: number }): VNode {
  const { view, t } = props;
  const inHand = view.hand[side];
  return (
    <Plate reader={props} seat={side} onTurn={view.turn === side} piece={<Piece side={side} />}>
      {inHand > 0 ? t("in_hand", { count: inHand }) : t("on_board", { count: view.pieces[side] })}
      <span class="hand">
        {Array.from({ length: inHand }, (_, index) => <Piece key={index} side={side} />)}
      </span>
    </Plate>
  );
}

function Board(props: Props): VNode {
  const { view, seat, names, t, act } = props;
  const { last, phase } = view;
  const [picked, setPicked] = useState<Cell>();
  const mine = act !== undefined && view.turn === seat;
  const starts = mine ? choices(view) : [];
  const canStart = (cell: Cell): boolean => starts.some((start) => sameCell(start, cell));
  const from = phase === "move" ? starts.find((cell) => is(picked, cell)) : undefined;
  const moves = from
    ? slides(view.board.join(""), PIECES[seat!]).filter((slide) => slide.from === pointOf(from))
    : [];

  function pick(cell: Cell): void {
    setPicked(phase === "move" && canStart(cell) && !is(from, cell) ? cell : undefined);
    if (phase !== "move") act!({ type: phase, ...cell });
    else if (!canStart(cell) && from) act!({ type: "move", from, to: cell });
  }

  const dragging: Dragging<Cell> = {
    canLift: (cell) => phase === "move" && canStart(cell),
    lift: setPicked,
    drop(from, to) {
      setPicked(undefined);
      if (choices(view, from).some((cell) => sameCell(cell, to))) act!({ type: "move", from, to });
    },
  };

  function look(cell: Cell): CellLook {
    const side = PIECES.findIndex((piece) => piece === charAt(view.board, cell));
    const move = moves.find(({ to }) => to === pointOf(cell));
    const can = move ? "target" : canStart(cell) && phase;
    const arrived = is(last?.to, cell);
    const words = [
      side < 0 ? t("kit.empty") : names[side],
      is(from, cell) ? t("selected") : can && t(`can.${can}`),
      move?.trio && t("makes_trio"),
      arrived && t("last_move"),
    ];
    return {
      label: words.filter(Boolean).join(", "),
      class: classes({
        [`can can-${can}`]: can,
        star: move?.trio,
        selected: is(from, cell),
        trio: phase === "capture" && side === view.turn && inTrio(view.board, cell),
        arrived,
        departed: is(last?.from, cell),
        captured: is(last?.captured, cell),
      }),
      content: side >= 0
        ? (
          <span key="piece" style={arrived ? slideIn(view) : undefined}>
            <Piece side={side} />
          </span>
        )
        : can && <Piece key="ghost" side={seat!} look="ghost" />,
    };
  }

  const movesToDraw = QUIET_MOVES_LIMIT - view.quietMoves;
  return (
    <div class="board-stack">
      <div class="plates">
        {[0, 1].map((side) => <Side key={side} side={side} {...props} />)}
      </div>
      <CellGrid
        rows={ROWS}
        cols={COLS}
        label={t("name")}
        look={look}
        onPick={act && pick}
        dragging={dragging}
      >
        {act && !mine && view.turn !== null && (
          <div class="waiting-veil">
            <p>{t("waiting", { name: names[view.turn] })}</p>
          </div>
        )}
      </CellGrid>
      <p class="board-note" role="status">
        {narrate(text, props)} {mine && <b>{t(`ask.${from ? "target" : phase}`)}</b>}{" "}
        {view.turn !== null && movesToDraw <= DRAW_WARNING_MOVES &&
          t("draw_in", { count: movesToDraw })}
      </p>
    </div>
  );
}

function is(one: Cell | null | undefined, other: Cell): boolean {
  return !!one && sameCell(one, other);
}

/** Where the piece that moved last starts its animation. */
function slideIn({ last }: View): Record<string, string> | undefined {
  if (!last?.from) return undefined;
  const { from, to } = last;
  return { "--from": `${(from.col - to.col) * 100}% ${(from.row - to.row) * 100}%` };
}

function notate(event: Event): Notation | undefined {
  if (event.type === "forfeited" || event.type === "placingEnded") return undefined;
  const { seat } = event;
  if (event.type === "moved") {
    return { seat, text: `${cellName(event.from)}–${cellName(event.to)}` };
  }
  return { seat, text: `${event.type === "captured" ? "×" : ""}${cellName(event)}` };
}

export const board: GameBoard<View, Action, Event> = {
  Board,
  strings: [section(strings, "board.")],
  prediction,
  sound: (event) => event.type === "captured" ? "hit" : notate(event) && "tap",
  notate,
};
