/**
 * The way to rooms and a lobby that are not on this node. A location looks its owner up in the
 * database, and holds messages until that node says that the actor is there. From then on the node
 * reports what becomes of the actor, which keeps the location current with no more look-ups.
 */
import { orElse } from "../../actors/failures.ts";
import type { ActorSystem, Address, Signal } from "../../actors/runtime/mod.ts";
import type { ErrorCode } from "../../protocol/errors.ts";
import { keyOf, turnDown } from "./addresses.ts";
import type { Manner, Peer } from "./peer.ts";

const MAX_HELD = 4096;
const FIRST_RETRY_MS = 5;
const LAST_RETRY_MS = 200;

export interface OwnerLookup {
  /** Owners by room key, and the lobby's under null. A room that is not open is absent. */
  owners(keys: readonly string[]): Promise<ReadonlyMap<string | null, string | null>>;
  peer(node: string): Peer;
  reaches(node: string): boolean;
  /** The database is known to be away, so there is no use in waiting for a look-up. */
  cutOff(): boolean;
  /** How long a room may be without an owner before its players are told. */
  readonly patienceMs: number;
}

class Location {
  /** Null while it is being looked up. */
  owner: Peer | null = null;
  /** The owner has said that the actor is there. */
  open = false;
  held: unknown[] = [];
  watched = false;
  /** The watchers are to hear `restarted` when the way is open again. */
  interrupted = false;
  /** While there is no way, the code that messages are refused with. */
  refusal: ErrorCode | null = null;
  /** It has a new user since the look-up began, who may know of a room that has just opened. */
  wanted = false;

  constructor(readonly address: Address, public soughtSince: number) {}
}

export class Locator {
  readonly #locations = new Map<Address, Location>();
  /** The locations whose owner is not known. */
  readonly #sought = new Set<Location>();
  #retryMs = 0;
  #cancelLookUp: (() => void) | null = null;
  #lookingUp = false;

  constructor(private readonly system: ActorSystem, private readonly lookup: OwnerLookup) {}

  /** No location waits for its actor to turn up. */
  get settled(): boolean {
    return this.#locations.values().every(({ open, refusal }) => open || refusal !== null);
  }

  send(manner: Manner, address: Address, message: unknown): void {
    const location = this.#use(address);
    if (location.refusal !== null) turnDown(this.system, address, message, location.refusal);
    else if (location.open) location.owner!.send(manner, address, message);
    else if (location.held.length < MAX_HELD) location.held.push(message);
    else {
      location.interrupted = true;
      turnDown(this.system, address, message, "busy");
    }
  }

  watch(address: Address): void {
    this.#use(address).watched = true;
  }

  unwatch(address: Address): void {
    const location = this.#locations.get(address);
    if (!location) return;
    location.watched = false;
    if (location.held.length === 0) this.#drop(location);
  }

  /** The actor has left this node. */
  departed(address: Address): void {
    const location = this.#use(address);
    location.interrupted = true;
    this.#seek(location);
  }

  confirmed(address: Address, peer: Peer): void {
    const location = this.#locations.get(address);
    if (location?.owner !== peer) return;
    location.open = true;
    if (location.refusal === null) this.#resume(location);
  }

  signalled(signal: Signal, peer: Peer): void {
    const location = this.#locations.get(signal.address);
    if (location?.owner !== peer) return;
    if (signal.type === "restarted") return this.system.signal(signal);
    if (signal.reason === "moved" || signal.reason === "unknown") return this.#seek(location);
    this.#end(location, signal);
  }

  /** Messages to or from that node were lost, or the node is gone. */
  lost(peer: Peer): void {
    for (const location of this.#locations.values()) {
      if (location.owner !== peer) continue;
      location.soughtSince = this.system.clock.now();
      this.#seek(location);
    }
  }

  /** Which nodes can be reached may have changed. */
  review(): void {
    for (const location of this.#locations.values()) {
      if (location.owner) this.#refuse(location, this.#whyNot(location.owner.node));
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
    this.#locations.clear();
    this.#cancelLookUp?.();
  }

  #use(address: Address): Location {
    let location = this.#locations.get(address);
    if (!location) {
      this.#locations.set(address, location = new Location(address, this.system.clock.now()));
      this.#sought.add(location);
      this.hurry();
    }
    location.wanted = true;
    return location;
  }

