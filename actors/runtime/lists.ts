/** Lists that are never changed, at the least cost in memory. */

/** One empty list for all: it takes no room, and is always in the processor's cache. */
export const NONE: readonly never[] = [];

export function orNone<Item>(list: readonly Item[]): readonly Item[] {
  return list.length === 0 ? NONE : list;
}

/** `[...list, item]` would leave room for 16 more, and `concat` and `toSpliced` are slow. */
export function appended<Item>(list: readonly Item[], item: Item): readonly Item[] {
  const longer = new Array<Item>(list.length + 1);
  for (let index = 0; index < list.length; index++) longer[index] = list[index];
  longer[list.length] = item;
  return longer;
}
