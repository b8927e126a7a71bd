import { isRefusal, type Refusal, refuse } from "../../protocol/errors.ts";
import type { Page, PageQuery } from "../../protocol/records.ts";

/** Things by key, oldest first, in pages whose cursors stay good while things come and go. */
export class Directory<Item> {
  readonly #entries = new Map<string, { readonly serial: number; item: Item }>();
  #serial = 0;

  get size(): number {
    return this.#entries.size;
  }

  get(key: string): Item | undefined {
    return this.#entries.get(key)?.item;
  }

  set(key: string, item: Item): void {
    const entry = this.#entries.get(key);
    if (entry) entry.item = item;
    else this.#entries.set(key, { serial: ++this.#serial, item });
  }

  delete(key: string): void {
    this.#entries.delete(key);
  }

  /** A live iterator: it sees what is added meanwhile, and not what is deleted. */
  *items(): Generator<Item> {
    for (const { item } of this.#entries.values()) yield item;
  }

  page({ limit, cursor }: PageQuery, wanted: (item: Item) => boolean): Page<Item> | Refusal {
    if (cursor && !/^\d{1,15}$/.test(cursor)) return refuse("bad_request", "bad_cursor");
    const items: Item[] = [];
    let last = Number(cursor ?? 0);
    for (const { serial, item } of this.#entries.values()) {
      if (serial <= last || !wanted(item)) continue;
      if (items.length === limit) return { items, next: String(last) };
      items.push(item);
      last = serial;
    }
    return { items, next: null };
  }
}

export function mapPage<Item, Shown>(
  page: Page<Item> | Refusal,
  show: (item: Item) => Shown,
): Page<Shown> | Refusal {
  return isRefusal(page) ? page : { items: page.items.map(show), next: page.next };
}
