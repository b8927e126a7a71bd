import type { PlayerMessage } from "../player/messages.ts";
import { type Address, type Context, Queue } from "../runtime/mod.ts";
import type { LobbyMessage } from "./messages.ts";

const DELIVERIES_PER_SLICE = 10;
const MAX_WAITING = 256;

/** Takes one message to many players in the background, so a loud lobby never delays a move. */
export class Broadcaster {
  readonly #rounds = new Queue<{ message: PlayerMessage; to: Iterator<Address<PlayerMessage>> }>();

  constructor(private readonly context: Context<LobbyMessage>) {}

  /** False if too much waits already. What is `urgent` has room of its own beyond that. */
  broadcast(
    message: PlayerMessage,
    to: Iterator<Address<PlayerMessage>>,
    urgent: boolean,
  ): boolean {
    if (this.#rounds.size >= (urgent ? 2 * MAX_WAITING : MAX_WAITING)) return false;
    this.#rounds.push({ message, to });
    if (this.#rounds.size === 1) this.context.inBackground({ type: "deliver" });
    return true;
  }

  deliver(): void {
    const { to, message } = this.#rounds.peek()!;
    const slice = Array.from({ length: DELIVERIES_PER_SLICE }, () => to.next().value);
    for (const player of slice) if (player) this.context.system.offer(player, message);
    if (!slice.at(-1)) this.#rounds.shift();
    if (this.#rounds.size > 0) this.context.inBackground({ type: "deliver" });
  }
}
