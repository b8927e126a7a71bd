/** A task and its time. */
export interface Appointment {
  readonly dueAt: number;
  readonly task: () => void;
  /** Counts up, and so orders those of one time. */
  readonly serial: number;
  /** Its place in the heap, or -1 once it has left. */
  index: number;
}

/** Tasks in the order of their times: a binary heap, from which any can be taken out. */
export class Agenda {
  readonly #heap: Appointment[] = [];
  /** Of the newest. */
  serial = 0;

  get size(): number {
    return this.#heap.length;
  }

  get first(): Appointment | undefined {
    return this.#heap[0];
  }

  add(dueAt: number, task: () => void): Appointment {
    const added = { dueAt, task, serial: ++this.serial, index: this.#heap.length };
    this.#heap.push(added);
    this.#settle(added);
    return added;
  }

  remove(gone: Appointment): void {
    if (gone.index < 0) return;
    const last = this.#heap.pop()!;
    if (last !== gone) {
      this.#heap[last.index = gone.index] = last;
      this.#settle(last);
    }
    gone.index = -1;
  }

  /** Moves it up or down to where it belongs. */
  #settle(moved: Appointment): void {
    const heap = this.#heap;
    while (moved.index > 0 && precedes(moved, heap[moved.index - 1 >> 1])) {
      this.#swap(moved, heap[moved.index - 1 >> 1]);
    }
    for (let left; (left = 2 * moved.index + 1) < heap.length;) {
      const child =
        heap[left + 1 < heap.length && precedes(heap[left + 1], heap[left]) ? left + 1 : left];
      if (!precedes(child, moved)) return;
      this.#swap(moved, child);
    }
  }

  #swap(one: Appointment, other: Appointment): void {
    const { index } = one;
    this.#heap[one.index = other.index] = one;
    this.#heap[other.index = index] = other;
  }
}

function precedes(one: Appointment, other: Appointment): boolean {
  return one.dueAt < other.dueAt || one.dueAt === other.dueAt && one.serial < other.serial;
}
