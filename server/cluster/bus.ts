/** Core NATS, as the carrier of packets. Each node listens on one subject of its own. */
import { Buffer } from "node:buffer";
import { getLogger } from "@logtape/logtape";
import {
  type NatsConnection,
  PermissionViolationError,
  type Subscription,
} from "@nats-io/transport-node";
import type { Clock } from "../../actors/runtime/mod.ts";
import { UserError } from "../node/user_error.ts";
import type { Packet } from "./link.ts";
import type { Carrier } from "./peer.ts";

const log = getLogger(["parlor", "cluster"]);

const HEADER = /^(\w+) (\d+) (part|last|ack|probe|resend) (\d+) (\d+)$/;
const NEWLINE = 10;
const MAX_HEADER_BYTES = 80;
const MIN_PAYLOAD_BYTES = 256;
const RETRY_MS = 1000;

export interface BusListener {
  receive(from: string, packet: Packet): void;
  /** `connected` has changed. */
  changed(): void;
}

export class Bus implements Carrier {
  listener: BusListener | null = null;
  #subscription: Subscription | null = null;
  #reachable = true;
  /** It has heard its own echo since NATS last denied it anything. */
  #allowed = false;
  #cancelRetry: (() => void) | null = null;

  constructor(
    private readonly connection: NatsConnection,
    private readonly node: string,
    private readonly clock: Clock,
  ) {
    this.#followStatus();
  }

  get connected(): boolean {
    return this.#reachable && this.#allowed;
  }

  get packetBytes(): number {
    return (this.connection.info?.max_payload ?? Infinity) - MAX_HEADER_BYTES;
  }

  /** Begins to listen. A server that would not carry this node's messages is a `UserError`. */
  async open(): Promise<void> {
    const refusal = (why: string): UserError =>
      new UserError(`Cannot use NATS at ${this.connection.getServer()}: ${why}.`);
    if (this.packetBytes + MAX_HEADER_BYTES < MIN_PAYLOAD_BYTES) {
      throw refusal(`its max_payload must be at least ${MIN_PAYLOAD_BYTES}`);
    }
    this.#echo();
    await this.connection.flush().catch((error) => Promise.reject(refusal(error.message)));
    if (!this.#allowed) {
      throw refusal("the user of --nats must be allowed to publish and subscribe to parlor.*");
    }
  }

  transmit(to: string, { round, kind, seq, ack, body }: Packet): void {
    if (!this.connected) return;
    const header = Buffer.from(`${this.node} ${round} ${kind} ${seq} ${ack}\n`);
    this.connection.publish(subjectOf(to), Buffer.concat([header, body]));
  }

  [Symbol.asyncDispose](): Promise<void> {
    this.#reachable = false;
    this.listener = null;
    return this.connection.close().finally(() => this.#cancelRetry?.());
  }

  /** Sends this node an empty message, which arrives only if it may both publish and subscribe. */
  #echo(): void {
    const subject = subjectOf(this.node);
    if (this.#subscription?.isClosed() ?? true) {
      this.#subscription = this.connection.subscribe(subject, {
        callback: (error, message) => error ? this.#denied(error) : this.#take(message.data),
      });
    }
    this.connection.publish(subject);
  }

  #denied(error: Error): void {
    if (this.#allowed) log.error("NATS reports: {error}", { error });
    this.#change(() => this.#allowed = false);
    this.#cancelRetry ??= this.clock.after(RETRY_MS, () => {
      this.#cancelRetry = null;
      if (this.#allowed || this.connection.isClosed()) return;
      if (this.#reachable) this.#echo();
      this.#denied(error);
    });
  }

  #change(update: () => void): void {
    const was = this.connected;
    update();
    if (this.connected === was || !this.listener) return;
    if (this.connected) log.info("NATS is back");
    else log.error("NATS is away, so whatever needs another node is refused");
    this.listener.changed();
  }

  #take(data: Uint8Array): void {
    if (data.length === 0) return this.#change(() => this.#allowed = true);
    const end = data.indexOf(NEWLINE);
    const header = HEADER.exec(Buffer.from(data.subarray(0, Math.max(0, end))).toString());
    if (!header) return log.warn("A message on this node's NATS subject is not Parlor's");
    const [, from, round, kind, seq, ack] = header;
    this.listener?.receive(from, {
      round: Number(round),
      kind: kind as Packet["kind"],
      seq: Number(seq),
      ack: Number(ack),
      body: data.subarray(end + 1),
    });
  }

  async #followStatus(): Promise<void> {
    for await (const status of this.connection.status()) {
      if (status.type === "error") {
        if (status.error instanceof PermissionViolationError) this.#denied(status.error);
        else log.error("NATS reports: {error}", { error: status.error });
      } else if (["disconnect", "reconnect", "close"].includes(status.type)) {
        this.#change(() => this.#reachable = status.type === "reconnect");
      }
    }
  }
}

function subjectOf(node: string): string {
  return `parlor.${node}`;
}