  #seek(location: Location): void {
    if (location.open) {
      location.interrupted = true;
      location.soughtSince = this.system.clock.now();
      this.#retryMs = 0;
    }
    location.owner = null;
    location.open = false;
    this.#sought.add(location);
    this.#planLookUp();
  }

  #drop(location: Location): void {
    location.owner?.post(["unwatch", location.address]);
    this.#locations.delete(location.address);
    this.#sought.delete(location);
  }

  /** The actor is nowhere, unless another of its name has just begun here. */
  #end(location: Location, signal: Signal): void {
    const { address, held } = location;
    location.owner = null;
    this.#drop(location);
    if (this.system.has(address)) return this.#resume(location);
    for (const message of held) turnDown(this.system, address, message, "no_such_room");
    this.system.signal(signal);
  }

  #resume(location: Location): void {
    const { address, interrupted } = location;
    location.interrupted = false;
    for (const message of location.held.splice(0)) {
      this.system.send(address as Address<unknown>, message);
    }
    if (interrupted) this.system.signal({ type: "restarted", address });
  }

  /** Begins to refuse messages, or with null ends that. */
  #refuse(location: Location, code: ErrorCode | null): void {
    const { address, refusal: before } = location;
    location.refusal = code;
    if (code === null && before !== null && location.open) this.#resume(location);
    if (code === null || before !== null) return;
    location.interrupted = true;
    for (const message of location.held.splice(0)) turnDown(this.system, address, message, code);
    // The watchers then repeat what is unanswered, and so get an answer now, not at a timeout.
    this.system.signal({ type: "restarted", address });
  }

  #whyNot(node: string): ErrorCode | null {
    return this.lookup.reaches(node) ? null : "unavailable";
  }

  #planLookUp(): void {
    if (this.#lookingUp || this.#cancelLookUp || this.#sought.size === 0) return;
    const { clock } = this.system;
    if (this.#retryMs > 0) this.#cancelLookUp = clock.after(this.#retryMs, () => this.#lookUp());
    else {
      this.#lookingUp = true;
      this.system.afterTurn(() => this.#lookUp());
    }
    this.#retryMs = Math.min(this.#retryMs * 2 || FIRST_RETRY_MS, LAST_RETRY_MS);
  }

  /** One statement for all the locations that need it. */
  async #lookUp(): Promise<void> {
    this.#cancelLookUp = null;
    this.#lookingUp = true;
    const locations = [...this.#sought];
    for (const location of locations) location.wanted = false;
    const keys = locations.flatMap(({ address }) => keyOf(address) ?? []);
    // If the look-up fails, the locations refuse their messages and are sought again.
    const owners = locations.length === 0 || this.lookup.cutOff()
      ? null
      : await this.lookup.owners(keys).catch(orElse(null));
    for (const location of locations) if (this.#sought.has(location)) this.#found(location, owners);
    this.#lookingUp = false;
    this.#planLookUp();
  }

  #found(location: Location, owners: ReadonlyMap<string | null, string | null> | null): void {
    const { address } = location;
    const now = this.system.clock.now();
    const node = owners?.get(keyOf(address));
    if (this.system.has(address) || owners && node === undefined && !location.wanted) {
      this.#end(location, { type: "stopped", address, reason: "unknown" });
    } else if (!location.watched && location.held.length === 0) this.#drop(location);
    else if (!owners) {
      location.soughtSince = now;
      this.#refuse(location, "storage_unavailable");
    } else if (!node || node === this.system.node) {
      this.#refuse(
        location,
        now - location.soughtSince > this.lookup.patienceMs ? "unavailable" : null,
      );
    } else {
      this.#sought.delete(location);
      location.owner = this.lookup.peer(node);
      location.owner.post(["watch", address]);
      this.#refuse(location, this.#whyNot(node));
    }
  }
}
