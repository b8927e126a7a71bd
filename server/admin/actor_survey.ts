/** Looks over a node's actors. There may be tens of thousands, so nothing here sorts them all. */
import type { ActorInfo, ActorSystem } from "../../actors/runtime/mod.ts";
import type { Actor, ActorKind } from "../../protocol/admin.ts";

/** The short-lived actors that wait for answers. Any survey would find its own. */
const UNLISTED_KIND = "ask";

export interface ActorQuery {
  readonly limit: number;
  /** Only addresses that sort after this one. */
  readonly after: string;
  readonly kinds?: readonly string[];
  readonly parent?: string | null;
  /** Part of the address, in lower case. */
  readonly search?: string;
}

function byAddress(a: { address: string }, b: { address: string }): number {
  return a.address < b.address ? -1 : 1;
}

/** The first actors that match, by address. */
export function findActors(system: ActorSystem, query: ActorQuery): Actor[] {
  const { limit, after, kinds, parent, search } = query;
  const children = new Map<string, number>();
  let found: ActorInfo[] = [];
  /** Enough have been found that sort before this address. */
  let before: string | undefined;
  for (const info of system.actors()) {
    if (info.parent !== null) children.set(info.parent, (children.get(info.parent) ?? 0) + 1);
    if (info.kind === UNLISTED_KIND || (kinds && !kinds.includes(info.kind))) continue;
    if (parent !== undefined && info.parent !== parent) continue;
    if (info.address <= after || (before !== undefined && info.address > before)) continue;
    if (search && !info.address.toLowerCase().includes(search)) continue;
    if (found.push(info) < 2 * limit) continue;
    found = found.sort(byAddress).slice(0, limit);
    before = found.at(-1)!.address;
  }
  return found.sort(byAddress).slice(0, limit)
    .map((info) => ({ ...info, node: system.node, children: children.get(info.address) ?? 0 }));
}

export function actorsByKind(system: ActorSystem): ActorKind[] {
  const kinds = new Map<string, ActorKind>();
  const zeros = { count: 0, roots: 0, mailbox: 0, deepestMailbox: 0, processed: 0, restarts: 0 };
  for (const { kind, parent, mailbox, processed, restarts } of system.actors()) {
    if (kind === UNLISTED_KIND) continue;
    const tally = kinds.getOrInsertComputed(kind, () => ({ node: system.node, kind, ...zeros }));
    tally.count++;
    if (parent === null) tally.roots++;
    tally.mailbox += mailbox;
    tally.deepestMailbox = Math.max(tally.deepestMailbox, mailbox);
    tally.processed += processed;
    tally.restarts += restarts;
  }
  return [...kinds.values()].sort((a, b) => a.kind < b.kind ? -1 : 1);
}
