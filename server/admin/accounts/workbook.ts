/** An `.xlsx` file. Its reader sets no bounds, so it gets only a copy that has been measured. */
import { strFromU8, unzipSync, zipSync } from "fflate";
import readSheets from "read-excel-file/universal";
import { withNumbersAsShown } from "./shown_numbers.ts";
import { filledRows, type Table, type Upload } from "./table.ts";

const MOST_UNZIPPED_BYTES = 2 ** 24;
/** The reader also makes every empty cell above and to the left of the last. */
const MOST_AREA = 4_000_000;

export async function readWorkbook({ file, sheet }: Upload): Promise<Table | string> {
  try {
    let bytes = 0;
    const parts = unzipSync(file, {
      filter: ({ name, size, originalSize }) =>
        /\.(xml|rels)$/.test(name) &&
        (bytes += Math.max(size, originalSize)) <= MOST_UNZIPPED_BYTES,
    });
    const area = Object.values(parts).reduce((sum, part) => sum + areaOf(strFromU8(part)), 0);
    if (bytes > MOST_UNZIPPED_BYTES || area > MOST_AREA) {
      return "The workbook is too large. Copy the roster into a new one, or paste it.";
    }
    const read = await readSheets(zipSync(withNumbersAsShown(parts), { level: 0 }), {
      parseNumber,
    });
    const filled = read
      .map(({ sheet, data }) => ({ sheet, rows: filledRows(data.map((row) => row.map(textOf))) }))
      .filter(({ rows }) => rows.length > 0);
    const sheets = filled.map(({ sheet }) => sheet);
    const chosen = filled[sheet === undefined ? 0 : sheets.indexOf(sheet)];
    if (!chosen && sheet) return "No sheet of that name has anything in it.";
    return { rows: chosen?.rows ?? [], sheets };
  } catch {
    return "This workbook cannot be read. Save it as .xlsx with no password, or as CSV.";
  }
}

function areaOf(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters, row] of xml.matchAll(/[\s:]r\s*=\s*["']([A-Z]*)(\d+)/g)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(columns, [...letters].reduce((sum, c) => sum * 26 + parseInt(c, 36) - 9, 0));
  }
  return rows * columns;
}

/**
 * A student's number may be too long for a float, and some programs store it as `2.031E7`. One that
 * a spreadsheet has cut to its 15 digits is given with an exponent, as in its CSV, and so is refused.
 */
function parseNumber(text: string): string {
  if (/^\d+$/.test(text) && !/^\d{15}0+$/.test(text)) return text;
  const number = Number(text);
  return number >= 1e15 ? number.toExponential().toUpperCase() : String(number);
}

function textOf(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? "");
  // A time alone comes on the day that spreadsheets count from.
  return cell.toJSON()?.replace(/^(1899-12-30|1904-01-01)T|(T00:00:00)?\.\d+Z/g, "") ?? "";
}
