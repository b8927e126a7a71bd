import type { RequestType } from "../../protocol/requests.ts";
import { type Actor, type Address, type Blueprint, type Context, Queue } from "../runtime/mod.ts";
import type { PlayerMessage } from "../player/messages.ts";

const ADMITTED_PER_TURN = 4;
/** While the line never empties, it rests after each spell of work. */
const WORK_MS = 1;
const REST_MS = 1;

/** What writes to the store outside the journal, searches, has a long answer, or comes in floods. */
export const COSTLY: ReadonlySet<string> = new Set<RequestType | "rejected">([
  "rejected",
  "hello",
  "resume",
  "login",
  "lang",
  "create",
  "play",
  "watch",
  "look",
  "games",
  "rooms",
  "who",
  "top",
  "profile",
  "history",
  "replay",
]);

export type UsherMessage =
  | { readonly type: "wait"; readonly player: Address<PlayerMessage> }
  | { readonly type: "nextTurn" | "rested" };

export function usherActor(): Blueprint<UsherMessage> {
  // A player waits for one command at a time, so the players are its bound.
  const line = new Queue<Address<PlayerMessage>>();
  return { kind: "usher", maxRestarts: Infinity, create: (context) => new Usher(context, line) };
}

/**
 * Lets a few costly commands begin in each turn of the event loop, first come, first served. Moves
 * do not pass through here, so a flood of sign-ins or lists slows its own kind and not the matches.
 */
class Usher implements Actor<UsherMessage> {
  readonly #context: Context<UsherMessage>;
  readonly #line: Queue<Address<PlayerMessage>>;
  /** In this turn. */
  #admitted = 0;
  /** Since the line was last empty, or the last rest. */
  #busySince: number | null = null;

  constructor(context: Context<UsherMessage>, line: Queue<Address<PlayerMessage>>) {
    this.#context = context;
    this.#line = line;
  }

  receive(message: UsherMessage): void {
    if (message.type === "wait") this.#line.push(message.player);
    else if (message.type === "nextTurn" && this.#rests()) return;
    else this.#admitted = 0;

    const { system, clock, self } = this.#context;
    while (this.#admitted < ADMITTED_PER_TURN && this.#line.size > 0) {
      if (this.#admitted++ === 0) clock.nextTurn(() => system.send(self, { type: "nextTurn" }));
      system.send(this.#line.shift()!, { type: "admitted" });
    }
  }

  /** A flood must leave the core idle now and then, for the threads of the collector and the disk. */
  #rests(): boolean {
    const now = this.#context.clock.now();
    this.#busySince = this.#line.size === 0 ? null : this.#busySince ?? now;
    if (this.#busySince === null || now - this.#busySince < WORK_MS) return false;
    this.#busySince = null;
    this.#context.setTimer("rest", REST_MS, { type: "rested" });
    return true;
  }
}
