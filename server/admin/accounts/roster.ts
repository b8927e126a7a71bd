/** The students in a table. Whatever is in doubt is a problem for the teacher to settle. */
import type { Student } from "../../../actors/store.ts";
import type { Problem, RosterTable } from "../../../protocol/admin_accounts.ts";
import { plainText } from "../../../protocol/names.ts";
import { Thread } from "../../node/thread.ts";
import { paced } from "../../store/slices.ts";
import { ApiError, badRequest, shown } from "../errors.ts";
import { headingKey, NO_STUDENT, PASSWORD } from "../../students/headings.ts";
import { type Layout, type LayoutChoices, layoutOf } from "./layout.ts";
import { isWorkbook, readTable, type Row, type Table, type Upload } from "./table.ts";

const MOST_NAMES = 2000;
const MOST_LETTERS = 200;
/** A text of this size takes less time to read than a thread takes to start. */
const SHORT_BYTES = 8192;
const MOST_AT_ONCE = 4;

export interface Choices extends LayoutChoices {
  /** Rows to leave out, and rows to take whatever they look like. */
  readonly skip?: readonly number[];
  readonly keep?: readonly number[];
}

export interface Listed extends Student {
  readonly row: number;
}

export interface Roster {
  readonly table: RosterTable;
  readonly students: Listed[];
  readonly leftOut: number[];
  readonly problems: Problem[];
}

export async function readRoster(upload: Upload & Choices): Promise<Roster> {
  const { rows, sheets } = await tableOf(upload);
  if (rows.length === 0) throw badRequest("The roster has no names.");
  const { doubt, ...layout } = layoutOf(rows, upload);
  const roster: Roster = {
    table: { ...layout, sheets, rows },
    students: [],
    leftOut: [],
    problems: [],
  };
  const note = (message: string, row: number | null = null): number =>
    roster.problems.push({ row, message });

  if (sheets.length > 1 && !upload.sheet) {
    note(`Choose the "sheet": ${sheets.slice(0, 12).map(shown).join(", ")}.`);
  }
  const garbled = rows.find(({ cells }) => cells.some((cell) => /[\0\uFFFD]/.test(cell)));
  if (garbled) {
    const advice = 'Choose the file\'s "encoding", such as windows-1252 or gbk.';
    note(`This is not ${upload.encoding ?? "UTF-8"} text. ${advice}`, garbled.row);
  }
  if (doubt) {
    note(doubt);
    return roster;
  }
  const header = rows.find(({ row }) => row === layout.heading)?.cells ?? [];
  const headings = headingsOf(header, rows, layout);
  const [skip, keep] = [new Set(upload.skip), new Set(upload.keep)];
  const body = rows.filter(({ row }) => row > layout.heading);
  // A stray separator shifts a row's cells. A column that most rows fill only lacks its heading.
  const widths = body.map(({ cells }) => cells.length).sort((a, b) => a - b);
  const usualWidth = layout.heading
    ? Math.max(header.length, widths[widths.length - 1 >> 1])
    : Infinity;
  for await (const { row, cells } of paced(body)) {
    const student = studentOf({ row, cells }, headings, layout);
    const repeated = cells.join() === header.join();
    if (skip.has(row) || !keep.has(row) && (repeated || isRemark(cells, student, headings))) {
      roster.leftOut.push(row);
      continue;
    }
    roster.students.push(student);
    const fault = faultOf(student, cells);
    if (fault) note(fault, row);
    else if (keep.has(row)) continue;
    else if (cells.length > usualWidth) {
      note('It has more cells than there are headings. Mend it, or "keep" or "skip" it.', row);
    } else if (!layout.heading && row === rows[0].row && rows[1]?.row > row + 1) {
      note(`${shown(student.fullName)} may be a title. Choose to "keep" or "skip" it.`, row);
    }
  }
  if (roster.students.length === 0) note("The roster has no names.");
  if (roster.students.length > MOST_NAMES) note(`A roster has at most ${MOST_NAMES} names.`);
  return roster;
}

let reading = 0;

async function tableOf(upload: Upload): Promise<Table> {
  if (reading >= MOST_AT_ONCE) {
    throw new ApiError(503, "busy", "Other rosters are being read. Try again.");
  }
  await using thread = new Thread(import.meta.resolve("./table_worker.ts"), readTable);
  const quick = upload.file.length <= SHORT_BYTES && !isWorkbook(upload.file);
  reading++;
  const table = await (quick ? readTable(upload) : thread.run(upload)).finally(() => reading--);
  if (typeof table === "string") throw badRequest(table);
  return table;
}

/** A heading of its own for each column, or null for one of passwords, which is not kept. */
function headingsOf(header: string[], rows: Row[], { column }: Layout): (string | null)[] {
  const used = new Set<string>();
  return Array.from({ length: Math.max(...rows.map(({ cells }) => cells.length)) }, (_, at) => {
    const given = plainText(header[at] ?? "").slice(0, MOST_LETTERS) ||
      (column.includes(at + 1) ? "name" : `column ${at + 1}`);
    const heading = used.has(given) ? `${given} (${at + 1})` : given;
    used.add(heading);
    return PASSWORD.test(headingKey(given)) ? null : heading;
  });
}

function studentOf({ row, cells }: Row, headings: (string | null)[], layout: Layout): Listed {
  const text = (column: number): string => plainText(cells[column - 1] ?? "").normalize("NFC");
  const byHeading = (inName: boolean): Record<string, string> =>
    Object.fromEntries(
      headings.flatMap((heading, at) =>
        heading && layout.column.includes(at + 1) === inName ? [[heading, text(at + 1)]] : []
      ),
    );
  // A Chinese name has no space between its parts.
  const fullName = layout.column.map(text).join("\n").replace(
    /(?<=\p{sc=Han})\n(?=\p{sc=Han})/gu,
    "",
  )
    .replace(/\s+/g, " ").trim();
  const number = text(layout.key) || null;
  return { row, fullName, number, nameColumns: byHeading(true), columns: byHeading(false) };
}

/** A total, a note or the like. */
function isRemark(cells: string[], { fullName, number }: Student, headings: unknown[]): boolean {
  const [first, second] = cells.filter(Boolean);
  const labels = [fullName, number ?? first];
  if (labels.some((label) => NO_STUDENT.test(headingKey(label)))) return true;
  if (second !== undefined) return number === null && fullName === "" && cells[0] === "";
  return /^(sep=|# |```)/.test(first) ||
    headings.length > 1 && (fullName === "" ? /\s/.test(first) : /:|\s.*\d/.test(first));
}

function faultOf({ fullName, number }: Student, cells: readonly string[]): string | undefined {
  if (cells.some((cell) => /^"[^"]*$/.test(cell))) return "A quotation mark is not closed.";
  if (fullName === "") return "The name is empty.";
  if (Math.max(fullName.length, number?.length ?? 0) > MOST_LETTERS) {
    return `A name or a number has at most ${MOST_LETTERS} characters.`;
  }
  if (/^\d([.,]\d+)?E\+\d+$/i.test(number ?? "")) {
    return `The spreadsheet has rounded the number to ${number}. Format its column as text.`;
  }
}
