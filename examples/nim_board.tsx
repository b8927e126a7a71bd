// The game in a browser. Take only types from the rules: all that this imports is sent to players.
import { type BoardProps, type GameBoard, Plate, SeatToken } from "parlor/board";
import type { Action, State } from "./nim.ts";

function Board(props: BoardProps<State, Action>) {
  // `act` is absent for spectators and in replays.
  const { view, seat, t, act } = props;
  return (
    <>
      <div class="plates">
        {[0, 1].map((side) => (
          <Plate
            key={side}
            reader={props}
            seat={side}
            onTurn={view.stones > 0 && view.turn === side}
            piece={<SeatToken seat={side} />}
          />
        ))}
      </div>
      <div class="pile" role="img" aria-label={t("left", { stones: view.stones })}>
        {Array.from({ length: view.stones }, (_, index) => <span key={index} class="stone" />)}
      </div>
      {act && (
        <div class="takes">
          {[1, 2, 3].map((count) => (
            <button
              key={count}
              type="button"
              class="button primary"
              disabled={view.turn !== seat || count > view.stones}
              onClick={() => act({ type: "take", count })}
            >
              {t("take", { count })}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

export const board: GameBoard<State, Action> = { Board };
