/** A menu that is any longer is of no use. Other rooms can be joined by name. */
const MAX_PAGES = 4;

export async function allPages<Item>(
  get: (cursor: string | null) => Promise<{ items: Item[]; next: string | null }>,
): Promise<Item[]> {
  const all: Item[] = [];
  let cursor: string | null = null;
  for (let page = 0; page < MAX_PAGES && (page === 0 || cursor !== null); page++) {
    const { items, next } = await get(cursor);
    all.push(...items);
    cursor = next;
  }
  return all;
}
