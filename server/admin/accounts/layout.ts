/** Where a table has its headings, names and numbers: as the teacher says, or else as proposed. */
import type { RosterTable } from "../../../protocol/admin_accounts.ts";
import { shown } from "../errors.ts";
import {
  FIRST_NAME,
  headingKey,
  LAST_NAME,
  meansName,
  NAMES,
  NUMBERS,
} from "../../students/headings.ts";
import type { Row } from "./table.ts";

/** The headings are looked for among so many rows. */
const TOP_ROWS = 20;

/** A column is a heading, or a number from 1. */
export interface LayoutChoices {
  readonly heading?: number;
  readonly column?: readonly string[];
  readonly key?: string;
}

export type Layout = Pick<RosterTable, "heading" | "column" | "key">;

export function layoutOf(rows: Row[], choices: LayoutChoices): Layout & { doubt?: string } {
  const heading = choices.heading ?? headingRow(rows, choices.column ?? []);
  const header = rows.find(({ row }) => row === heading);
  const keys = header?.cells.map(headingKey) ?? [];
  const body = rows.filter(({ row }) => row > heading);
  const find = (asked: string): number =>
    /^\d+$/.test(asked) ? Number(asked) : keys.indexOf(headingKey(asked)) + 1;
  const headed = (pattern: RegExp): number[] => where(keys, (key) => pattern.test(key));
  const isUsed = (column: number): boolean =>
    body.filter(({ cells }) => cells[column - 1]).length * 3 > body.length;

  const column = choices.column?.map(find) ?? (header ? nameColumns(keys, headed) : wordy(body));
  const key = choices.key ? find(choices.key) : NUMBERS.flatMap(headed).find(isUsed) ?? 0;
  const unknown = [
    ...choices.column ?? [],
    ...choices.key && choices.key !== "0" ? [choices.key] : [],
  ]
    .find((asked) => !find(asked) || rows.every(({ cells }) => cells.length < find(asked)));
  if (!unknown && column.length > 0) return { heading, column, key };
  const { row, cells } = header ?? rows.find(({ cells }) => cells.length > 1) ?? rows[0];
  const listed = cells.slice(0, 12).map((cell, index) => `${index + 1}: ${shown(cell)}`).join(", ");
  const cause = unknown
    ? `There is no column ${shown(unknown)}.`
    : 'It is not clear which column has the names. Choose the "heading" row and the "column".';
  return { heading, column: [], key, doubt: `${cause} Row ${row} has ${listed}.` };
}

/** The columns, from 1, whose cell fits. */
function where(cells: readonly string[], fits: (cell: string) => boolean): number[] {
  return cells.flatMap((cell, index) => fits(cell) ? [index + 1] : []);
}

/** The row with the most known headings, since a title may be one of them too. */
function headingRow(rows: readonly Row[], asked: readonly string[]): number {
  const named = asked.filter((one) => !/^\d+$/.test(one)).map(headingKey);
  const isName = (key: string): boolean => named.includes(key) || meansName(key);
  const isWide = ({ cells }: Row): boolean => cells.filter(Boolean).length > 1;
  const wide = rows.filter(isWide).length * 2 > rows.length;
  const scores = rows.slice(0, TOP_ROWS).map((row, index) => {
    // A column of roles may say "student" all the way down.
    const near = [rows[index - 1], rows[index + 1]];
    const keys = row.cells.filter((cell, at) => near.every((row) => row?.cells[at] !== cell))
      .map(headingKey);
    if (!keys.some(isName) || wide && row.cells[0] && !isWide(row) && !named.includes(keys[0])) {
      return 0;
    }
    return [...NAMES.slice(0, 2), ...NUMBERS].filter((known) => keys.some((key) => known.test(key)))
      .length + keys.filter(isName).length;
  });
  return Math.max(...scores) > 0 ? rows[scores.indexOf(Math.max(...scores))].row : 0;
}

function nameColumns(keys: readonly string[], headed: (pattern: RegExp) => number[]): number[] {
  const [[first], [last]] = [headed(FIRST_NAME), headed(LAST_NAME)];
  if (first && last && headed(NAMES[0]).length === 0) {
    return keys[last - 1].startsWith("姓") ? [last, first] : [first, last];
  }
  const whole = NAMES.map(headed).find((columns) => columns.length > 0);
  return whole?.length === 1 ? whole : [];
}

/** With no headings: the only column, or the only one of words, if the first row is like the last. */
function wordy(rows: readonly Row[]): number[] {
  const wide = rows.filter(({ cells }) => cells.filter(Boolean).length > 1);
  if (wide.length === 0) return where(rows.at(-1)?.cells ?? [], Boolean);
  const [first, last] = [wide[0], wide.at(-1)!]
    .map(({ cells }) => where(cells, (cell) => /\p{L}/u.test(cell) && !cell.includes("@")));
  return first.length === 1 && first.join() === last.join() ? first : [];
}
