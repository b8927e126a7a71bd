import { isRefusal, isRefused } from "../../protocol/errors.ts";
import type { DueMatch } from "../player/messages.ts";
import { roomAddress } from "../room/messages.ts";
import type { Task } from "../runtime/mod.ts";
import type { Caller } from "./caller.ts";

const RETRY_MS = 500;

/** Takes a connection to a tournament's match that waits for its player, as soon as it is free to go. */
export class Summons {
  #due: readonly DueMatch[] = [];
  /** Those that it has just tried. One that has turned it away for good stays here. */
  #tried: readonly string[] = [];
  #announced: string | null = null;

  replace(due: readonly DueMatch[]): void {
    this.#due = due;
    this.#tried = this.#tried.filter((tried) => due.some(({ room }) => room === tried));
  }

  /** What to do now, if anything. */
  next(caller: Caller): Task | null {
    const { room: { seen, address, name: here }, wire, player } = caller;
    const due = this.#due.find(({ room }) => !this.#tried.includes(room));
    if (!due) return null;
    const name = due.room;
    if (!seen || seen.seat === null) return this.#obey(caller, name);
    if (address === roomAddress(name)) {
      // Word that it has begun is still on its way, and must not undo a `park` meanwhile.
      if (seen.status !== "waiting") this.#tried = [...this.#tried, name];
      return null;
    }
    if (seen.status === "over") {
      const leftMs = player.lingers ? seen.since + due.lingerMs - wire.now() : 0;
      if (leftMs <= 0) return this.#obey(caller, name);
      wire.setTimer("linger", leftMs, () => {});
      return null;
    }
    // Two who are both in two tournaments must not wait for each other in different rooms.
    const free = seen.status === "waiting"
      ? !seen.tournament || name < here!
      : seen.slow && !seen.tournament;
    if (free) return this.#obey(caller, name);
    if (this.#announced !== name) wire.show(wire.notice("match_due", { room: name }));
    this.#announced = name;
    return null;
  }

  *#obey({ room, player, wire }: Caller, name: string): Task {
    const { name: left, seen, quickMatch } = room;
    const bound = !!seen && seen.seat !== null && seen.status !== "over";
    // A seat is kept, but not a place in a queue, whose match would begin without its player.
    if (bound && (seen.status === "playing" || !seen.tournament && !quickMatch)) room.detach();
    const leaving = room.name === null
      ? {}
      : yield* room.ask(bound ? { type: "leaveIfWaiting" } : { type: "leave" });
    const outcome = isRefusal(leaving)
      ? leaving
      : yield* room.enter(name, { type: "join", as: player.attendee });
    if (!isRefusal(outcome)) return;
    if (left !== null && room.name === null) {
      wire.show(wire.notice("room_closed", { room: left }, "left_room"));
    }
    if (this.#due.some(({ room }) => room === name)) this.#tried = [...this.#tried, name];
    if (!isRefused(outcome, "room_full", "no_such_room")) {
      wire.setTimer("summons", RETRY_MS, () => this.#tried = []);
    }
  }
}
