import type { Circumstances } from "../../protocol/known.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { ErrorMessage, Ok } from "../../protocol/messages.ts";
import type { State } from "../../protocol/records.ts";
import { REQUESTS, type RequestType } from "../../protocol/requests.ts";
import { type ClientCode, ParlorError } from "./errors.ts";
import type { Timers } from "./types.ts";

/** Below the server's burst limit, so that a backlog can be sent at once. */
const MAX_PENDING = 128;
const MAX_TRIES_AFTER_TIMEOUT = 2;
/** How many actions a device may try at one `seq` before it could run into another's numbers. */
const NUMBERS_PER_SEQ = 1000;

export interface Request {
  readonly type: RequestType;
  readonly fields?: object;
  /** For an action: the match that it is meant for. */
  readonly match?: string;
  /** Called in the order of the server's messages, which a promise would not keep. */
  settle(outcome: Ok | ParlorError): void;
}

interface Pending extends Request {
  readonly id: number;
  readonly cancelTimer: () => void;
  /** An action gets its number when it is first sent. */
  n?: number;
  sent: boolean;
  retries: number;
}

interface Surroundings {
  readonly clock: Timers;
  readonly timeoutMs: number;
  /** Other devices may act for the same seat. */
  readonly shared: boolean;
  send(text: string): void;
  state(): State | null;
  error(code: ClientCode): ParlorError;
}

/** The requests that have no answer yet, and what becomes of them when a connection is lost. */
export class Outbox {
  readonly #pending = new Map<number, Pending>();
  #lastId = 0;
  /** Unless the seat is shared, it rises across matches too, so no two actions share a number. */
  #lastN = 0;
  /** With a shared seat, the match that `#lastN` is of. */
  #numbered: string | undefined;
  #online = false;

  constructor(private readonly around: Surroundings) {}

  add(request: Request): void {
    const { clock, timeoutMs, error } = this.around;
    if (this.#pending.size >= MAX_PENDING) return request.settle(error("backlog"));
    if (!fits(request)) return request.settle(error("too_long"));
    const pending: Pending = {
      ...request,
      id: ++this.#lastId,
      sent: false,
      retries: 0,
      cancelTimer: clock.after(
        timeoutMs,
        () => this.#settle(pending, error(pending.sent ? "unconfirmed" : "offline")),
      ),
    };
    this.#pending.set(pending.id, pending);
    if (this.#online) this.#send(pending);
  }

  /** The request that waits for the answer with this id. */
  asked(id: unknown): Circumstances["asked"] {
    const pending = this.#pending.get(id as number);
    return pending && { ...pending.fields, type: pending.type };
  }

  answer(message: Ok | ErrorMessage): void {
    const pending = this.#pending.get(message.id as number);
    if (!pending) return;
    if (message.type === "ok") return this.#settle(pending, message);
    const canAskAgain = pending.type === "act" && this.#isCurrent(pending);
    if (message.code === "timeout" && canAskAgain && pending.retries++ < MAX_TRIES_AFTER_TIMEOUT) {
      return this.#send(pending);
    }
    this.#settle(pending, new ParlorError(message.code, message.message));
  }

  /** The server's word on the last number played, by this client or one before it. */
  played(n = 0): void {
    this.#followMatch();
    this.#lastN = Math.max(this.#lastN, n);
  }

  disconnected(): void {
    this.#online = false;
    for (const pending of this.#pending.values()) {
      if (pending.sent && pending.type !== "act" && !REQUESTS[pending.type]?.repeatable) {
        this.#settle(pending, this.around.error("unconfirmed"));
      }
    }
  }

  /** Sends what waits. `playedN` is what `resume` answered, and the state must be as fresh. */
  connected(playedN = 0): void {
    this.played(playedN);
    for (const pending of this.#pending.values()) {
      const outcome = pending.type === "act" ? this.#outcomeOf(pending) : null;
      if (outcome) this.#settle(pending, outcome);
      else this.#send(pending);
    }
    this.#online = true;
  }

  close(error: ParlorError): void {
    this.#online = false;
    for (const pending of this.#pending.values()) this.#settle(pending, error);
  }

  /** What became of an action from before a reconnection, or null if the server is to say. */
  #outcomeOf(action: Pending): ParlorError | null {
    if (!action.sent) return this.#isCurrent(action) ? null : this.around.error("not_playing");
    // A repeat gets the answer that was lost.
    return this.around.state()?.match === action.match ? null : this.around.error("unconfirmed");
  }

  #isCurrent({ match }: Pending): boolean {
    const state = this.around.state();
    return state?.status === "playing" && state.match === match;
  }

  #send(pending: Pending): void {
    if (pending.type === "act") pending.n ??= this.#nextN();
    const { fields, type, id, n } = pending;
    pending.sent = true;
    this.around.send(JSON.stringify({ ...fields, type, id, n }));
  }

  /** A seat's devices do not see each other's numbers, so all count from the room's `seq`. */
  #nextN(): number {
    const { shared, state } = this.around;
    this.played(shared ? (state()?.seq ?? 0) * NUMBERS_PER_SEQ : 0);
    return ++this.#lastN;
  }

  #followMatch(): void {
    const match = this.around.state()?.match;
    if (this.around.shared && match !== this.#numbered) [this.#numbered, this.#lastN] = [match, 0];
  }

  #settle(pending: Pending, outcome: Ok | ParlorError): void {
    this.#pending.delete(pending.id);
    pending.cancelTimer();
    pending.settle(outcome);
  }
}

const encoder = new TextEncoder();

/** The server cannot read the `id` of a line that is too long, so its refusal would reach nobody. */
function fits({ fields }: Request): boolean {
  const envelopeBytes = 64;
  const text = JSON.stringify(fields ?? {});
  const room = LIMITS.lineBytes - envelopeBytes;
  return text.length * 3 <= room || encoder.encode(text).length <= room;
}
