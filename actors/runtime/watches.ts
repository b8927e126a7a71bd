import type { Address } from "./actor.ts";

type Groups = Map<Address, Set<Address>>;

/** Who watches whom, readable from both sides. An address with no watches takes no memory. */
export class Watches {
  readonly #watchersOf: Groups = new Map();
  readonly #watchedBy: Groups = new Map();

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

function include(groups: Groups, key: Address, member: Address): void {
  groups.getOrInsertComputed(key, () => new Set()).add(member);
}

function exclude(groups: Groups, key: Address, member: Address): void {
  const group = groups.get(key);
  if (group?.delete(member) && group.size === 0) groups.delete(key);
}
