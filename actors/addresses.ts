import { nameKey } from "../protocol/names.ts";
import type { LobbyMessage } from "./lobby/messages.ts";
import type { RoomMessage } from "./room/messages.ts";
import type { Address } from "./runtime/mod.ts";
import type { NodeActors } from "./services.ts";

/** A server has one lobby, however many nodes it has. */
export const LOBBY: Address<LobbyMessage> = "lobby";

/** A room's address follows from its name, wherever it runs. */
export function roomAddress(name: string): Address<RoomMessage> {
  return `room/${nameKey(name)}`;
}

export function nodeActors(node: string): NodeActors {
  return {
    host: `host@${node}`,
    journal: `journal@${node}`,
    passwords: `passwords@${node}`,
    thinker: `thinker@${node}`,
    usher: `usher@${node}`,
  };
}
