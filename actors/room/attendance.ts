import { isRefusal, type Refusal, refuse } from "../../games/contract/game.ts";
import { botActor } from "../bot/bot_actor.ts";
import type { Address } from "../runtime/mod.ts";
import type { Viewer } from "./audience.ts";
import type { Member } from "./stored/entries.ts";
import type { Arrival, Guest, Request, RoomOutput } from "./messages.ts";
import { capacity, freeSeat, parseWishes } from "./seating.ts";
import { people, seatOf, statusOf, taken } from "./stored/state.ts";
import type { Table } from "./table.ts";

const MAX_VIEWERS = 1000;
/** After a restart, how long the rest are waited for once the first is back. */
const WAIT_FOR_REST_MS = 30_000;
/** And how long, at the least, for that first one. */
const WAIT_FOR_FIRST_MS = 15 * 60_000;

/** Comings and goings: who joins, watches, drops, returns, or is waited for in vain. */
export class Attendance {
  readonly #table: Table;
  #anyoneBack = false;

  constructor(table: Table) {
    this.#table = table;
    if (table.awaited.size === 0) return;
    const waitMs = Math.max(WAIT_FOR_FIRST_MS, table.services.holdMs);
    table.context.setTimer("wait", waitMs, { type: "waitEnded" });
  }

