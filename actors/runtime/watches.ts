import type { Address } from "./actor.ts";

/** Most actors watch a few others. Lists for so few, in place of sets, save 3% of a player's memory. */
const LONGEST_LIST = 8;
type Group = readonly Address[] | Set<Address>;

/** Who watches whom, readable from both sides. An address with no watches takes no memory. */
export class Watches {
  readonly #watchersOf = new Map<Address, Group>();
  readonly #watchedBy = new Map<Address, Group>();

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

function include(groups: Map<Address, Group>, key: Address, member: Address): void {
  const group = groups.get(key) ?? [];
  if (group instanceof Set) return void group.add(member);
  if (group.includes(member)) return;
  groups.set(key, group.length < LONGEST_LIST ? group.concat(member) : new Set(group).add(member));
}

function exclude(groups: Map<Address, Group>, key: Address, member: Address): void {
  const group = groups.get(key) ?? [];
  if (group instanceof Set) {
    if (group.delete(member) && group.size === 0) groups.delete(key);
  } else if (group.includes(member)) {
    if (group.length === 1) groups.delete(key);
    else groups.set(key, group.toSpliced(group.indexOf(member), 1));
  }
}
