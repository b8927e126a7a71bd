import {
  type Cell,
  cellName,
  cellsWith,
  charAt,
  columnLetter,
  parseCell,
  sameCell,
} from "../kit/grid.ts";
import type { GameText, Reader, Typed } from "../contract/text.ts";
import { choices, COLS, EMPTY, QUIET_MOVES_LIMIT, ROWS } from "./board.ts";
import type { Action, Event, Options, View } from "./schema.ts";

const COLUMNS = Array.from({ length: COLS }, (_, col) => col);

function paintPiece(seat: number, { paint }: Reader): string {
  return seat === 0 ? paint("red", "X") : paint("cyan", "O");
}

function drawPoint(view: View, cell: Cell, targets: readonly Cell[], reader: Reader): string {
  const { paint, cursor, picked = [] } = reader;
  const isHere = (other?: Cell | null): boolean => !!other && sameCell(other, cell);
  const piece = charAt(view.board, cell);
  const vacant = targets.some(isHere)
    ? paint("green", "+")
    : paint("dim", isHere(view.last?.captured) ? "*" : ".");
  const mark = piece === EMPTY ? vacant : paintPiece(Number(piece) - 1, reader);
  if (isHere(cursor)) return paint("inverse", `[${mark}]`);
  if (picked.some(isHere)) return paint("bold", `<${mark}>`);
  return isHere(view.last?.to) ? `(${mark})` : ` ${mark} `;
}

function drawPlayer(view: View, seat: number, reader: Reader): string {
  const count = view.phase === "place"
    ? reader.t("in_hand", { count: view.hand[seat] })
    : reader.t("on_board", { count: view.pieces[seat] });
  const pointer = view.turn === seat ? ">" : " ";
  return `  ${pointer} ${paintPiece(seat, reader)} ${reader.names[seat]}: ${count}`;
}

function drawWarning({ quietMoves, turn }: View, t: Reader["t"]): string {
  const near = quietMoves >= QUIET_MOVES_LIMIT / 2 && turn !== null;
  return near ? t("draw_in", { count: QUIET_MOVES_LIMIT - quietMoves }) : "";
}

function draw(view: View, reader: Reader): string[] {
  const { t, paint, picked } = reader;
  const targets = picked?.length ? choices(view, picked[0]) : [];
  const links = paint("dim", `     ${COLUMNS.map(() => "|").join("    ")}`);
  const rows = view.board.flatMap((_, row) => {
    const points = COLUMNS.map((col) => drawPoint(view, { row, col }, targets, reader));
    const line = `  ${paint("dim", String(row + 1))} ${points.join(paint("dim", "--"))}`;
    return row === 0 ? [line] : [links, line];
  });
  const notes = [t(`phase.${view.phase}`), drawWarning(view, t)].filter(Boolean);
  return [
    paint("dim", `     ${COLUMNS.map(columnLetter).join("    ")}`),
    ...rows,
    "",
    drawPlayer(view, 0, reader),
    drawPlayer(view, 1, reader),
    ...view.turn === null ? [] : notes.map((note) => `  ${note}`),
  ];
}

function speak(view: View, { t, names, seat }: Reader): string[] {
  const { phase, turn, hand } = view;
  const listed = (cells: readonly Cell[]): string =>
    cells.map(cellName).join(", ") || t("say.none");
  const due = turn === seat && turn !== null;
  return [
    due ? t(`say.${phase}`, { cells: listed(choices(view)), count: hand[turn] }) : "",
    ...(seat === 1 ? [1, 0] : [0, 1]).map((one) =>
      t(one === seat ? "say.yours" : "say.theirs", {
        name: names[one],
        count: view.pieces[one],
        cells: listed(cellsWith(view.board, String(one + 1))),
      })
    ),
    drawWarning(view, t),
  ];
}

function describe(event: Event, { t, names }: Reader): string {
  if (event.type === "placingEnded") return t("placing_ended");
  const name = names[event.seat];
  switch (event.type) {
    case "placed":
    case "captured":
      return t(event.type, { name, cell: cellName(event) });
    case "moved": {
      const values = { name, from: cellName(event.from), to: cellName(event.to) };
      return t(event.trio ? "made_trio" : "moved", values);
    }
    case "forfeited":
      return t("forfeited", { name, count: event.pieces });
  }
}

/** One point is a placement or a capture, whichever is due. */
function atPoint({ row, col }: Cell, { phase }: View): Action {
  return { type: phase === "capture" ? "capture" : "place", row, col };
}

function parse(line: string, view: View): Typed<Action> | null {
  const names = /^(?:(?:place|move|capture) )?([a-z] ?\d{1,2})(?: ?-? ?([a-z] ?\d{1,2}))?$/
    .exec(line);
  const [from, to] = names?.slice(1).map((name) => parseCell(name ?? "")) ?? [];
  if (!from) return null;
  return { actions: [to ? { type: "move", from, to } : atPoint(from, view)] };
}

export const text: GameText<View, Action, Options, Event> = {
  draw,
  speak,
  describe,
  parse,
  format: (action) =>
    action.type === "move" ? `${cellName(action.from)} ${cellName(action.to)}` : cellName(action),
  picking: {
    size: () => ({ rows: ROWS, cols: COLS }),
    action([from, to], view) {
      if (view.phase !== "move") return atPoint(from, view);
      return to ? { type: "move", from, to } : null;
    },
  },
};
