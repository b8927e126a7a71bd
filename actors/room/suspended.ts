/** A stored room that cannot run, since its game is missing or no longer plays as it did. */
import { getLogger } from "@logtape/logtape";
import { type Refusal, refuse } from "../../protocol/errors.ts";
import { nameKey } from "../../protocol/names.ts";
import { RESTARTED } from "../failures.ts";
import { LOBBY } from "../lobby/messages.ts";
import { type Actor, type Blueprint, type Context, type Task, wait } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { Batch, StoredRoom } from "../store.ts";
import { type Room, roomOf } from "./decide/mod.ts";
import { stateFor, summaryOf } from "./decide/presentation.ts";
import type { Inspection, Order, Outcome, Request, RoomMessage } from "./messages.ts";
import { seatOf } from "./stored/state.ts";
import { closingBatch, restoreWithoutRules, standIn } from "./stored/without_rules.ts";

const log = getLogger(["parlor", "rooms"]);

export const SUSPENDED_ROOM = "suspended_room";

export function suspendedRoom(
  services: Services,
  stored: StoredRoom,
  reason: string,
): Blueprint<RoomMessage> {
  const { name } = stored.snapshot.spec;
  log.warn("Room {name} is suspended, with its data intact: {reason}", { name, reason });
  return {
    kind: SUSPENDED_ROOM,
    ...RESTARTED,
    create: (context) => new SuspendedRoom(context, services, stored, reason),
  };
}

/**
 * Keeps the room's name, tells those who come why they cannot play, and lets them go. It writes no
 * entry until an operator closes it, so the match goes on once a server has its rules again.
 */
class SuspendedRoom implements Actor<RoomMessage> {
  readonly #context: Context<RoomMessage>;
  readonly #services: Services;
  readonly #reason: string;
  #room: Room;
  /** Takes the outcome of the commit in flight. */
  #settle: ((saved: boolean) => void) | null = null;
  #writing = false;

  constructor(
    context: Context<RoomMessage>,
    services: Services,
    stored: StoredRoom,
    reason: string,
  ) {
    this.#context = context;
    this.#services = services;
    this.#reason = reason;
    const setting = { ...services, game: standIn(stored.snapshot.spec), secret: "" };
    this.#room = roomOf(setting, restoreWithoutRules(stored), context.clock.now());
  }

  started(): void {
    this.#context.watch(LOBBY);
    this.#announce();
  }

  receive(message: RoomMessage): void {
    switch (message.type) {
      case "request":
        return this.#context.start(this.#answer(message));
      case "decline":
      case "callOff":
      case "peek":
      case "describeSeat":
        return this.#context.system.send<Refusal>(message.replyTo, refuse("no_such_room"));
      case "inspect":
        return this.#context.system.send(message.replyTo, this.#inspect());
      case "start":
      case "close":
      case "unseat":
        return this.#context.start(this.#obey(message));
      case "committed":
        return this.#settle?.(message.outcome === "saved");
      case "restarted":
        return this.#announce();
      case "handOver":
        return this.#context.stop("moved");
      default:
        // The rest is about those in the room, and nobody is.
    }
  }

  get #values(): { room: string } {
    return { room: this.#room.stored.spec.name };
  }

  *#answer({ from, ref, player, body }: Request): Task {
    const { system, self } = this.#context;
    const values = this.#values;
    if (body.type === "attach") {
      system.send(from, { type: "notify", code: "room_suspended", values });
    }
    const outcome: Outcome = body.type === "leave"
      ? (yield* this.#free(player)) ? {} : refuse("storage_unavailable")
      : refuse("room_suspended", undefined, values);
    system.send(from, { type: "answer", from: self, ref, outcome });
  }

  *#obey(order: Order): Task {
    const { system } = this.#context;
    if (order.type === "start") {
      return system.send(order.replyTo, refuse("room_suspended", undefined, this.#values));
    }
    const done = yield* order.type === "unseat" ? this.#free(order.player) : this.#close();
    system.send(order.replyTo, done ? null : refuse("storage_unavailable"));
    if (done && order.type === "close") this.#context.stop();
  }

  /** If the match does go on, it finds the player gone, and gives up the seat in its usual way. */
  *#free(player: string): Task<boolean> {
    const { spec, seq } = this.#room.stored;
    const seat = seatOf(this.#room.stored, player);
    const seating = [{ player, seated: false }];
    if (!(yield* this.#commit({ room: spec.id, seq, entries: [], seating }))) return false;
    if (seat === null) return true;
    const { stored } = this.#room;
    const seats = stored.seats.with(seat, { ...stored.seats[seat]!, left: true });
    this.#room = { ...this.#room, stored: { ...stored, seats } };
    this.#announce();
    return true;
  }

  *#close(): Task<boolean> {
    const { stored } = this.#room;
    const query = { room: nameKey(stored.spec.name), limit: 1 };
    const latest = yield* wait(this.#services.store.matches(query).catch(() => null));
    return latest !== null &&
      (yield* this.#commit(closingBatch(stored, latest.items[0], this.#context.clock.date())));
  }

  /** One at a time, as for any room. */
  *#commit(batch: Batch): Task<boolean> {
    const { system, self: replyTo, restarts: life, clock } = this.#context;
    while (this.#writing) yield* wait(new Promise<void>((resolve) => clock.after(10, resolve)));
    this.#writing = true;
    system.send(this.#services.journal, { type: "append", batch, life, replyTo });
    const saved = yield* wait(new Promise<boolean>((resolve) => this.#settle = resolve));
    this.#writing = false;
    return saved;
  }

  #inspect(): Inspection {
    const now = this.#room.stored.match?.now ?? 0;
    const state = stateFor(this.#room, null, now);
    return { state, lines: [], spectators: [], chat: [], now, suspended: this.#reason };
  }

  #announce(): void {
    const summary = { ...summaryOf(this.#room), open: false, suspended: this.#reason };
    this.#context.system.send(LOBBY, { type: "room", summary });
  }
}
