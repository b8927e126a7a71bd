/** Carries messages and watches between this node's actors and those of the others. */
import type { ActorSystem, Address, Remote, Signal } from "../../actors/runtime/mod.ts";
import type { Packet } from "./link.ts";
import { isMovable, nodeOf, passageOf, turnDown } from "./addresses.ts";
import { type Carrier, type Frame, type Manner, Peer } from "./peer.ts";
import { Locator, type OwnerLookup } from "./locator.ts";

export interface RouterOptions extends Pick<OwnerLookup, "owners" | "cutOff" | "patienceMs"> {
  readonly carrier: Carrier;
  /** Another node has changed the table of nodes or of owners. */
  onChange(): void;
  /** Messages from another node were lost for good. */
  onLoss(): void;
  /** A room or the lobby has stopped here, to go on elsewhere. */
  onDeparture(): void;
}

export class Router implements Remote {
  readonly locator: Locator;
  /** One that has been closed is kept, for the number of its link's round. */
  readonly #peers = new Map<string, Peer>();
  /** Those of them that are in use. */
  readonly #active = new Set<Peer>();
  /** Whether each of the other nodes reaches NATS. */
  #members: ReadonlyMap<string, boolean> = new Map();

  constructor(private readonly system: ActorSystem, private readonly options: RouterOptions) {
    this.locator = new Locator(system, {
      ...options,
      peer: (node) => this.#peer(node),
      reaches: (node) => options.carrier.connected && (this.#members.get(node) ?? true),
    });
  }

  get alone(): boolean {
    return this.#members.size === 0;
  }

  /** Every other node has all that was sent to it. */
  get settled(): boolean {
    return this.#active.values().every(({ settled }) => settled);
  }

  send(address: Address, message: unknown, manner: Manner = "send"): boolean {
    if (!isMovable(address)) {
      const peer = this.#homeOf(address);
      peer?.send(manner, address, message);
      return peer !== null;
    }
    const passage = passageOf(address, message);
    if (!passage || passage.repeatedBy && nodeOf(passage.repeatedBy) !== this.system.node) {
      return false;
    }
    this.locator.send(manner, address, message);
    return true;
  }

  offer(address: Address, message: unknown): boolean {
    return this.send(address, message, "offer");
  }

  watch(address: Address): boolean {
    if (isMovable(address)) {
      this.locator.watch(address);
      return true;
    }
    const peer = this.#homeOf(address);
    if (peer && !peer.watched.has(address)) peer.post(["watch", address]);
    peer?.watched.add(address);
    return peer !== null;
  }

  unwatch(address: Address): void {
    if (isMovable(address)) return this.locator.unwatch(address);
    const peer = this.#peers.get(nodeOf(address) ?? "");
    if (peer?.watched.delete(address)) peer.post(["unwatch", address]);
  }

  signalled(signal: Signal): void {
    const { address } = signal;
    for (const peer of this.#active) {
      if (!peer.subscribed.has(address)) continue;
      if (signal.type === "stopped") peer.subscribed.delete(address);
      peer.post(["signal", signal]);
    }
    if (signal.type === "restarted" || signal.reason !== "moved") return;
    this.locator.departed(address);
    this.options.onDeparture();
  }

  receive(from: string, packet: Packet): void {
    this.#peer(from).receive(packet);
  }

  /** Takes the other nodes as a statement found them that was sent at the time `asOf`. */
  setMembers(members: ReadonlyMap<string, boolean>, asOf: number): void {
    const before = this.#members;
    this.#members = members;
    for (const peer of this.#active) {
      // A node joins before it sends or is sent anything, so one that is active only since may be new.
      if (!members.has(peer.node) && (peer.activeSince ?? 0) < asOf) this.#gone(peer);
    }
    // To a node that was taken for dead and is back, this is the news that its link was closed.
    for (const node of members.keys()) if (!before.has(node)) this.#peer(node).post(["look"]);
    if (members.entries().some(([node, linked]) => linked !== before.get(node))) {
      this.locator.review();
    }
  }

  /** Tells the other nodes, and the routes that wait, that the table of nodes or of owners has changed. */
  announceChange(): void {
    this.locator.hurry();
    for (const node of this.#members.keys()) this.#peer(node).post(["look"]);
  }

  close(): void {
    this.locator.close();
    for (const peer of this.#active) peer.close();
  }

  #homeOf(address: Address): Peer | null {
    const node = nodeOf(address);
    return node === null || node === this.system.node ? null : this.#peer(node);
  }

  #peer(node: string): Peer {
    const peer = this.#peers.get(node) ?? new Peer(node, this.system, this.options.carrier, {
      frame: (peer, frame) => this.#take(peer, frame),
      lost: (peer) => this.#lost(peer),
    });
    this.#peers.set(node, peer);
    this.#active.add(peer);
    return peer;
  }

  #take(peer: Peer, frame: Frame): void {
    switch (frame[0]) {
      case "send":
      case "offer":
        return frame[1].forEach((address) => this.#deliver(peer, frame[0], address, frame[2]));
      case "return":
        return this.system.send(frame[1] as Address<unknown>, frame[2]);
      case "watch":
        return this.#subscribe(peer, frame[1]);
      case "unwatch":
        return void peer.subscribed.delete(frame[1]);
      case "here":
        return this.locator.confirmed(frame[1], peer);
      case "signal":
        if (isMovable(frame[1].address)) return this.locator.signalled(frame[1], peer);
        if (frame[1].type === "stopped") peer.watched.delete(frame[1].address);
        return this.system.signal(frame[1]);
      case "look":
        this.locator.hurry();
        return this.options.onChange();
      default:
        frame satisfies never;
    }
  }

  #deliver(peer: Peer, manner: Manner, address: Address, message: unknown): void {
    const { system } = this;
    const to = address as Address<unknown>;
    if (!system.has(to)) {
      if (passageOf(to, message)?.sentOnce) peer.post(["return", to, message]);
      else system.counts.undelivered++;
    } else if (manner === "send") system.send(to, message);
    else if (!system.offer(to, message)) turnDown(system, to, message, "busy");
  }

  #subscribe(peer: Peer, address: Address): void {
    if (!this.system.has(address)) {
      return peer.post(["signal", { type: "stopped", address, reason: "unknown" }]);
    }
    peer.subscribed.add(address);
    if (isMovable(address)) peer.post(["here", address]);
  }

  #lost(peer: Peer): void {
    for (const address of peer.watched) peer.post(["watch", address]);
    this.locator.lost(peer);
    this.options.onLoss();
  }

  #gone(peer: Peer): void {
    const wasActive = peer.activeSince !== null;
    const watched = [...peer.watched];
    this.#active.delete(peer);
    peer.watched.clear();
    peer.close();
    this.locator.lost(peer);
    for (const address of watched) {
      this.system.signal({ type: "stopped", address, reason: "unknown" });
    }
    if (wasActive) this.options.onLoss();
  }
}
