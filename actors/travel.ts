/** The actors that can run on any node of a cluster, and how their mail travels. */
import { LOBBY, lobbyTravel } from "./lobby/messages.ts";
import { ROOM_PREFIX, roomTravel } from "./room/messages.ts";
import type { Address, Travel } from "./runtime/mod.ts";

/** Null for an actor that stays on the node that its address names. */
export function travelOf(address: Address): Travel<never> | null {
  if (address === LOBBY) return lobbyTravel;
  return address.startsWith(ROOM_PREFIX) ? roomTravel : null;
}
