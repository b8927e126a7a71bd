import { isRefusal, refuse } from "../../../protocol/errors.ts";
import type { Command } from "../../../protocol/requests.ts";
import { askRoom } from "../../room/ask.ts";
import { call, wait } from "../../runtime/mod.ts";
import type { Caller, Handled } from "../caller.ts";

/** Whoever knows a room's name could watch it, so a private one is described too. */
export function* peek({ context: { system } }: Caller, command: Command<"peek">): Handled<"peek"> {
  const name = command.room.slice(0, 100);
  const listing = yield* wait(
    askRoom(system, name, (room) => call(system, room, { type: "peek" })),
  );
  const absent = isRefusal(listing) && listing.refused === "no_such_room";
  return absent ? refuse("no_such_room", undefined, { room: name.slice(0, 40) }) : listing;
}
