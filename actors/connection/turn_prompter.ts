import { isRefusal } from "../../protocol/errors.ts";
import type { Prospect } from "../room/messages.ts";
import type { Task } from "../runtime/mod.ts";
import type { RoomLink } from "./room_link.ts";
import type { SocketWire } from "./socket_wire.ts";

/** Before asking again about a board that has not changed, so that a wrong robot does not spin. */
const RETRY_MS = 100;

/**
 * Pushes `turn`, by asking the room whenever the connection is idle and something has changed. So a
 * room does nothing for those who did not ask. One push stands until it is answered, which lets a
 * robot act on each without ever running ahead of the board, the game's pace or the rate limit.
 */
export class TurnPrompter {
  #stale = true;
  #last: (Prospect & { readonly at: number; answered: boolean }) | null = null;

  constructor(private readonly wire: SocketWire, private readonly room: RoomLink) {}

  get due(): boolean {
    const { seen } = this.room;
    return this.#stale && seen?.status === "playing" && seen.seat !== null;
  }

  roomChanged(): void {
    this.#stale = true;
  }

  /** A `ping` passes in a game without turns, and whoever comes back to a room is told afresh. */
  commandBegan(type: string): void {
    if (type === "join") this.#last = null;
    const answers = type === "act" || type === "rejected" ||
      type === "ping" && this.#last?.since === null;
    if (this.#last && answers) this.#last.answered = true;
    this.#stale = true;
  }

  *prompt(): Task {
    this.#stale = false;
    const prospect = (yield* this.room.ask({ type: "prospect" })) as Prospect;
    if (isRefusal(prospect)) return this.#again(RETRY_MS);
    const { turn, since, paceMs } = prospect;
    if (!turn) return;
    const now = this.wire.now();
    const last = this.#last?.turn?.match === turn.match ? this.#last : null;
    if (last && !last.answered && last.since === since) return;
    const gapMs = Math.max(paceMs, last?.turn?.seq === turn.seq ? RETRY_MS : 0);
    const waitMs = Math.max(last ? last.at + gapMs - now : 0, this.wire.allowanceWaitMs);
    if (waitMs > 0) return this.#again(waitMs);
    this.#last = { ...prospect, at: now, answered: false };
    this.wire.show(turn);
  }

  #again(delayMs: number): void {
    this.wire.setTimer("turn", delayMs, () => this.roomChanged());
  }
}