  /** Lets an actor in and shows it the room. A member who has a seat gets it back, however it asks. */
  arrive({ from, body }: Request<Arrival>): Viewer | Refusal {
    const table = this.#table;
    const { audience } = table;
    const { guest } = body;
    const room = { room: table.room.spec.name };
    const present = audience.get(guest.member.id);
    if (present && present.guest.generation > guest.generation) return refuse("replaced");

    if (seatOf(table.room, guest.member.id) === null) {
      if (body.type === "attach") return refuse("no_such_room", undefined, room);
      if (body.type === "watch" && !present && audience.size >= MAX_VIEWERS) {
        return refuse("room_full", "no_standing_room", room);
      }
      const refusal = body.type === "join" ? this.sit(guest.member, body.wish) : null;
      if (refusal) return refusal;
    } else {
      this.#comeBack(guest.member.id, guest.online);
    }
    const viewer = audience.add(from, guest, table.room);
    // A join that is rolled back is refused, and its sender then takes itself to be outside.
    if (viewer !== present && body.type === "join") {
      table.outbox.onRollback(() => audience.remove(viewer));
    }
    if (!this.#anyoneBack && guest.online && viewer.seat !== null) this.#firstIsBack();
    audience.showState(table.scene(), [viewer]);
    return viewer;
  }

  sit(member: Member, wish?: Record<string, unknown>): Refusal | null {
    const table = this.#table;
    if (table.draining && statusOf(table.room) !== "playing") return refuse("draining");
    const { seats, spec } = table.room;
    if (statusOf(table.room) === "playing" && seats.some((seat) => seat?.member.id === member.id)) {
      return refuse("room_full", "left_match", { room: spec.name });
    }
    const wishes = parseWishes(table.game, wish, capacity(table.game, table.room));
    if (isRefusal(wishes)) return wishes;
    const free = freeSeat(table.game, table.room, wishes.seat);
    if (isRefusal(free)) return free;
    table.record({
      type: "joined",
      at: table.clock.now,
      seat: free.seat,
      member,
      wish: wishes.game,
    });
    return null;
  }

  leave(viewer: Viewer, reason: "resigned" | "abandoned"): void {
    const table = this.#table;
    const { seat } = viewer;
    // One who leaves a running duel is shown how it ended.
    if (seat !== null && statusOf(table.room) === "playing") {
      table.record({ type: "out", at: table.clock.now, seat, reason });
    }
    table.audience.remove(viewer);
    table.outbox.onRollback(() => {
      const { address, guest } = viewer;
      if (!table.audience.get(guest.member.id)) table.audience.add(address, guest, table.room);
    });
    if (seat !== null) table.record({ type: "left", at: table.clock.now, seat });
  }

  /** A late word from a connection that has been replaced changes nothing. */
  detach(player: string, generation: number): void {
    const viewer = this.#table.audience.get(player);
    if (viewer?.guest.generation !== generation) return;
    viewer.guest = { ...viewer.guest, online: false };
    this.#table.unsettled = true;
  }

  accountChanged({ member, generation }: Guest): void {
    const viewer = this.#table.audience.get(member.id);
    if (viewer?.guest.generation === generation) viewer.guest = { ...viewer.guest, member };
  }

  actorStopped(address: Address): void {
    const viewer = this.#table.audience.all().find((viewer) => viewer.address === address);
    if (!viewer) return;
    this.#table.audience.remove(viewer);
    if (viewer.seat !== null) this.#table.unsettled = true;
  }

  holdEnded(player: string): void {
    const table = this.#table;
    const seat = seatOf(table.room, player);
    if (seat === null || table.room.seats[seat]!.connected) return;
    this.unseat(player, "abandoned");
  }

  /** Takes away a player's seat, if it has one, and waits for that player no longer. */
  unseat(player: string, reason: "resigned" | "abandoned"): void {
    const table = this.#table;
    const seat = seatOf(table.room, player);
    if (seat === null) return;
    const viewer = table.audience.get(player);
    if (viewer) {
      this.leave(viewer, reason);
      return table.outbox.send(viewer.address, { type: "removed", from: table.context.self });
    }
    table.vacate(seat, reason);
    if (!table.awaited.has(player)) return;
    this.#stopWaitingFor(player);
    table.outbox.onRollback(() => {
      table.awaited.add(player);
      this.keepWaiting();
    });
  }

  stopWaiting(): void {
    const table = this.#table;
    const wasPaused = table.paused;
    table.awaited.clear();
    table.context.cancelTimer("wait");
    table.unsettled = true;
    if (wasPaused) table.audience.showState(table.scene());
  }

  /** For when the return that ended the wait has been taken back. */
  keepWaiting(): void {
    const { awaited, context } = this.#table;
    if (awaited.size === 0 || context.hasTimer("wait")) return;
    context.setTimer("wait", WAIT_FOR_REST_MS, { type: "waitEnded" });
  }

  /** Makes the journal agree with who is really there, and sets a hold for those who are not. */
  reconcile(): void {
    const { context, audience, awaited, services, clock } = this.#table;
    for (const { seat, member: { id }, connected } of people(this.#table.room)) {
      if (awaited.has(id)) continue;
      const online = audience.get(id)?.guest.online ?? false;
      if (online !== connected) {
        this.#table.record({ type: online ? "returned" : "dropped", at: clock.now, seat });
      }
      const hold = `hold/${id}`;
      if (online || this.#table.paused) context.cancelTimer(hold);
      else if (!context.hasTimer(hold)) {
        context.setTimer(hold, services.holdMs, { type: "holdEnded", player: id });
      }
    }
    this.#reconcileBots();
  }

  #reconcileBots(): void {
    const { context, audience, services, game, room } = this.#table;
    for (
      const viewer of audience.all().filter(({ guest, seat }) => guest.member.bot && seat === null)
    ) {
      audience.remove(viewer);
      context.system.stop(viewer.address);
    }
    for (const { member, receipts } of taken(room)) {
      if (!member.bot || audience.get(member.id)) continue;
      const address = context.system.freshAddress<RoomOutput>("bot");
      const post = { room: context.self, player: member.id, level: member.bot, ref: receipts.last };
      context.spawn(address, botActor(services, game, post));
      audience.add(address, { member, generation: 0, views: false, online: true }, room);
    }
  }

  /** Runs before the viewer is added, so that the first thing it is shown is the whole state. */
  #comeBack(player: string, online: boolean): void {
    const table = this.#table;
    table.unsettled = true;
    const seat = seatOf(table.room, player)!;
    if (online && !table.room.seats[seat]!.connected && !table.backingOff) {
      table.record({ type: "returned", at: table.clock.now, seat });
    }
    if (table.awaited.has(player)) this.#stopWaitingFor(player);
  }

  #stopWaitingFor(player: string): void {
    const { awaited } = this.#table;
    if (awaited.size === 1) this.stopWaiting();
    else awaited.delete(player);
  }

  #firstIsBack(): void {
    this.#anyoneBack = true;
    if (this.#table.awaited.size === 0) return;
    this.#table.context.setTimer("wait", WAIT_FOR_REST_MS, { type: "waitEnded" });
  }
}
