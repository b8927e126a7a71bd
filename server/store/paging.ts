/** Cursors, the same in every store. Each names the last row seen, so new rows shift no page. */
import { BadCursorError } from "../../actors/store.ts";
import type { Page, PageQuery } from "../../protocol/records.ts";

/** Makes a page of rows that were fetched with one to spare, which shows whether more follow. */
export function pageOf<Row, Item>(
  rows: readonly Row[],
  { limit }: PageQuery,
  cursorOf: (row: Row) => string | number,
  itemOf: (row: Row) => Item,
): Page<Item> {
  const next = rows.length > limit ? String(cursorOf(rows[limit - 1])) : null;
  return { items: rows.slice(0, limit).map(itemOf), next };
}

/** In a list of numbered rows, newest first: the number that this page's rows are below. */
export function numberedBelow({ cursor }: PageQuery): number {
  if (!cursor) return Number.MAX_SAFE_INTEGER;
  if (!/^\d{1,15}$/.test(cursor)) throw new BadCursorError();
  return Number(cursor);
}

/** A place on a leaderboard, which is ordered by rating and then player id, both falling. */
export interface Rank {
  readonly rating: number;
  readonly player: string;
}

export function rankCursor({ rating, player }: Rank): string {
  return `${rating}_${player}`;
}

/** The place that this page's rows are below. */
export function rankedBelow({ cursor }: PageQuery): Rank {
  if (!cursor) return { rating: 2 ** 31 - 1, player: "" };
  const parts = /^(-?\d{1,9})_(\P{C}+)$/u.exec(cursor);
  if (!parts) throw new BadCursorError();
  return { rating: Number(parts[1]), player: parts[2] };
}
