/** Core NATS, as the carrier of packets. Each node listens on one subject of its own. */
import { Buffer } from "node:buffer";
import { getLogger } from "@logtape/logtape";
import type { NatsConnection } from "@nats-io/transport-node";
import type { Packet } from "./link.ts";
import type { Carrier } from "./peer.ts";

const log = getLogger(["parlor", "cluster"]);

const HEADER = /^(\w+) (\d+) (part|last|ack|probe|resend) (\d+) (\d+)$/;
const NEWLINE = 10;

export interface BusListener {
  receive(from: string, packet: Packet): void;
  /** `connected` has changed. */
  changed(): void;
}

export class Bus implements Carrier {
  connected = true;
  listener: BusListener | null = null;
  readonly #connection: NatsConnection;
  readonly #node: string;

  constructor(connection: NatsConnection, node: string) {
    this.#connection = connection;
    this.#node = node;
    connection.subscribe(subjectOf(node), {
      callback: (error, { data }) =>
        error
          ? log.error("NATS refuses this node's subject: {error}", { error })
          : this.#take(data),
    });
    this.#followStatus();
  }

  transmit(to: string, { round, kind, seq, ack, body }: Packet): void {
    if (!this.connected) return;
    const header = Buffer.from(`${this.#node} ${round} ${kind} ${seq} ${ack}\n`);
    this.#connection.publish(subjectOf(to), Buffer.concat([header, body]));
  }

  [Symbol.asyncDispose](): Promise<void> {
    this.connected = false;
    this.listener = null;
    return this.#connection.close();
  }

  #take(data: Uint8Array): void {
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
    for await (const status of this.#connection.status()) {
      if (status.type === "error") log.error("NATS reports: {error}", { error: status.error });
      if (!["disconnect", "reconnect", "close"].includes(status.type)) continue;
      const connected = status.type === "reconnect";
      if (connected === this.connected) continue;
      this.connected = connected;
      if (connected) log.info("NATS is back");
      else log.error("NATS is away, so whatever needs another node is refused");
      this.listener?.changed();
    }
  }
}

function subjectOf(node: string): string {
  return `parlor.${node}`;
}
