import { getLogger } from "@logtape/logtape";
import { refuse } from "../../games/contract/game.ts";
import { nameKey } from "../../protocol/names.ts";
import { LOBBY, roomAddress } from "../addresses.ts";
import type { Committed } from "../journal/journal_actor.ts";
import { loadRoom, restoreRoom, roomActor } from "./blueprint.ts";
import type { RoomMessage } from "./messages.ts";
import { openedRoom, type RoomSpec } from "./stored/state.ts";
import type { Actor, Address, Blueprint, Context, Signal } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { Batch, StoredRoom } from "../store.ts";

const log = getLogger(["parlor", "host"]);

export interface HostStatus {
  readonly draining: boolean;
  readonly rooms: number;
}

export type HostMessage =
  /** From the lobby, which has reserved the name. */
  | { readonly type: "open"; readonly spec: RoomSpec; readonly redirected?: true }
  /** From now on that host opens the rooms that this one is asked for. Null ends that. */
  | { readonly type: "redirect"; readonly to: Address<HostMessage> | null }
  /** Runs rooms that the store holds. */
  | { readonly type: "adopt"; readonly rooms: readonly StoredRoom[] }
  /** From now on no match begins on this node. */
  | { readonly type: "drain" }
  | { readonly type: "status"; readonly replyTo: Address<HostStatus> }
  | { readonly type: "closeBroken"; readonly room: StoredRoom | null }
  | Committed
  | Signal;

export function hostActor(services: Services): Blueprint<HostMessage> {
  return { kind: "host", maxRestarts: Infinity, create: (context) => new Host(context, services) };
}

/** The parent of a node's rooms. It opens them, brings them back, and closes those that break. */
class Host implements Actor<HostMessage> {
  readonly #context: Context<HostMessage>;
  readonly #services: Services;
  /** Ids by address. */
  readonly #rooms = new Map<Address<RoomMessage>, string>();
  /** Rooms whose first commit is under way, by id. */
  readonly #opening = new Map<string, RoomSpec>();
  #draining = false;
  #successor: Address<HostMessage> | null = null;

  constructor(context: Context<HostMessage>, services: Services) {
    this.#context = context;
    this.#services = services;
  }

  started(): void {
    if (this.#context.restarts === 0) return;
    this.#context.pipe(
      this.#services.store.openRooms().then((rooms) => ({ type: "adopt", rooms })),
    );
  }

  receive(message: HostMessage): void {
    const { system } = this.#context;
    switch (message.type) {
      case "open":
        if (!this.#successor || message.redirected) return this.#open(message.spec);
        return system.send(this.#successor, { ...message, redirected: true });
      case "redirect":
        this.#successor = message.to;
        return;
      case "committed":
        return this.#opened(message);
      case "adopt":
        return message.rooms.forEach((room) => this.#adopt(room));
      case "drain":
        if (this.#draining) return;
        this.#draining = true;
        return this.#rooms.keys().forEach((room) => system.send(room, message));
      case "status":
        return system.send(message.replyTo, { draining: this.#draining, rooms: this.#rooms.size });
      case "stopped":
        return this.#roomStopped(message.address as Address<RoomMessage>, message.reason);
      case "closeBroken":
        if (!message.room) return;
        return this.#commit({
          room: message.room.snapshot.spec.id,
          seq: message.room.snapshot.seq + message.room.entries.length,
          entries: [],
          closes: true,
        });
      case "restarted":
        return;
    }
  }

  #open(spec: RoomSpec): void {
    if (this.#draining) return this.#notOpened(spec, "draining");
    this.#opening.set(spec.id, spec);
    const opens = nameKey(spec.name);
    this.#commit({ room: spec.id, seq: 0, entries: [], opens, snapshot: openedRoom(spec) });
  }

  #opened({ room, outcome }: Committed): void {
    const spec = this.#opening.get(room);
    if (!spec) return;
    this.#opening.delete(room);
    if (outcome === "saved") this.#adopt({ snapshot: openedRoom(spec), entries: [] });
    else this.#notOpened(spec, outcome === "rejected" ? "room_exists" : "storage_unavailable");
  }

  #notOpened({ name }: RoomSpec, code: string): void {
    const refusal = refuse(code, undefined, { room: name });
    this.#context.system.send(LOBBY, { type: "notOpened", room: name, refusal });
  }

  #adopt(stored: StoredRoom): void {
    const { id, name, game: gameId, version } = stored.snapshot.spec;
    const address = roomAddress(name);
    if (this.#context.system.has(address)) return;
    try {
      const game = this.#services.catalog.version(gameId, version);
      if (!game) throw new Error(`this server lacks version ${version} of the game "${gameId}"`);
      this.#context.spawn(address, roomActor(this.#services, game, restoreRoom(game, stored)));
    } catch (error) {
      return log.warn("Room {name} is suspended, with its data intact: {error}", { name, error });
    }
    this.#rooms.set(address, id);
    this.#context.watch(address);
    if (this.#draining) this.#context.system.send(address, { type: "drain" });
  }

  #roomStopped(address: Address<RoomMessage>, reason: string): void {
    const id = this.#rooms.get(address);
    if (id === undefined || this.#context.system.has(address)) return;
    this.#rooms.delete(address);
    if (reason !== "failed") return;
    log.error("{address} keeps failing, and is closed", { address });
    const loading = loadRoom(this.#context, this.#services, id);
    this.#context.pipe(loading.then((room) => ({ type: "closeBroken", room })));
  }

  #commit(batch: Batch): void {
    const { system, self, restarts } = this.#context;
    system.send(this.#services.journal, { type: "append", batch, life: restarts, replyTo: self });
  }
}
