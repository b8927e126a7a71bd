import { type Actor, type Address, type Blueprint, type Context, Queue } from "../runtime/mod.ts";
import { ESSENTIAL } from "../supervision.ts";
import type { AdmissionMessage, ConnectionMessage } from "./messages.ts";

const ADMITTED_PER_TURN = 4;
/** While the line never empties, it rests after each spell of work. */
const WORK_MS = 1;
const REST_MS = 1;

export function admissionActor(): Blueprint<AdmissionMessage> {
  // A connection waits for one command at a time, so the connections are its bound.
  const line = new Queue<Address<ConnectionMessage>>();
  return { kind: "admission", ...ESSENTIAL, create: (context) => new Admission(context, line) };
}

/**
 * Lets a few costly commands begin in each turn of the event loop, first come, first served. Moves
 * do not pass through here, so a flood of sign-ins or lists slows its own kind and not the matches.
 */
class Admission implements Actor<AdmissionMessage> {
  readonly #context: Context<AdmissionMessage>;
  readonly #line: Queue<Address<ConnectionMessage>>;
  /** In this turn. */
  #admitted = 0;
  /** Since the line was last empty, or the last rest. */
  #busySince: number | null = null;

  constructor(context: Context<AdmissionMessage>, line: Queue<Address<ConnectionMessage>>) {
    this.#context = context;
    this.#line = line;
  }

  started(): void {
    this.receive({ type: "rested" });
  }

  receive(message: AdmissionMessage): void {
    if (message.type === "wait") this.#line.push(message.connection);
    else if (message.type === "nextTurn" && this.#rests()) return;
    else this.#admitted = 0;

    const { system } = this.#context;
    while (this.#admitted < ADMITTED_PER_TURN && this.#line.size > 0) {
      if (this.#admitted++ === 0) this.#context.nextTurn({ type: "nextTurn" });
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
