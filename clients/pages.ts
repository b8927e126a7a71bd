import type { Page } from "./sdk/mod.ts";

/** A menu that is any longer is of no use. Other rooms can be joined by name. */
const MAX_PAGES = 4;

export type FetchPage<Item> = (cursor: string | null) => Promise<Page<Item>>;

/** Up to `count` pages from the start of a list, joined into one. */
export async function firstPages<Item>(
  fetchPage: FetchPage<Item>,
  count: number,
): Promise<Page<Item>> {
  let joined = await fetchPage(null);
  for (let read = 1; read < count && joined.next; read++) {
    const { items, next } = await fetchPage(joined.next);
    joined = { items: [...joined.items, ...items], next };
  }
  return joined;
}

export async function allPages<Item>(fetchPage: FetchPage<Item>): Promise<Item[]> {
  return (await firstPages(fetchPage, MAX_PAGES)).items;
}
