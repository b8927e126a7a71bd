import { Buffer } from "node:buffer";
import { z } from "zod";
import { LIMITS } from "../../protocol/limits.ts";
import type { Page, PageQuery } from "../../protocol/records.ts";
import { badCursor } from "./errors.ts";

const MOST_ITEMS = 1000;
const LIMIT_RANGE = `expected a whole number from 1 to ${MOST_ITEMS}`;

/** The query parameters of every list. */
export const PAGING = {
  limit: z.coerce.number(LIMIT_RANGE).int(LIMIT_RANGE).min(1, LIMIT_RANGE)
    .max(MOST_ITEMS, LIMIT_RANGE).default(LIMITS.pageSize),
  cursor: z.string().max(1000).optional().describe("The `next` of the page before"),
};

/** A query parameter that narrows a list. */
export function filter(description: string): z.ZodOptional<z.ZodString> {
  return z.string().max(200).optional().describe(description);
}

/** A query parameter that is `true` or `false`, the default. */
export function flag(description: string): z.ZodType<boolean> {
  return z.stringbool().default(false).meta({ type: "boolean", description });
}

export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}

/** Fetches a page. Its cursors carry the list's name, so that no list takes another's. */
export async function paged<Item>(
  list: string,
  { limit, cursor }: PageQuery,
  fetchPage: (query: PageQuery) => Page<Item> | Promise<Page<Item>>,
): Promise<Page<Item>> {
  const seal = (inner: string): string => Buffer.from(`${list}:${inner}`).toString("base64url");
  const inner = cursor ? Buffer.from(cursor, "base64url").toString().slice(list.length + 1) : null;
  if (inner !== null && (inner === "" || seal(inner) !== cursor)) throw badCursor();
  const { items, next } = await fetchPage({ limit, cursor: inner });
  return { items, next: next && seal(next) };
}

export function mapItems<From, To>(
  { items, next }: Page<From>,
  show: (item: From) => To,
): Page<To> {
  return { items: items.map(show), next };
}

/** A page of a list that is counted from its start. */
export function pagedByOffset<Item>(
  list: string,
  query: PageQuery,
  fetchSome: (from: number, count: number) => Promise<readonly Item[]>,
): Promise<Page<Item>> {
  return paged(list, query, async ({ limit, cursor }) => {
    const from = Number(cursor ?? 0);
    if (!Number.isSafeInteger(from) || from < 0) throw badCursor();
    const rest = await fetchSome(from, limit + 1);
    return { items: rest.slice(0, limit), next: rest.length > limit ? String(from + limit) : null };
  });
}

/** A page of a short list that is at hand, in the order of its keys. */
export function pagedByKey<Item>(
  list: string,
  query: PageQuery,
  fetchAll: (after: string) => readonly Item[] | Promise<readonly Item[]>,
  keyOf: (item: Item) => string,
): Promise<Page<Item>> {
  return paged(list, query, async ({ limit, cursor }) => {
    const after = cursor ?? "";
    const rest = (await fetchAll(after)).filter((item) => keyOf(item) > after)
      .sort((a, b) => keyOf(a) < keyOf(b) ? -1 : 1);
    return {
      items: rest.slice(0, limit),
      next: rest.length > limit ? keyOf(rest[limit - 1]) : null,
    };
  });
}
