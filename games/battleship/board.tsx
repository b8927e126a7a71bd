import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { BoardProps, GameBoard } from "../contract/board.ts";
import { MatchClock } from "../kit/board/countdown.tsx";
import { narrate } from "../kit/board/narrate.ts";
import { Standings } from "../kit/board/seats.tsx";
import { type Cell, sameCell } from "../kit/grid.ts";
import { clamp } from "./board_camera.ts";
import { Sea } from "./board_sea.tsx";
import { BOARD_STRINGS } from "./board_strings.ts";
import type { Action, Event, View } from "./schema.ts";
import { text } from "./text.ts";

type Props = BoardProps<View, Action, Event>;

interface GunProps extends Pick<Props, "view" | "t"> {
  readonly aim: Cell | null;
  readonly onAim: (cell: Cell) => void;
  readonly onFire: (cell: Cell) => void;
}

/** The aim as numbers, which can also be typed. */
function Gun({ view, t, aim, onAim, onFire }: GunProps): VNode {
  const last = view.size - 1;
  const cell = aim ?? { row: view.size >> 1, col: view.size >> 1 };
  return (
    <form
      class="gun"
      onSubmit={(event) => {
        event.preventDefault();
        onFire(cell);
      }}
    >
      {(["row", "col"] as const).map((axis) => (
        <label key={axis} class="field">
          {t(axis)}
          <NumberInput
            value={cell[axis]}
            max={last}
            onValue={(value) => onAim({ ...cell, [axis]: clamp(value, 0, last) })}
          />
        </label>
      ))}
      <button type="submit" class="button primary">{t("fire")}</button>
    </form>
  );
}

/** May stand empty while its number is being retyped. */
function NumberInput(
  { value, max, onValue }: { value: number; max: number; onValue: (value: number) => void },
): VNode {
  const [emptiedAt, setEmptiedAt] = useState<number>();
  return (
    <input
      type="number"
      required
      min={0}
      max={max}
      value={emptiedAt === value ? "" : value}
      onInput={({ currentTarget: { valueAsNumber } }) => {
        const typed = Number.isInteger(valueAsNumber);
        setEmptiedAt(typed ? undefined : value);
        if (typed) onValue(valueAsNumber);
      }}
    />
  );
}

function Fleet({ view, t }: Props): VNode {
  return (
    <ul class="fleet" aria-label={t("fleet")}>
      {view.fleet.map(({ ship, cells, points, count, sunk }) => (
        <li key={ship}>
          <span class="hull" style={{ "--cells": cells }} />
          <span>{t(`ship.${ship}`)}</span>
          <small>{t("points", { points })}</small>
          <b>{count - sunk}/{count}</b>
        </li>
      ))}
    </ul>
  );
}

function describeAim({ view, names, t }: Props, aim: Cell): string {
  const shot = view.shots.find((shot) => sameCell(shot, aim));
  const sunk = view.shots.some(({ cells }) => cells?.some((cell) => sameCell(cell, aim)));
  const what = shot
    ? `${t(`cell.${sunk ? "sunk" : shot.outcome}`)} (${names[shot.seat]})`
    : t("cell.unknown");
  return t("aimed", { ...aim, what });
}

function Board(props: Props): VNode {
  const { view, seat, t, act, running } = props;
  const [aim, setAim] = useState<Cell | null>(null);
  const fire = act && ((cell: Cell) => act({ type: "fire", ...cell }));
  const own = seat === null ? undefined : view.players[seat];
  // The reader's own report stays, while others' shots come and go.
  const told = (reports: boolean): string =>
    narrate(text, {
      ...props,
      events: props.events.filter(({ event }) => (event.type === "report") === reports),
    });
  return (
    <div class="board-split">
      <Sea view={view} seat={seat} t={t} aim={aim} onAim={setAim} onFire={fire} />
      <div class="board-panel">
        {fire && <Gun view={view} t={t} aim={aim} onAim={setAim} onFire={fire} />}
        <p class="board-note" role="status">{told(false)} {told(true)}</p>
        <div>
          <MatchClock msLeft={view.msLeft} running={running} t={t} />
          {own && (
            <p class="match-clock">
              <span>{t("own_shots")}</span> <b>{own.left} / {view.shotsEach}</b>
            </p>
          )}
        </div>
        <Standings
          reader={props}
          players={view.players}
          turn={view.turn}
          detail={(seat) => t("shots_left", { count: view.players[seat].left })}
        />
        <Fleet {...props} />
        <p class="sea-legend">
          {["miss", "hit", "sunk", "own"].map((mark) => (
            <span key={mark} data-mark={mark}>{t(`cell.${mark}`)}</span>
          ))}
        </p>
        <p class="board-note" role="status">{aim && describeAim(props, aim)}</p>
      </div>
    </div>
  );
}

export const board: GameBoard<View, Action, Event> = {
  Board,
  strings: [BOARD_STRINGS],
};
