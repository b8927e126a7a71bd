import {
  ARROWS,
  type BoardProps,
  type GameBoard,
  Pad,
  seatColor,
  Standings,
  useGameKeys,
  useHolding,
  WASD,
} from "parlor/board";
import type { Action, State } from "./game.ts";

function Board(props: BoardProps<State, Action>) {
  const { view: { size, snakes, food, tickMs }, t, act } = props;
  const holding = useHolding(tickMs, (to, repeated) => repeated || act?.({ type: "steer", to }));
  useGameKeys({ held: act ? [{ keys: { ...ARROWS, ...WASD }, holding }] : [] });
  return (
    <div class="board-split">
      <div class="board-field">
        <svg viewBox={`-0.5 -0.5 ${size} ${size}`} role="img" aria-label={t("name")}>
          {food && <circle class="food" cx={food.col} cy={food.row} r="0.35" />}
          {snakes.map(({ body, out }, seat) => (
            <g key={seat} class="snake" opacity={out ? 0.25 : 1}>
              <polyline
                points={body.map(({ row, col }) => `${col},${row}`).join(" ")}
                stroke={seatColor(seat)}
              />
              <text x={body[0].col} y={body[0].row}>{seat + 1}</text>
            </g>
          ))}
        </svg>
      </div>
      <div class="board-panel">
        <Standings reader={props} players={snakes} />
        {act && <Pad label={t("steer")} keys="↑ ← ↓ →" holding={holding} t={t} />}
      </div>
    </div>
  );
}

export const board: GameBoard<State, Action> = { Board };
