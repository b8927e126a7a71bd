import type { Address } from "./actor.ts";

/** Who watches whom, readable from both sides. An address with no watches takes no memory. */
export class Watches {
  readonly #watchersOf = new Map<Address, Set<Address>>();
  readonly #watchedBy = new Map<Address, Set<Address>>();

  watchersOf(target: Address): Address[] {
    return [...this.#watchersOf.get(target) ?? []];
  }

  watchedBy(watcher: Address): Address[] {
    return [...this.#watchedBy.get(watcher) ?? []];
  }

  isWatched(target: Address): boolean {
    return this.#watchersOf.has(target);
  }

  add(watcher: Address, target: Address): void {
    include(this.#watchersOf, target, watcher);
    include(this.#watchedBy, watcher, target);
  }

  remove(watcher: Address, target: Address): void {
    exclude(this.#watchersOf, target, watcher);
    exclude(this.#watchedBy, watcher, target);
  }
}

function include(sets: Map<Address, Set<Address>>, key: Address, member: Address): void {
  sets.set(key, (sets.get(key) ?? new Set<Address>()).add(member));
}

function exclude(sets: Map<Address, Set<Address>>, key: Address, member: Address): void {
  const set = sets.get(key);
  if (set?.delete(member) && set.size === 0) sets.delete(key);
}
