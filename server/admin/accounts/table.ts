/** The cells of a file that a spreadsheet saved. */
import { Buffer } from "node:buffer";
import { parse } from "csv-parse/sync";
import { headingKey, meansName } from "../../students/headings.ts";

/** Where two fit equally well, the earlier wins: a comma is the likeliest to be part of a cell. */
const DELIMITERS = ["\t", ";", ","];
const MOST = { rows: 2500, cells: 120_000, characters: 2 ** 21 };

export interface Upload {
  readonly file: Uint8Array;
  readonly encoding?: string;
  readonly sheet?: string;
}

export interface Row {
  /** As the spreadsheet counts it. */
  readonly row: number;
  readonly cells: string[];
}

export interface Table {
  /** Those that are not empty. */
  readonly rows: Row[];
  readonly sheets: string[];
}

export function isWorkbook(file: Uint8Array): boolean {
  return ["504b0304", "d0cf11e0"].includes(Buffer.from(file.subarray(0, 4)).toString("hex"));
}

/** The table, or why there is none. */
export async function readTable(upload: Upload): Promise<Table | string> {
  const table = isWorkbook(upload.file)
    ? await (await import("./workbook.ts")).readWorkbook(upload)
    : { rows: readText(upload), sheets: [] };
  if (typeof table === "string") return table;
  const cells = table.rows.flatMap(({ cells }) => cells);
  const characters = cells.reduce((sum, cell) => sum + cell.length, 0);
  if (table.rows.length > MOST.rows) return "A roster has at most 2000 names.";
  return cells.length > MOST.cells || characters > MOST.characters
    ? `A roster has at most ${MOST.cells} cells and 2 MiB of text. Delete some columns.`
    : table;
}

export function filledRows(records: readonly string[][]): Row[] {
  return records.flatMap((record, index) => {
    const cells = record.slice(0, record.findLastIndex((cell) => cell.trim() !== "") + 1);
    return cells.length > 0 ? [{ row: index + 1, cells: cells.map((cell) => cell.trim()) }] : [];
  });
}

/** By the delimiter that splits the most rows. */
function readText({ file, encoding }: Upload): Row[] {
  const text = encoding ? new TextDecoder(encoding).decode(file) : Buffer.from(file);
  const readings = DELIMITERS.map((delimiter) => split(text, delimiter));
  const wide = (records: string[][]): number => records.filter((cells) => cells.length > 1).length;
  const best = readings.reduce((best, records) => wide(records) > wide(best) ? records : best);
  // Under a lone heading, a comma is part of a name.
  const headings = best.slice(0, 20).filter((cells) => cells.map(headingKey).some(meansName));
  const lone = headings.length > 0 && headings.every((cells) => cells.length === 1);
  return filledRows(lone && best === readings[2] ? readings[0] : best);
}

function split(text: string | Buffer, delimiter: string): string[][] {
  const options = {
    delimiter,
    bom: true,
    relax_column_count: true,
    relax_quotes: true,
    record_delimiter: ["\r\n", "\n", "\r"],
  };
  try {
    return parse(text, { ...options, ltrim: true });
  } catch {
    // A quote is open. Read as plain text, its row can be named.
    return parse(text, { ...options, quote: false });
  }
}
