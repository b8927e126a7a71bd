import { getLogger } from "@logtape/logtape";
import { messageOf } from "../../games/guard/fault.ts";
import { guardOf } from "../../games/guard/guarded.ts";
import { type ErrorCode, type Refusal, refuse, type Why } from "../../protocol/errors.ts";
import { nameKey } from "../../protocol/names.ts";
import { ESSENTIAL, refusalFor } from "../failures.ts";
import type { Committed } from "../journal/messages.ts";
import { LOBBY } from "../lobby/messages.ts";
import type { Changed } from "../player/changed.ts";
import {
  type Actor,
  type Address,
  type Blueprint,
  type Context,
  type Task,
  wait,
} from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { Batch, StoredRoom } from "../store.ts";
import { roomAddress, type RoomMessage, type SupervisorMessage } from "./messages.ts";
import { readRoom, UnreadableRoomError } from "./reading.ts";
import { loadRoom, restoreRoom, roomActor } from "./recovery.ts";
import { openedRoom, type RoomSpec } from "./stored/state.ts";
import { restoreWithoutRules } from "./stored/without_rules.ts";
import { closingBatch, suspendedRoom } from "./suspended.ts";
import { changesIn } from "./uncommitted.ts";

const log = getLogger(["parlor", "rooms"]);

/** So few rooms are all back before the server takes players. */
const FEW_ROOMS = 50;
const CLOSE_RETRY_MS = 2000;

/** What the supervisor knows. Like its rooms, it outlasts a restart. */
class Register {
  /** Ids by address. */
  readonly rooms = new Map<Address<RoomMessage>, string>();
  /** Rooms whose first commit is under way, by id. */
  readonly opening = new Map<string, RoomSpec>();
  /** The ids of rooms that kept failing, and are yet to be closed in the store. */
  readonly broken = new Set<string>();
  /** The ids of the rooms that are yet to be recovered, by key. */
  readonly unrecovered = new Map<string, string>();
  /** Those who wait for a room to wake, by its key. */
  readonly waking = new Map<string, Address<boolean | Refusal>[]>();
  draining = false;
  successor: Address<SupervisorMessage> | null = null;
}

export function roomSupervisor(services: Services): Blueprint<SupervisorMessage> {
  const register = new Register();
  return {
    kind: "rooms",
    ...ESSENTIAL,
    keepsChildren: true,
    create: (context) => new RoomSupervisor(context, services, register),
  };
}

/** The parent of a node's rooms. It opens them, brings them back, and closes those that break. */
class RoomSupervisor implements Actor<SupervisorMessage> {
  constructor(
    private readonly context: Context<SupervisorMessage>,
    private readonly services: Services,
    private readonly register: Register,
  ) {}

  started(): void {
    for (const id of this.register.broken) this.context.start(this.#closeBroken(id));
    for (const key of this.register.waking.keys()) this.context.start(this.#rouse(key, true));
    if (this.context.restarts > 0) this.context.start(this.#recoverRest());
  }

  receive(message: SupervisorMessage): void | Promise<void> {
    const { system } = this.context;
    const { register } = this;
    switch (message.type) {
      case "open":
        if (!register.successor || message.redirected) {
          return this.#open(message.spec, message.network);
        }
        return system.send(register.successor, { ...message, redirected: true });
      case "redirect":
        register.successor = message.to;
        return;
      case "committed":
        return register.broken.has(message.room) ? this.#closed(message) : this.#opened(message);
      case "adopt":
        return message.rooms.forEach((room) => this.#adopt(room));
      case "recover":
        for (const { key, id } of message.rooms) register.unrecovered.set(key, id);
        if (message.rooms.length > FEW_ROOMS) return;
        return this.#readRooms([...register.unrecovered.keys()]).then((all) => this.#recover(all));
      case "recoverRest":
        return this.context.start(this.#recoverRest());
      case "closeBroken":
        return this.context.start(this.#closeBroken(message.id));
      case "wake":
        return this.#wake(message.key, message.replyTo);
      case "unreadable":
        return this.#answer(message.key, unreadable(message.key));
      case "drain":
        if (register.draining) return;
        register.draining = true;
        return register.rooms.keys().forEach((room) => system.send(room, message));
      case "stopping":
        return register.rooms.keys().forEach((room) => system.send(room, message));
      case "status":
        return system.send(message.replyTo, {
          draining: register.draining,
          rooms: register.rooms.size + register.unrecovered.size,
        });
      case "stopped":
        return this.#roomStopped(message.address as Address<RoomMessage>, message.reason);
      case "restarted":
        // Its new life has forgotten the drain.
        if (register.draining) {
          system.send(message.address as Address<RoomMessage>, { type: "drain" });
        }
        return;
      default:
        message satisfies never;
    }
  }

  #open(spec: RoomSpec, network?: string): void {
    if (this.register.draining) return this.#notOpened(spec, "draining");
    // The room may have been passed on by a node that hosts more games.
    const game = this.services.catalog.version(spec.game, spec.version);
    if (!game) return this.#notOpened(spec, "no_such_game", "game_not_here");
    // The name may have been that of a room in which the process ended.
    guardOf(game)?.options.witness?.blamed.delete(spec.name);
    this.register.opening.set(spec.id, spec);
    const first = { room: spec.id, seq: 0, entries: [], snapshot: openedRoom(spec) };
    this.#commit({ ...first, opens: nameKey(spec.name), network });
  }

  #opened({ room, outcome }: Committed): void {
    const spec = this.register.opening.get(room);
    if (!spec) return;
    this.register.opening.delete(room);
    if (outcome === "saved") this.#adopt({ snapshot: openedRoom(spec), entries: [] });
    else this.#notOpened(spec, outcome === "fenced" ? "room_exists" : "storage_unavailable");
  }

  #notOpened({ name, game }: RoomSpec, code: ErrorCode, why?: Why): void {
    const refusal = refuse(code, why, { room: name, game });
    this.context.system.send(LOBBY, { type: "notOpened", room: name, refusal });
  }

  /** One room in each turn of the event loop, so that those who are back can play. */
  *#recoverRest(): Task {
    for (const key of this.register.unrecovered.keys()) {
      this.#recover(yield* wait(this.#readRooms([key])));
    }
  }

  /** One that cannot be read stays as it is, and is tried again whenever it is asked for. */
  async #readRooms(keys: readonly string[]): Promise<StoredRoom[]> {
    const rooms = await Promise.all(keys.map((key) => {
      const id = this.register.unrecovered.get(key);
      if (id === undefined) return null;
      return readRoom(this.services, key, this.services.store.openRoom(id)).catch((error) => {
        if (error instanceof UnreadableRoomError) return null;
        log.error("The room {key} is suspended, since the store fails: {error}", { key, error });
        return null;
      });
    }));
    return rooms.filter((room) => room !== null);
  }

  /** A room may have been read twice, and must not come back twice. */
  #recover(rooms: readonly StoredRoom[]): void {
    for (const room of rooms) {
      if (this.register.unrecovered.has(nameKey(room.snapshot.spec.name))) this.#adopt(room);
    }
  }

