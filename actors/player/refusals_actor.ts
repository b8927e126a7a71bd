import { LIMITS } from "../../protocol/limits.ts";
import type { RefusedRequest } from "../../protocol/records.ts";
import { orElse } from "../failures.ts";
import type { Actor, Address, Blueprint, Context } from "../runtime/mod.ts";
import type { RefusalStore } from "./store.ts";

/** A flood of refusals costs each player one write in this time. */
const SAVE_EVERY_MS = 500;

export type RefusalsMessage =
  | { readonly type: "refused"; readonly player: string; readonly refusal: RefusedRequest }
  /** Answered once what this node has heard of the player is in the store. */
  | { readonly type: "save"; readonly player: string; readonly replyTo: Address<null> }
  | { readonly type: "rested" };

export function refusalsOn(node: string): Address<RefusalsMessage> {
  return `refusals@${node}`;
}

export function refusalsActor(store: RefusalStore): Blueprint<RefusalsMessage> {
  return { kind: "refusals", create: (context) => new Refusals(context, store) };
}

/** Stores players' refused requests: the first at once, and those that follow it in batches. */
class Refusals implements Actor<RefusalsMessage> {
  /** By player. */
  readonly #unsaved = new Map<string, RefusedRequest[]>();
  #resting = false;

  constructor(
    private readonly context: Context<RefusalsMessage>,
    private readonly store: RefusalStore,
  ) {}

  receive(message: RefusalsMessage): Promise<void> | void {
    switch (message.type) {
      case "refused": {
        const unsaved = this.#unsaved.getOrInsert(message.player, []);
        if (unsaved.push(message.refusal) > LIMITS.refusalsKept) unsaved.shift();
        return this.#resting ? undefined : this.#saveAll();
      }
      case "save":
        return this.#save(message.player).then(() =>
          this.context.system.send(message.replyTo, null)
        );
      case "rested":
        this.#resting = false;
        return this.#unsaved.size > 0 ? this.#saveAll() : undefined;
      default:
        message satisfies never;
    }
  }

  async #saveAll(): Promise<void> {
    this.#resting = true;
    await Promise.all([...this.#unsaved.keys()].map((player) => this.#save(player)));
    this.context.setTimer("rest", SAVE_EVERY_MS, { type: "rested" });
  }

  async #save(player: string): Promise<void> {
    const unsaved = this.#unsaved.get(player);
    this.#unsaved.delete(player);
    // They help to find a mistake, and are not worth holding on to while the store is away.
    if (unsaved) await this.store.addRefusals(player, unsaved).catch(orElse(undefined));
  }
}
