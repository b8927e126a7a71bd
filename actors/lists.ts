/** Lists that are never changed, at the least cost in memory. */

/** One empty list for all: it takes no room, and is always in the processor's cache. */
export const NONE: readonly never[] = [];

export function orNone<Item>(list: readonly Item[]): readonly Item[] {
  return list.length === 0 ? NONE : list;
}

/** `[...list, item]` would leave room for 16 more. */
export function appended<Item>(list: readonly Item[], item: Item): readonly Item[] {
  return list.length === 0 ? [item] : list.toSpliced(list.length, 0, item);
}
