import { isRefusal } from "../../games/contract/game.ts";
import { isRefused } from "../../protocol/errors.ts";
import { roomAddress } from "../room/messages.ts";
import type { Task } from "../runtime/mod.ts";
import type { Caller } from "./caller.ts";

const RETRY_MS = 500;

/** Takes a connection to a tournament's match that waits for its player, as soon as it is free to go. */
export class Summons {
  #rooms: readonly string[] = [];
  /** Those that it has just tried. One that has turned it away for good stays here. */
  #tried: readonly string[] = [];
  #announced: string | null = null;

  replace(rooms: readonly string[]): void {
    this.#rooms = rooms;
    this.#tried = this.#tried.filter((room) => rooms.includes(room));
  }

  /** What to do now, if anything. */
  next(caller: Caller): Task | null {
    const { room: { seen, address, name: here }, wire } = caller;
    const name = this.#rooms.find((room) => !this.#tried.includes(room));
    const seated = !!seen && seen.seat !== null;
    if (name === undefined || seated && address === roomAddress(name)) return null;
    // Two who are both in two tournaments must not wait for each other in different rooms.
    const givesWay = seen?.status === "waiting" && seen.tournament && name < here!;
    if (!seated || seen.status === "over" || givesWay) return this.#obey(caller, name);
    if (this.#announced !== name) wire.show(wire.notice("match_due", { room: name }));
    this.#announced = name;
    return null;
  }

  *#obey({ room, player, wire }: Caller, name: string): Task {
    const left = room.name;
    const bound = room.seen?.status === "waiting" && room.seen.seat !== null;
    const leaving = left === null
      ? {}
      : yield* room.ask({ type: bound ? "leaveIfWaiting" : "leave" });
    const outcome = isRefusal(leaving)
      ? leaving
      : yield* room.enter(name, { type: "join", as: player.attendee });
    if (!isRefusal(outcome)) return;
    if (left !== null && room.name === null) {
      wire.show(wire.notice("room_closed", { room: left }, "left_room"));
    }
    if (this.#rooms.includes(name)) this.#tried = [...this.#tried, name];
    if (!isRefused(outcome, "room_full", "no_such_room")) {
      wire.setTimer("summons", RETRY_MS, () => this.#tried = []);
    }
  }
}
