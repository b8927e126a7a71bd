import { type BoardProps, type GameBoard, Plate } from "parlor/board";
import type { Action, State } from "./connect_four.ts";

function Board(props: BoardProps<State, Action>) {
  const { view: { board, turn, winner }, t, act } = props;
  const columns = [...board[0]!].map((_, col) => board.map((line) => line[col]));
  return (
    <>
      <div class="plates">
        {["X", "O"].map((disc, seat) => (
          <Plate
            key={seat}
            reader={props}
            seat={seat}
            onTurn={winner === null && turn === seat}
            piece={<span class="disc" data-disc={disc} />}
          />
        ))}
      </div>
      <div class="rack">
        {columns.map((discs, col) => (
          <button
            key={col}
            type="button"
            aria-label={t("column", { column: col + 1, discs: discs.toReversed().join(" ") })}
            disabled={!act}
            onClick={() => act?.({ type: "drop", col })}
          >
            {discs.map((disc, row) => <span key={row} class="disc" data-disc={disc} />)}
          </button>
        ))}
      </div>
    </>
  );
}

export const board: GameBoard<State, Action> = { Board };
