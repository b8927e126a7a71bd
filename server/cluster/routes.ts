/**
 * The way to rooms and a lobby that are not on this node. A route looks its owner up in the
 * database, and holds messages until that node says that the actor is there. From then on the node
 * reports what becomes of the actor, which keeps the route current with no more look-ups.
 */
import type { ActorSystem, Address, Signal } from "../../actors/runtime/mod.ts";
import { isLeave, keyOf, turnDown } from "./mail.ts";
import type { Peer } from "./peer.ts";

const MAX_HELD = 4096;
const FIRST_RETRY_MS = 5;
const LAST_RETRY_MS = 200;

export interface RouteFinder {
  /** Owners by room key, and the lobby's under null. A room that is not open is absent. */
  owners(keys: readonly string[]): Promise<ReadonlyMap<string | null, string | null>>;
  peer(node: string): Peer;
  reaches(node: string): boolean;
  /** The database is known to be away, so there is no use in waiting for a look-up. */
  cutOff(): boolean;
  /** How long a room may be without an owner before its players are told. */
  readonly patienceMs: number;
}

class Route {
  /** Null while it is being looked up. */
  owner: Peer | null = null;
  /** The owner has said that the actor is there. */
  open = false;
  held: unknown[] = [];
  watched = false;
  /** The watchers are to hear `restarted` when the way is open again. */
  interrupted = false;
  /** While there is no way, the code that messages are refused with. */
  refusal: string | null = null;
  /** It has a new user since the look-up began, who may know of a room that has just opened. */
  wanted = false;

  constructor(readonly address: Address, public soughtSince: number) {}
}

export class Routes {
  readonly #system: ActorSystem;
  readonly #finder: RouteFinder;
  readonly #routes = new Map<Address, Route>();
  /** Those with no owner. */
  readonly #sought = new Set<Route>();
  #retryMs = 0;
  #cancelLookUp: (() => void) | null = null;
  #lookingUp = false;

  constructor(system: ActorSystem, finder: RouteFinder) {
    this.#system = system;
    this.#finder = finder;
  }

  /** No route waits for its actor to turn up. */
  get settled(): boolean {
    return this.#routes.values().every(({ open, refusal }) => open || refusal !== null);
  }

  leadsTo(address: Address, peer: Peer): boolean {
    return this.#routes.get(address)?.owner === peer;
  }

  send(address: Address, message: unknown): void {
    const route = this.#use(address);
    if (route.refusal !== null && route.open && isLeave(message)) {
      route.owner!.send(address, message);
      turnDown(this.#system, address, message, "timeout");
    } else if (route.refusal !== null) turnDown(this.#system, address, message, route.refusal);
    else if (route.open) route.owner!.send(address, message);
    else if (route.held.length < MAX_HELD) route.held.push(message);
    else {
      route.interrupted = true;
      turnDown(this.#system, address, message, "busy");
    }
  }

  watch(address: Address): void {
    this.#use(address).watched = true;
  }

  unwatch(address: Address): void {
    const route = this.#routes.get(address);
    if (!route) return;
    route.watched = false;
    if (route.held.length === 0) this.#drop(route);
  }

  /** The actor has left this node. */
  departed(address: Address): void {
    const route = this.#use(address);
    route.interrupted = true;
    this.#seek(route);
  }

  confirmed(address: Address, peer: Peer): void {
    const route = this.#routes.get(address);
    if (route?.owner !== peer) return;
    route.open = true;
    if (route.refusal === null) this.#resume(route);
  }

  signalled(signal: Signal, peer: Peer): void {
    const route = this.#routes.get(signal.address);
    if (route?.owner !== peer) return;
    if (signal.type === "restarted") return this.#system.signal(signal);
    if (signal.reason === "moved" || signal.reason === "unknown") return this.#seek(route);
    this.#end(route, signal);
  }

  /** Messages to or from that node were lost, or the node is gone. */
  lost(peer: Peer): void {
    for (const route of this.#routes.values()) {
      if (route.owner !== peer) continue;
      route.soughtSince = this.#system.clock.now();
      this.#seek(route);
    }
  }

  /** Which nodes can be reached may have changed. */
  review(): void {
    for (const route of this.#routes.values()) {
      if (route.owner) this.#refuse(route, this.#whyNot(route.owner.node));
    }
  }

  /** Owners have changed, so the next look-up should not wait. */
  hurry(): void {
    this.#retryMs = 0;
    this.#cancelLookUp?.();
    this.#cancelLookUp = null;
    this.#planLookUp();
  }

  close(): void {
    this.#sought.clear();
    this.#routes.clear();
    this.#cancelLookUp?.();
  }

  #use(address: Address): Route {
    let route = this.#routes.get(address);
    if (!route) {
      this.#routes.set(address, route = new Route(address, this.#system.clock.now()));
      this.#sought.add(route);
      this.hurry();
    }
    route.wanted = true;
    return route;
  }

  #seek(route: Route): void {
    if (route.open) {
      route.interrupted = true;
      route.soughtSince = this.#system.clock.now();
      this.#retryMs = 0;
    }
    route.owner = null;
    route.open = false;
    this.#sought.add(route);
    this.#planLookUp();
  }

  #drop(route: Route): void {
    route.owner?.post(["unwatch", route.address]);
    this.#routes.delete(route.address);
    this.#sought.delete(route);
  }

