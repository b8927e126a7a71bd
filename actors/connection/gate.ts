import ipaddr from "ipaddr.js";
import { type Refusal, refuse } from "../../protocol/errors.ts";
import type { ActorSystem, Address } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { Transport } from "./codec.ts";
import { Connection } from "./connection_actor.ts";
import type { ConnectionMessage } from "./messages.ts";
import { networkOf } from "./network.ts";
import type { Socket } from "./socket.ts";
import type { WireSetup } from "./socket_wire.ts";
import type { Traced } from "./trace.ts";

/** Who may connect, and how fast they may talk. A limit of 0 is none. */
export interface GateRules {
  readonly rateLimit: number;
  readonly maxPerAddress: number;
  readonly maxConnections: number;
  /** The server's own addresses, if nobody may play from them or from loopback. */
  readonly localAddresses: readonly string[] | null;
}

/** The one way in, for every listener: it counts connections, and turns away with a reason. */
export class Gate {
  /** Open connections, by the transport's name. */
  readonly byTransport = new Map<string, number>();
  /** Who gets the lines of each new connection from an IP address, or with a name. */
  readonly tracers = new Map<string, Address<Traced>>();
  /** Each is null until its actor has begun. */
  readonly #connections = new Map<Socket, Connection | null>();
  readonly #byAddress = new Map<string, number>();
  readonly #setups = new WeakMap<Transport, WireSetup>();
  #shut = false;

  constructor(
    private readonly system: ActorSystem,
    private readonly services: Services,
    private readonly rules: GateRules,
  ) {}

  get connections(): number {
    return this.#connections.size;
  }

  admit(socket: Socket, transport: Transport): void {
    const refusal = this.#whyNot(socket.remote);
    if (refusal) this.services.meter.refused(refusal.refused);
    else this.#count(socket, transport, 1);
    const setup = refusal
      ? this.#setupFor(transport, refusal)
      : this.#setups.getOrInsert(transport, this.#setupFor(transport, null));
    const address = this.system.freshAddress<ConnectionMessage>("connection");
    this.system.spawn(address, {
      kind: "connection",
      maxRestarts: 0,
      create: (context) => {
        const connection = new Connection(context, socket, setup);
        if (!setup.refusal) this.#connections.set(socket, connection);
        return connection;
      },
    });
  }

  /** Lets nobody else in, and reads no more from those who are. */
  shut(): void {
    this.#shut = true;
    for (const socket of this.#connections.keys()) socket.pause();
  }

  /** Closes every connection now, telling it that the server stops. */
  dismissAll(): void {
    for (const connection of this.#connections.values()) connection?.wire.dismiss("shutdown");
  }

  #setupFor(transport: Transport, refusal: Refusal | null): WireSetup {
    return {
      services: this.services,
      transport,
      rateLimit: this.rules.rateLimit,
      refusal,
      tracers: this.tracers,
      onClosed: (socket) => refusal ? undefined : this.#count(socket, transport, -1),
    };
  }

  #count(socket: Socket, { name }: Transport, change: 1 | -1): void {
    if (change > 0) this.#connections.set(socket, null);
    else this.#connections.delete(socket);
    this.byTransport.set(name, (this.byTransport.get(name) ?? 0) + change);
    const network = networkOf(socket.remote);
    const atAddress = (this.#byAddress.get(network) ?? 0) + change;
    if (atAddress > 0) this.#byAddress.set(network, atAddress);
    else this.#byAddress.delete(network);
  }

  #whyNot(remote: string): Refusal | null {
    const { maxConnections, maxPerAddress: limit, localAddresses } = this.rules;
    const ban = this.services.sanctions.find("ban", { address: remote });
    if (this.#shut) return refuse("draining");
    if (ban) return refuse("banned", undefined, { reason: ban.reason });
    if (localAddresses && (localAddresses.includes(remote) || isLoopback(remote))) {
      return refuse("banned", "no_local_players");
    }
    if (maxConnections > 0 && this.connections >= maxConnections) return refuse("server_full");
    if (limit > 0 && (this.#byAddress.get(networkOf(remote)) ?? 0) >= limit) {
      return refuse("server_full", "address_full", { limit });
    }
    return null;
  }
}

export function isLoopback(address: string): boolean {
  return ipaddr.isValid(address) && ipaddr.process(address).range() === "loopback";
}
