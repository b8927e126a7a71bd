import type { Actor, Address, Blueprint, Context } from "../runtime/mod.ts";

/** What a place decided about a claim. */
export interface Verdict {
  readonly type: "verdict";
  readonly outcome: "granted" | "refused" | "lapsed";
  readonly ticket: number;
  readonly from: Address;
}

interface ClaimMessage {
  readonly type: "claim";
  readonly ticket: number;
  readonly leaseMs: number;
  /** Whether to wait in line if the place is taken. */
  readonly waits: boolean;
  /** It was granted before a restart, and `leaseMs` is what is left of it. */
  readonly restored: boolean;
}

export type PlaceMessage =
  | ClaimMessage
  | { readonly type: "release"; readonly ticket: number }
  | { readonly type: "lapse" };

export function placeActor(
  kind: string,
  room: Address<Verdict>,
): Blueprint<PlaceMessage> {
  // A place that has forgotten its visitor must not go on: its room rebuilds it.
  return { kind, maxRestarts: 0, create: (context) => new Place(context, room) };
}

/**
 * A place that one seat holds at a time. Nothing guards it but the mailbox: claims are handled one
 * by one, so the first finds the place free and every other finds it taken.
 */
class Place implements Actor<PlaceMessage> {
  #holder: number | null = null;
  /** First come, first served. A seat has one claim, so the seats are its bound. */
  #line: ClaimMessage[] = [];

  constructor(
    private readonly context: Context<PlaceMessage>,
    private readonly room: Address<Verdict>,
  ) {}

  receive(message: PlaceMessage): void {
    switch (message.type) {
      case "claim":
        if (this.#holder === null) this.#grant(message);
        else if (message.waits) this.#line.push(message);
        else this.#tell("refused", message.ticket);
        return;
      case "release":
        if (message.ticket === this.#holder) this.#passOn();
        else this.#line = this.#line.filter(({ ticket }) => ticket !== message.ticket);
        return;
      case "lapse":
        this.#tell("lapsed", this.#holder!);
        return this.#passOn();
      default:
        message satisfies never;
    }
  }

  #grant({ ticket, leaseMs, restored }: ClaimMessage): void {
    this.#holder = ticket;
    this.context.setTimer("lease", leaseMs, { type: "lapse" });
    if (!restored) this.#tell("granted", ticket);
  }

  #passOn(): void {
    this.#holder = null;
    this.context.cancelTimer("lease");
    const next = this.#line.shift();
    if (next) this.#grant(next);
  }

  #tell(outcome: Verdict["outcome"], ticket: number): void {
    const { system, self: from } = this.context;
    system.send(this.room, { type: "verdict", outcome, ticket, from });
  }
}