  /** The actor is nowhere, unless another of its name has just begun here. */
  #end(route: Route, signal: Signal): void {
    const { address, held } = route;
    route.owner = null;
    this.#drop(route);
    if (this.#system.has(address)) return this.#resume(route);
    for (const message of held) turnDown(this.#system, address, message, "no_such_room");
    this.#system.signal(signal);
  }

  #resume(route: Route): void {
    const { address, interrupted } = route;
    route.interrupted = false;
    for (const message of route.held.splice(0)) {
      this.#system.send(address as Address<unknown>, message);
    }
    if (interrupted) this.#system.signal({ type: "restarted", address });
  }

  /** Begins to refuse messages, or with null ends that. */
  #refuse(route: Route, code: string | null): void {
    const { address, refusal: before } = route;
    route.refusal = code;
    if (code === null && before !== null && route.open) this.#resume(route);
    if (code === null || before !== null) return;
    route.interrupted = true;
    for (const message of route.held.splice(0)) turnDown(this.#system, address, message, code);
    // The watchers then repeat what is unanswered, and so get an answer now, not at a timeout.
    this.#system.signal({ type: "restarted", address });
  }

  #whyNot(node: string): string | null {
    return this.#finder.reaches(node) ? null : "unavailable";
  }

  #planLookUp(): void {
    if (this.#lookingUp || this.#cancelLookUp || this.#sought.size === 0) return;
    const { clock } = this.#system;
    if (this.#retryMs > 0) this.#cancelLookUp = clock.after(this.#retryMs, () => this.#lookUp());
    else {
      this.#lookingUp = true;
      this.#system.afterTurn(() => this.#lookUp());
    }
    this.#retryMs = Math.min(this.#retryMs * 2 || FIRST_RETRY_MS, LAST_RETRY_MS);
  }

  /** One statement for all the routes that need it. */
  async #lookUp(): Promise<void> {
    this.#cancelLookUp = null;
    this.#lookingUp = true;
    const routes = [...this.#sought];
    for (const route of routes) route.wanted = false;
    const keys = routes.flatMap(({ address }) => keyOf(address) ?? []);
    const owners = routes.length === 0 || this.#finder.cutOff()
      ? null
      : await this.#finder.owners(keys).catch(() => null);
    for (const route of routes) if (this.#sought.has(route)) this.#found(route, owners);
    this.#lookingUp = false;
    this.#planLookUp();
  }

  #found(route: Route, owners: ReadonlyMap<string | null, string | null> | null): void {
    const { address } = route;
    const now = this.#system.clock.now();
    const node = owners?.get(keyOf(address));
    if (this.#system.has(address) || owners && node === undefined && !route.wanted) {
      this.#end(route, { type: "stopped", address, reason: "unknown" });
    } else if (!route.watched && route.held.length === 0) this.#drop(route);
    else if (!owners) {
      route.soughtSince = now;
      this.#refuse(route, "storage_unavailable");
    } else if (!node || node === this.#system.node) {
      this.#refuse(route, now - route.soughtSince > this.#finder.patienceMs ? "unavailable" : null);
    } else {
      this.#sought.delete(route);
      route.owner = this.#finder.peer(node);
      route.owner.post(["watch", address]);
      this.#refuse(route, this.#whyNot(node));
    }
  }
}
