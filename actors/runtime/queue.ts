interface Link<Item> {
  readonly item: Item;
  next: Link<Item> | null;
}

/** First in, first out, in constant time. Unlike an array, it holds no memory while empty. */
export class Queue<Item> {
  #first: Link<Item> | null = null;
  #last: Link<Item> | null = null;
  #size = 0;

  get size(): number {
    return this.#size;
  }

  push(item: Item): void {
    const link = { item, next: null };
    if (this.#last) this.#last.next = link;
    else this.#first = link;
    this.#last = link;
    this.#size++;
  }

  peek(): Item | undefined {
    return this.#first?.item;
  }

  shift(): Item | undefined {
    const link = this.#first;
    if (!link) return undefined;
    this.#first = link.next;
    if (!link.next) this.#last = null;
    // A dead link that has reached the old generation would keep all that follow it alive.
    link.next = null;
    this.#size--;
    return link.item;
  }

  clear(): void {
    this.#first = this.#last = null;
    this.#size = 0;
  }
}
