import type { VNode } from "preact";
import type { BoardProps, GameBoard } from "../contract/board.ts";
import { section } from "../contract/strings.ts";
import { CellGrid, type CellLook, classes } from "../kit/board/cell_grid.tsx";
import { narrate } from "../kit/board/narrate.ts";
import { Plate } from "../kit/board/seats.tsx";
import { type Cell, cellName, charAt } from "../kit/grid.ts";
import { prediction } from "./prediction.ts";
import type { Action, Event, Mark, View } from "./schema.ts";
import { strings } from "./strings.ts";
import { text } from "./text.ts";

function Chalk({ mark, look }: { readonly mark: string; readonly look?: string }): VNode {
  return (
    <svg class={`chalk ${look ?? ""}`} data-mark={mark} viewBox="0 0 100 100" aria-hidden="true">
      {mark === "X" ? <path d="M26 26l48 48M74 26L26 74" /> : <circle cx="50" cy="50" r="26" />}
    </svg>
  );
}

function WinningLine({ line }: { readonly line: readonly Cell[] }): VNode {
  const [from, middle, to] = line;
  // It reaches a little past the middle of the outer cells.
  const reach = (end: Cell): string =>
    `${end.col + 0.5 + (end.col - middle.col) * 0.3} ${
      end.row + 0.5 + (end.row - middle.row) * 0.3
    }`;
  return (
    <svg class="winning-line" viewBox="0 0 3 3" aria-hidden="true">
      <path d={`M${reach(from)}L${reach(to)}`} pathLength={1} />
    </svg>
  );
}

function Board(props: BoardProps<View, Action, Event>): VNode {
  const { view, seat, t, act } = props;
  const { lastRound } = view;
  const own: Mark | undefined = act && view.turn === seat ? view.symbols[seat!] : undefined;
  const cleared = !view.board.some((row) => /[XO]/.test(row));
  const round = view.rounds > 1 && t("round", { round: view.round, rounds: view.rounds });

  function look(cell: Cell): CellLook {
    const mark = charAt(view.board, cell)!;
    if (mark !== ".") return { label: mark, class: "", content: <Chalk key="mark" mark={mark} /> };
    // The round that just ended fades from the cleared board.
    const before = cleared && lastRound ? charAt(lastRound.board, cell)! : ".";
    return {
      label: t("kit.empty"),
      class: classes({ open: own }),
      content: [
        before !== "." && <Chalk key="before" mark={before} look="before" />,
        own && <Chalk key="ghost" mark={own} look="ghost" />,
      ],
    };
  }

  return (
    <div class="board-stack">
      <div class="plates">
        {view.symbols.map((mark, side) => (
          <Plate
            key={side}
            reader={props}
            seat={side}
            onTurn={view.turn === side}
            piece={<Chalk mark={mark} />}
          >
            <span class="visually-hidden">{mark}.</span>
            {t("wins")} <b class="wins">{view.score[side]}</b>
          </Plate>
        ))}
      </div>
      <CellGrid
        rows={3}
        cols={3}
        label={t("name")}
        look={look}
        onPick={act && ((cell) => act({ type: "mark", ...cell }))}
      >
        {!!lastRound?.line.length && (
          <div class={classes({ before: cleared })}>
            <WinningLine line={lastRound.line} />
          </div>
        )}
      </CellGrid>
      <p class="board-note" role="status">
        {[round, narrate(text, props)].filter(Boolean).join(" · ")}
      </p>
    </div>
  );
}

export const board: GameBoard<View, Action, Event> = {
  Board,
  strings: [section(strings, "board.")],
  prediction,
  sound: ({ type }) => type === "marked" ? "tap" : undefined,
  notate: (event) =>
    event.type === "marked" ? { seat: event.seat, text: cellName(event) } : undefined,
};
