/** Messages between two nodes, in order and once each, over a carrier that may lose any of them. */
import { Buffer } from "node:buffer";
import type { Clock } from "../../actors/runtime/mod.ts";

export interface Packet {
  /** Both ends begin a new round when one gives up on repair. Of two rounds, the later counts. */
  readonly round: number;
  /**
   * `last` ends a message, and `part` is what comes before it in a long one. `probe` asks whether
   * all up to `seq` has come, and `resend` asks for those after `ack`, up to `seq`.
   */
  readonly kind: "part" | "last" | "ack" | "probe" | "resend";
  readonly seq: number;
  /** Its sender has all of the other's packets up to this. */
  readonly ack: number;
  readonly body: Uint8Array;
}

export interface LinkEnd {
  transmit(packet: Packet): void;
  deliver(message: string): void;
  /** A new round has begun, so messages of the last may have been lost, both ways. */
  lost(): void;
}

export interface LinkLimits {
  /** The longest body that the carrier takes. It may change. */
  readonly packetBytes: number;
  /** With more than this unacknowledged, repair is given up. It bounds the other end's too. */
  readonly bufferBytes: number;
}

/** How often a link with something outstanding looks at it. An idle one does nothing. */
const TICK_MS = 50;
const NO_BODY = new Uint8Array();

type Piece = Pick<Packet, "kind" | "body">;

/** What is forgotten when a round ends. */
class Round {
  sent = 0;
  acknowledged = 0;
  /** By `seq`. */
  readonly unacknowledged = new Map<number, Piece>();
  unacknowledgedBytes = 0;
  sentAtLastTick = 0;

  received = 0;
  /** Packets that came after a gap, by `seq`. */
  readonly early = new Map<number, Piece>();
  readonly parts: Uint8Array[] = [];
  owesAck = false;
  /** The gap after this `seq` has been asked about. */
  askedAfter = -1;

  constructor(readonly number: number) {}
}

export class Link {
  #round = new Round(0);
  #cancelTick: (() => void) | null = null;

  constructor(
    private readonly clock: Clock,
    private readonly end: LinkEnd,
    private readonly limits: LinkLimits,
  ) {}

  /** The other end has all that was sent. */
  get settled(): boolean {
    return this.#round.unacknowledged.size === 0;
  }

  send(message: string): void {
    const { packetBytes, bufferBytes } = this.limits;
    const round = this.#round;
    if (round.unacknowledgedBytes > bufferBytes) return this.#giveUp();
    const bytes = Buffer.from(message);
    for (let start = 0; start === 0 || start < bytes.length; start += packetBytes) {
      const kind = start + packetBytes < bytes.length ? "part" : "last";
      const body = bytes.subarray(start, start + packetBytes);
      round.unacknowledged.set(++round.sent, { kind, body });
      round.unacknowledgedBytes += body.length;
      this.#transmit(kind, round.sent, body);
    }
    this.#keepTicking();
  }

  receive(packet: Packet): void {
    if (packet.round < this.#round.number) return this.#transmit("ack");
    if (packet.round > this.#round.number) {
      this.#round = new Round(packet.round);
      this.end.lost();
    }
    const round = this.#round;
    while (round.acknowledged < Math.min(packet.ack, round.sent)) {
      round.unacknowledgedBytes -= round.unacknowledged.get(++round.acknowledged)!.body.length;
      round.unacknowledged.delete(round.acknowledged);
    }
    switch (packet.kind) {
      case "ack":
        return;
      case "probe":
        return packet.seq > round.received ? this.#askFor(packet.seq) : this.#transmit("ack");
      case "resend":
        for (const [seq, { kind, body }] of round.unacknowledged) {
          if (seq > packet.seq) break;
          if (body.length > this.limits.packetBytes) return this.#giveUp();
          this.#transmit(kind, seq, body);
        }
        return;
      default:
        return this.#take(packet);
    }
  }

  /** Drops all that is outstanding. The other end learns of it from the next packet that it gets. */
  abandon(): void {
    this.#round = new Round(this.#round.number + 1);
    this.#cancelTick?.();
    this.#cancelTick = null;
  }

  #giveUp(): void {
    this.abandon();
    // An empty message is repeated until it is acknowledged, and so is the new round's number.
    this.send("");
    this.end.lost();
  }

  #take(packet: Packet): void {
    const round = this.#round;
    if (packet.seq > round.received) round.early.set(packet.seq, packet);
    round.owesAck = true;
    this.#keepTicking();
    while (round === this.#round && round.early.has(round.received + 1)) {
      const { kind, body } = round.early.get(++round.received)!;
      round.early.delete(round.received);
      round.parts.push(body);
      if (kind === "part") continue;
      const message = Buffer.concat(round.parts.splice(0)).toString();
      if (message !== "") this.end.deliver(message);
    }
    if (this.#round.early.size > 0 && round.askedAfter < round.received) this.#askFor(Infinity);
  }

  /** Asks for the first gap, which ends at `upTo` at the latest. */
  #askFor(upTo: number): void {
    const round = this.#round;
    round.askedAfter = round.received;
    this.#transmit("resend", round.early.keys().reduce((end, seq) => Math.min(end, seq - 1), upTo));
  }

  #transmit(kind: Packet["kind"], seq = 0, body: Uint8Array = NO_BODY): void {
    const round = this.#round;
    round.owesAck = false;
    this.end.transmit({ round: round.number, kind, seq, ack: round.received, body });
  }

  #keepTicking(): void {
    this.#cancelTick ??= this.clock.after(TICK_MS, () => this.#tick());
  }

  /** The loss of the last packet leaves no gap to notice, so its sender has to ask. */
  #tick(): void {
    const round = this.#round;
    this.#cancelTick = null;
    if (round.acknowledged < round.sentAtLastTick) this.#transmit("probe", round.sent);
    else if (round.owesAck) this.#transmit("ack");
    round.sentAtLastTick = round.sent;
    if (!this.settled) this.#keepTicking();
  }
}
