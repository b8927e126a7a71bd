/** All that the cluster knows of addresses. Of messages it knows only what their actors declare. */
import { LOBBY } from "../../actors/lobby/messages.ts";
import { ROOM_PREFIX } from "../../actors/room/messages.ts";
import type { ActorSystem, Address, Passage } from "../../actors/runtime/mod.ts";
import { travelOf } from "../../actors/travel.ts";
import type { ErrorCode } from "../../protocol/errors.ts";

/** Whether its actor can run on any node. */
export function isMovable(address: Address): boolean {
  return travelOf(address) !== null;
}

/** The node of an address that is not movable. */
export function nodeOf(address: Address): string | null {
  return /@(\w+)$/.exec(address)?.[1] ?? null;
}

/** A room's key, or null for the lobby. */
export function keyOf(address: Address): string | null {
  return address === LOBBY ? null : address.slice(ROOM_PREFIX.length);
}

export function passageOf(to: Address, message: unknown): Passage | null {
  return travelOf(to)?.(message as never, to) ?? null;
}

/** Answers a message that will not be delivered, in the place of the actor that it was for. */
export function turnDown(
  system: ActorSystem,
  to: Address,
  message: unknown,
  code: ErrorCode,
): void {
  const refusal = passageOf(to, message)?.refusal?.(code);
  system.counts.undelivered++;
  if (refusal) system.send(refusal.to as Address<unknown>, refusal.message);
}
