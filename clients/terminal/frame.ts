/** Lays the parts of a screen out on a terminal of any size. */
import type { Reader } from "../../games/contract/text.ts";
import { clip, fill, pad, widthOf, wrap } from "../../terminal/layout.ts";
import { type Frame, toRows } from "../../terminal/repaint.ts";
import type { Size } from "./screen.ts";

export interface Parts {
  readonly title: string;
  readonly name: string;
  body(size: Size): readonly string[];
  /** Chat and news, oldest first. */
  readonly log: readonly string[];
  /** A refusal, or the state of the connection. It stands right under the body. */
  readonly alert: string;
  readonly legend: readonly string[];
  readonly input?: { readonly line: string; readonly caret: number };
}

/** The widest that a game draws. */
const BOARD_COLUMNS = 79;
const LEAST_PANE_COLUMNS = 28;
const LEAST_LOG_ROWS = 3;
const LEGEND_GAP = 2;

export function compose(parts: Parts, { columns, rows }: Size, paint: Reader["paint"]): Frame {
  const name = ` ${parts.name} `;
  const titleColumns = Math.max(0, columns - widthOf(name));
  const header = paint("inverse", pad(clip(` ${parts.title}`, titleColumns), titleColumns) + name);
  const legend = fill(parts.legend, columns, LEGEND_GAP);
  const foot = [...legend, ...parts.input ? [parts.input.line] : []];
  const height = Math.max(0, rows - 1 - foot.length);

  const beside = columns >= BOARD_COLUMNS + LEAST_PANE_COLUMNS;
  const width = beside ? BOARD_COLUMNS : columns;
  const alert = wrap(parts.alert, width).map((line) => line && paint("bold", paint("red", line)));
  const bodyRows = Math.max(0, height - alert.length);
  const body = parts.body({ columns: width, rows: bodyRows - (beside ? 0 : LEAST_LOG_ROWS) });
  const main = [...body.slice(0, bodyRows), ...alert];

  let middle: string[];
  if (beside) {
    const pane = lastLines(parts.log, { columns: columns - width - 2, rows: height });
    middle = toRows(main, height).map((line, row) =>
      `${pad(clip(line, width), width)}${paint("dim", "|")} ${pane[row] ?? ""}`
    );
  } else {
    const logRows = height - main.length;
    const rule = logRows > LEAST_LOG_ROWS && parts.log.length > 0
      ? [paint("dim", "-".repeat(columns))]
      : [];
    const log = lastLines(parts.log, { columns, rows: logRows - rule.length });
    middle = toRows([...main, ...rule, ...log], height);
  }
  const lines = [header, ...middle, ...foot].slice(-rows).map((line) => clip(line, columns));
  return { lines, caret: parts.input?.caret };
}

function lastLines(log: readonly string[], { columns, rows }: Size): string[] {
  return rows > 0 ? log.slice(-rows).flatMap((entry) => wrap(entry, columns, 2)).slice(-rows) : [];
}
