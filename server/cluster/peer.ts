/** Another node: what goes to it, one message a turn, and who watches what across the two. */
import type { ActorSystem, Address, Signal } from "../../actors/runtime/mod.ts";
import { Link, type Packet } from "./link.ts";

/** What is offered meets the bound of the mailbox that it comes to, as it would at home. */
export type Manner = "send" | "offer";

export type Frame =
  /** One message that several actors get crosses once. */
  | readonly [Manner, to: Address[], message: unknown]
  /** A question for a room or the lobby, which has left the node that it was sent to. */
  | readonly ["return", to: Address, message: unknown]
  /** `here` answers the `watch` of a room or the lobby that runs on the sender. */
  | readonly ["watch" | "unwatch" | "here", address: Address]
  | readonly ["signal", signal: Signal]
  /** The table of nodes or of owners has changed, so do not wait for the next look at it. */
  | readonly ["look"];

const PACKET_BYTES = 256 * 1024;
const BUFFER_BYTES = 16 * 2 ** 20;

export interface Carrier {
  readonly connected: boolean;
  /** The longest body of a packet, if it has a limit of its own. */
  readonly packetBytes?: number;
  transmit(to: string, packet: Packet): void;
}

export interface PeerListener {
  frame(peer: Peer, frame: Frame): void;
  lost(peer: Peer): void;
}

export class Peer {
  /** Its `@node` actors that have watchers here. */
  readonly watched = new Set<Address>();
  /** The actors here that have watchers there. */
  readonly subscribed = new Set<Address>();
  /** When the first frame went either way since it was last closed. */
  activeSince: number | null = null;
  readonly #link: Link;
  #frames: Frame[] = [];

  constructor(
    readonly node: string,
    private readonly system: ActorSystem,
    carrier: Carrier,
    listener: PeerListener,
  ) {
    this.#link = new Link(system.clock, {
      transmit: (packet) => carrier.transmit(node, packet),
      deliver: (text) => {
        this.activeSince ??= system.clock.now();
        for (const frame of JSON.parse(text) as Frame[]) listener.frame(this, frame);
      },
      lost: () => {
        this.#forget();
        listener.lost(this);
      },
    }, {
      get packetBytes(): number {
        return Math.min(PACKET_BYTES, carrier.packetBytes ?? Infinity);
      },
      bufferBytes: BUFFER_BYTES,
    });
  }

  /** It has all that was posted. */
  get settled(): boolean {
    return this.#frames.length === 0 && this.#link.settled;
  }

  receive(packet: Packet): void {
    this.#link.receive(packet);
  }

  send(manner: Manner, to: Address, message: unknown): void {
    const last = this.#frames.at(-1);
    if (last?.[0] === manner && last[2] === message) last[1].push(to);
    else this.post([manner, [to], message]);
  }

  post(frame: Frame): void {
    this.activeSince ??= this.system.clock.now();
    if (this.#frames.push(frame) === 1) this.system.afterTurn(() => this.#flush());
  }

  /** Drops all that is under way. It can be used again, should the node come back. */
  close(): void {
    this.#link.abandon();
    this.#forget();
    this.activeSince = null;
  }

  #forget(): void {
    this.#frames = [];
    this.subscribed.clear();
  }

  #flush(): void {
    if (this.#frames.length > 0) this.#link.send(JSON.stringify(this.#frames.splice(0)));
  }
}
