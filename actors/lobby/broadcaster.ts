import type { PlayerMessage } from "../player/messages.ts";
import { type Address, type Context, Queue } from "../runtime/mod.ts";
import type { LobbyMessage } from "./messages.ts";

const DELIVERIES_PER_SLICE = 100;
const SLICE_GAP_MS = 5;
const MAX_WAITING = 256;

/**
 * Takes one message to many players, a slice at a time. The pace is the same however many talk and
 * listen, so a crowded lobby gets slower and then refuses, but never costs the rooms more.
 */
export class Broadcaster {
  readonly #context: Context<LobbyMessage>;
  readonly #rounds = new Queue<{ message: PlayerMessage; to: Iterator<Address<PlayerMessage>> }>();

  constructor(context: Context<LobbyMessage>) {
    this.#context = context;
  }

  /** False if too much waits already. What is `urgent` has room of its own beyond that. */
  broadcast(
    message: PlayerMessage,
    to: Iterator<Address<PlayerMessage>>,
    urgent: boolean,
  ): boolean {
    if (this.#rounds.size >= (urgent ? 2 * MAX_WAITING : MAX_WAITING)) return false;
    this.#rounds.push({ message, to });
    if (!this.#context.hasTimer("deliver")) this.deliver();
    return true;
  }

  deliver(): void {
    for (let count = 0; count < DELIVERIES_PER_SLICE; count++) {
      const round = this.#rounds.peek();
      if (!round) return;
      const { done, value } = round.to.next();
      if (done) this.#rounds.shift();
      else this.#context.system.offer(value, round.message);
    }
    this.#context.setTimer("deliver", SLICE_GAP_MS, { type: "deliver" });
  }
}