  #wake(key: string, replyTo: Address<boolean | Refusal>): void {
    const { system } = this.context;
    const { waking } = this.register;
    if (system.has(roomAddress(key))) return system.send(replyTo, true);
    const begun = waking.has(key);
    waking.getOrInsert(key, []).push(replyTo);
    if (!begun) this.context.start(this.#rouse(key));
  }

  #answer(key: string, found: boolean | Refusal): void {
    const waiting = this.register.waking.get(key)?.splice(0) ?? [];
    for (const replyTo of waiting) this.context.system.send(replyTo, found);
  }

  /** A room that the store has once been asked to wake is asked for until that is answered. */
  *#rouse(key: string, begun = false): Task {
    const { context, context: { system }, services, register: { unrecovered } } = this;
    if (unrecovered.has(key)) this.#recover(yield* wait(this.#readRooms([key])));
    let refusal = unrecovered.has(key) ? unreadable(key) : null;
    if (!refusal && !system.has(roomAddress(key))) {
      const asleep = begun || (yield* wait(services.store.sleeper(key).then(Boolean, refusalFor)));
      if (typeof asleep !== "boolean") refusal = asleep;
      const stored = asleep === true && (yield* wait(loadRoom(context, services, key, "wake")));
      if (stored) this.#adopt(stored);
    }
    this.#answer(key, refusal ?? system.has(roomAddress(key)));
    this.register.waking.delete(key);
  }

  #adopt(stored: StoredRoom): void {
    const { id, name, game: gameId, version } = stored.snapshot.spec;
    const address = roomAddress(name);
    this.register.unrecovered.delete(nameKey(name));
    if (this.context.system.has(address)) return;
    try {
      const game = this.services.catalog.version(gameId, version);
      if (!game) throw new Error(`this server lacks version ${version} of the game "${gameId}"`);
      this.context.spawn(address, roomActor(this.services, game, restoreRoom(game, stored)));
    } catch (error) {
      this.context.spawn(address, suspendedRoom(this.services, stored, messageOf(error)));
      return;
    }
    this.register.rooms.set(address, id);
    this.context.watch(address);
    if (this.register.draining) this.context.system.send(address, { type: "drain" });
  }

  #roomStopped(address: Address<RoomMessage>, reason: string): void {
    const id = this.register.rooms.get(address);
    if (id === undefined || this.context.system.has(address)) return;
    this.register.rooms.delete(address);
    if (reason !== "failed") return;
    log.error("{address} keeps failing, and is closed", { address });
    this.register.broken.add(id);
    this.context.start(this.#closeBroken(id));
  }

  *#closeBroken(id: string): Task {
    const stored = yield* wait(loadRoom(this.context, this.services, id));
    if (!stored) return void this.register.broken.delete(id);
    const room = restoreWithoutRules(stored);
    const batch = yield* wait(closingBatch(this.services.store, room, this.context.clock.date()));
    if (batch) this.#commit(batch, changesIn(room));
    else this.#closeLater(id);
  }

  #closed({ room, outcome }: Committed): void {
    if (outcome === "failed") this.#closeLater(room);
    else this.register.broken.delete(room);
  }

  /** A full disk fails at once, so a retry with no pause would spin. */
  #closeLater(id: string): void {
    this.context.setTimer(`close ${id}`, CLOSE_RETRY_MS, { type: "closeBroken", id });
  }

  #commit(batch: Batch, changes?: Changed[]): void {
    const { system, self: replyTo, restarts: life } = this.context;
    system.send(this.services.journal, { type: "append", batch, changes, life, replyTo });
  }
}

function unreadable(room: string): Refusal {
  return refuse("room_suspended", "room_unreadable", { room });
}
