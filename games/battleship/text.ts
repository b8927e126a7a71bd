import { clockFace } from "../kit/clock_face.ts";
import { clipName, widthOf } from "../kit/columns.ts";
import type { GameText, Reader, Typed } from "../contract/text.ts";
import { type Cell, DIRECTIONS, toward } from "../kit/grid.ts";
import { onBoard } from "./fleet.ts";
import { drawMap } from "./map.ts";
import type { Action, Event, Options, Player, View } from "./schema.ts";

const SCREEN = { lines: 18, columns: 78 };
const NAME_COLUMNS = 16;
const GAP = "   ";
/** How many of each are spoken. */
const SPOKEN = { hits: 6, echoes: 3, leaders: 3 };

function drawStatus(view: View, { t, seat, names, paint }: Reader): string {
  const own = seat === null ? undefined : view.players[seat];
  return [
    ...own ? [paint("bold", t("own_status", { score: own.score, left: own.left }))] : [],
    ...view.ships || view.msLeft === 0 ? [] : [t("time_left", { time: clockFace(view.msLeft) })],
    ...view.turn === null ? [] : [t("on_turn", { name: clipName(names[view.turn], NAME_COLUMNS) })],
  ].join(GAP);
}

function drawFleet({ fleet }: View, { t }: Reader): string {
  const kinds = fleet.map(({ ship, sunk, count }) => `${t(`ship.${ship}`)} ${count - sunk}`);
  return t("afloat", { ships: kinds.join(t("comma")) });
}

/** The best players, as many as fit on so many lines. */
function drawLeaders(players: readonly Player[], height: number, { t, names }: Reader): string[] {
  const lines: string[] = [];
  for (const { seat, score, left, out } of players.toSorted((a, b) => b.score - a.score)) {
    const entry = t(out ? "standing_out" : "standing", {
      name: clipName(names[seat], NAME_COLUMNS),
      score,
      left,
    });
    const joined = lines.at(-1) + GAP + entry;
    if (lines.length > 0 && widthOf(joined) <= SCREEN.columns) lines[lines.length - 1] = joined;
    else if (lines.length < height) lines.push(entry);
    else break;
  }
  return lines;
}

/** How much of the board is shown and, while the hunt is on, what to type to see more. */
function drawScope(scope: string, { ships }: View, { t, singleKeys }: Reader): string {
  const shown = t(`scope.${scope}`);
  return ships || singleKeys ? shown : t(`hint.${scope}`, { shown });
}

function draw(view: View, reader: Reader): string[] {
  const { t, paint } = reader;
  const map = drawMap(view, reader);
  const legend = [t("legend")];
  if (view.sonar) legend.push(t("legend.sonar"));
  if (view.ships) legend.push(t("legend.ship"));
  const lines = [
    ...map.lines,
    paint("dim", legend.join("  ")),
    ...map.scope === "whole" ? [] : [paint("dim", drawScope(map.scope, view, reader))],
    drawFleet(view, reader),
    drawStatus(view, reader),
  ];
  return [...lines, ...drawLeaders(view.players, SCREEN.lines - lines.length, reader)];
}

/** What is worth a shot. A sea is too large to recite, so of the rest only the cursor's row is told. */
function speakLeads({ shots, size }: View, { t, cursor }: Reader): string[] {
  const named = ({ row, col }: Cell): string => `${row} ${col}`;
  const listed = (cells: readonly Cell[]): string =>
    [...new Set(cells.map(named))].join(t("comma")) || t("none");
  const shot = new Set(shots.map(named));
  const sunk = new Set(shots.flatMap(({ cells = [] }) => cells.map(named)));
  const openBeside = (cell: Cell): Cell[] =>
    DIRECTIONS.map((dir) => toward(cell, dir))
      .filter((next) => onBoard(size, next) && !shot.has(named(next)));
  const newest = shots.toReversed();
  const damaged = Map.groupBy(
    newest.filter((one) => one.ship && !sunk.has(named(one))),
    (one) => one.ship,
  );
  // An echo from before the last hit may be of the cell that was hit.
  const echoes = shots.slice(shots.findLastIndex(({ ship }) => ship) + 1)
    .filter(({ distance }) => distance !== undefined).sort((a, b) => a.distance! - b.distance!);
  const columns = shots.filter(({ row }) => row === cursor?.row).map(({ col }) => col)
    .sort((a, b) => a - b).join(t("comma")) || t("none");
  return [
    ...[...damaged].map(([ship, hits]) =>
      t("say.damaged", {
        ship: t(`ship.${ship}`),
        hits: listed(hits.slice(0, SPOKEN.hits)),
        open: listed(hits.slice(0, SPOKEN.hits).flatMap(openBeside)),
      })
    ),
    ...echoes.slice(0, SPOKEN.echoes).map((one) =>
      t("say.echo", { cell: named(one), distance: one.distance! })
    ),
    cursor ? t("say.row", { row: cursor.row, columns }) : t("say.sea", { last: size - 1 }),
  ];
}

function speak(view: View, reader: Reader): string[] {
  const { t, names, over } = reader;
  const scores = view.players.toSorted((a, b) => b.score - a.score).slice(0, SPOKEN.leaders)
    .map(({ seat, score }) => `${names[seat]} ${score}`).join(t("comma"));
  return [
    ...over ? [] : speakLeads(view, reader),
    drawStatus({ ...view, turn: null }, reader),
    t("say.scores", { scores }),
    drawFleet(view, reader),
  ];
}

/** Counts sunk ships by kind, as in "submarine x2", with `times` for the x. */
export function listSunk(sunk: Player["sunk"], t: Reader["t"], times: string): string {
  return [...Map.groupBy(sunk, (ship) => ship)]
    .map(([ship, all]) => `${t(`ship.${ship}`)} ${times}${all.length}`).join(t("comma"));
}

function describe(event: Event, { t, names }: Reader): string | null {
  switch (event.type) {
    case "shot": {
      const { seat, row, col, outcome, ship, distance } = event;
      const values = { name: names[seat], row, col };
      if (ship) return t(outcome, { ...values, ship: t(`ship.${ship}`) });
      return distance === undefined ? t("miss", values) : t("echo", { ...values, distance });
    }
    case "report": {
      const { fired, left, score } = event;
      return t("report", { fired, left, score, sunk: listSunk(event.sunk, t, "x") || t("none") });
    }
    case "skipped":
      return t("skipped", { name: names[event.seat] });
    case "out":
    case "revealed":
      return null;
  }
}

function parse(line: string): Typed<Action> | null {
  if (/^(map|mapa|地图)$/.test(line)) return { show: null };
  const words = /^(?:(map|mapa|地图)|fire|fogo|开火)? ?(-?\d{1,6})[ *](-?\d{1,6})$/.exec(line);
  if (!words) return null;
  const cell = { row: Number(words[2]), col: Number(words[3]) };
  return words[1] ? { show: cell } : { actions: [{ type: "fire", ...cell }] };
}

export const text: GameText<View, Action, Options, Event> = {
  draw,
  speak,
  describe,
  parse,
  format: ({ row, col }) => `${row} ${col}`,
  picking: {
    size: ({ size }) => ({ rows: size, cols: size }),
    action: ([{ row, col }]) => ({ type: "fire", row, col }),
  },
};
