/** Long work in short pieces, since SQLite runs on the event loop. */
import { setTimeout } from "node:timers/promises";

/** The most rows that a search looks at in one statement. */
const ROWS_A_SEARCH = 250;
/** How many writes follow each other without a pause. */
const WRITES_A_SLICE = 25;

/** A timer, since Deno seldom polls the sockets between one `setImmediate` and the next. */
export function letOthersRun(): Promise<void> {
  return setTimeout(0);
}

/** The items, with a pause after every few. */
export async function* paced<Item>(items: readonly Item[]): AsyncGenerator<Item> {
  for (const [index, item] of items.entries()) {
    if (index > 0 && index % WRITES_A_SLICE === 0) await letOthersRun();
    yield item;
  }
}

/**
 * The first `count` rows that fit, however many lie between them. `rowsAfter` must find its rows
 * by an index, and leave none out.
 */
export async function search<Row>(
  count: number,
  rowsAfter: (last: Row | undefined, size: number) => Promise<Row[]>,
  fits: (row: Row) => boolean = () => true,
): Promise<Row[]> {
  const found: Row[] = [];
  let last: Row | undefined;
  for (let size = Math.min(count, ROWS_A_SEARCH);; size = ROWS_A_SEARCH) {
    const rows = await rowsAfter(last, size);
    found.push(...rows.filter(fits));
    if (found.length >= count || rows.length < size) return found.slice(0, count);
    last = rows.at(-1);
    if (size === ROWS_A_SEARCH) await letOthersRun();
  }
}
