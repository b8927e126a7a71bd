/** The requests of a player who has several seats. */
import { isRefusal, isRefused, type Refusal, refuse } from "../../../protocol/errors.ts";
import type { SeatListing } from "../../../protocol/records.ts";
import { askRoom } from "../../room/ask.ts";
import { roomAddress } from "../../room/messages.ts";
import { sleepingSeat } from "../../room/sleep/listing.ts";
import { call, wait } from "../../runtime/mod.ts";
import type { Caller, Handled } from "../caller.ts";

export function* park({ room }: Caller): Handled<"park"> {
  if (!room.seen) return refuse("not_in_room");
  // There is nothing to come back to.
  if (room.seen.seat === null || room.seen.status === "over") {
    return yield* room.ask({ type: "leave" });
  }
  room.detach();
  return {};
}

/** A page holds as many as a player may have, so there is never a second. */
export function* seats(caller: Caller): Handled<"seats"> {
  const keys = yield* wait(caller.services.store.seatsOf(caller.player.identity!.id));
  const found = yield* wait(Promise.all(keys.map((key) => seatIn(caller, key))));
  const failed = found.find((one) => isRefusal(one) && !isRefused(one, "no_such_room"));
  if (failed) return failed as Refusal;
  const items = found.filter((one): one is SeatListing => !isRefusal(one));
  return { items: items.sort(byUrgency), next: null };
}

async function seatIn(caller: Caller, key: string): Promise<SeatListing | Refusal> {
  const { context: { system }, services: { store, uptime } } = caller;
  const player = caller.player.identity!.id;
  const sleeper = system.has(roomAddress(key)) ? null : await store.sleeper(key);
  if (sleeper) return sleepingSeat(sleeper, player, uptime.now());
  return await askRoom(system, key, (room) => call(system, room, { type: "describeSeat", player }));
}

function byUrgency(a: SeatListing, b: SeatListing): number {
  const msLeft = ({ turnMsLeft = Number.MAX_SAFE_INTEGER }: SeatListing): number => turnMsLeft;
  return Number(b.yourTurn) - Number(a.yourTurn) || msLeft(a) - msLeft(b);
}
