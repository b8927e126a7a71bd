import { isRefusal } from "../../protocol/errors.ts";
import { roomAddress } from "../room/messages.ts";
import type { Task } from "../runtime/mod.ts";
import { ROOM_MARK } from "../tournament/state.ts";
import type { Caller } from "./caller.ts";

/** A tournament's call to a match. It is repeated while the room waits, so one may be let pass. */
export class Summons {
  /** The room to go to, once the connection has nothing else under way. */
  room: string | null = null;
  #announced: string | null = null;

  *obey({ room, player, wire }: Caller): Task {
    const name = this.room!;
    this.room = null;
    const { seen } = room;
    const seated = !!seen && seen.seat !== null && seen.status !== "over";
    if (!player.identity || seated && room.address === roomAddress(name)) return;
    // Two who are both in two tournaments must not wait for each other in different rooms.
    const givesWay = seen?.status === "waiting" && room.name!.startsWith(ROOM_MARK) &&
      name < room.name!;
    if (seated && !givesWay) {
      if (this.#announced !== name) wire.show(wire.notice("match_due", { room: name }));
      this.#announced = name;
      return;
    }
    const left = room.name;
    if (
      left !== null && isRefusal(yield* room.ask({ type: seated ? "leaveIfWaiting" : "leave" }))
    ) return;
    const welcome = yield* room.enter(name, { type: "join", as: player.attendee });
    if (isRefusal(welcome) && left !== null) {
      wire.show(wire.notice("room_closed", { room: left }, "left_room"));
    }
  }
}
