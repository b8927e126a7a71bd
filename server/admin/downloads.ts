/** Long answers, sent in parts so that they hold up no match. */
import { stringify } from "csv-stringify/sync";
import { z } from "zod";
import { csvOptions } from "../../protocol/spreadsheet.ts";
import { isTakenBy } from "../node/is_taken_by.ts";
import { letOthersRun } from "../store/slices.ts";

const ITEMS_A_PART = 2000;
const CELLS_A_PART = 2000;

type Sequence<Item> = Iterable<Item> | AsyncIterable<Item>;

const isLocale = isTakenBy((tag) => Intl.NumberFormat.supportedLocalesOf(tag)[0]);

/** The query parameter of a sheet. */
export const LOCALE = z.string().refine(isLocale, "expected a locale such as pt-BR").optional()
  .describe("Gives a CSV file the separator and decimals of this locale, such as `pt-BR`");

/** A long text as a body, with a pause after each part. */
function inParts(parts: Sequence<string>): ReadableStream<Uint8Array> {
  async function* bytes(): AsyncGenerator<Uint8Array> {
    for await (const part of parts) {
      yield new TextEncoder().encode(part);
      await letOthersRun();
    }
  }
  return ReadableStream.from(bytes());
}

/** A whole list as one page. */
export function listInParts(items: readonly unknown[]): Response {
  function* parts(): Generator<string> {
    yield '{"items":[';
    for (let at = 0; at < items.length; at += ITEMS_A_PART) {
      yield (at > 0 ? "," : "") + JSON.stringify(items.slice(at, at + ITEMS_A_PART)).slice(1, -1);
    }
    yield '],"next":null}';
  }
  return new Response(inParts(parts()), { headers: { "Content-Type": "application/json" } });
}

/** Has a browser save the text under a name that is safe in any header and folder. */
export function download(parts: Sequence<string>, type: string, name: string): Response {
  const disposition = `attachment; filename="${name.replace(/[^\w.-]+/g, "_")}"`;
  return new Response(inParts(parts), {
    headers: { "Content-Type": `${type}; charset=utf-8`, "Content-Disposition": disposition },
  });
}

/** The rows as the CSV file `name`. */
export function sheet(name: string, rows: Sequence<unknown[]>, locale?: string): Response {
  async function* parts(): AsyncGenerator<string> {
    // Without the byte order mark, Excel garbles names that are not ASCII.
    yield "\uFEFF";
    const part: unknown[][] = [];
    for await (const row of rows) {
      if (part.push(row) * row.length >= CELLS_A_PART) yield csv(part.splice(0), locale);
    }
    if (part.length > 0) yield csv(part, locale);
  }
  return download(parts(), "text/csv", `${name}.csv`);
}

export function csv(rows: unknown[][], locale?: string): string {
  return stringify(rows, csvOptions(locale));
}
