/** All that the cluster knows of actors' addresses and messages. */
import { LOBBY } from "../../actors/addresses.ts";
import type { LobbyMessage } from "../../actors/lobby/messages.ts";
import type { RoomMessage, RoomOutput } from "../../actors/room/messages.ts";
import type { ActorSystem, Address } from "../../actors/runtime/mod.ts";
import { refuse } from "../../games/contract/game.ts";

const ROOM_PREFIX = "room/";

/** Whether it is a room's or the lobby's, which can run on any node. */
export function isMovable(address: Address): boolean {
  return address === LOBBY || address.startsWith(ROOM_PREFIX);
}

/** The node of an address that is not movable. */
export function nodeOf(address: Address): string | null {
  return /@(\w+)$/.exec(address)?.[1] ?? null;
}

/** A room's key, or null for the lobby. */
export function keyOf(address: Address): string | null {
  return address === LOBBY ? null : address.slice(ROOM_PREFIX.length);
}

export function addressOf(key: string): Address<RoomMessage> {
  return ROOM_PREFIX + key;
}

/**
 * Whether a message means anything to an actor that has moved. The outcome of a commit does not,
 * and a player on another node sends its own request again.
 */
export function mayFollow(address: Address, message: unknown, node: string): boolean {
  const mail = message as RoomMessage | LobbyMessage;
  if (address === LOBBY) return mail.type !== "stopped" && mail.type !== "restarted";
  if (mail.type === "request") return nodeOf(mail.from) === node;
  return mail.type === "operate" || mail.type === "detach" || mail.type === "accountChanged";
}

/** Whether its sender asks only once, as against one that watches and tells it all again. */
export function isAskedOnce(message: unknown): boolean {
  const mail = message as RoomMessage | LobbyMessage;
  return "replyTo" in mail || mail.type === "operate";
}

/** A player who gave up on a `join` sends this once, and would otherwise keep a seat unawares. */
export function isLeave(message: unknown): boolean {
  const mail = message as RoomMessage;
  return mail.type === "request" && mail.body.type === "leave";
}

/** The room that a message shows the state of, if it does. */
export function pushedBy(message: unknown): Address | null {
  const mail = message as RoomOutput | null;
  return mail?.type === "push" ? mail.from : null;
}

/** Answers a message that will not be delivered, in the place of the actor that it was for. */
export function turnDown(system: ActorSystem, to: Address, message: unknown, code: string): void {
  const mail = message as RoomMessage | LobbyMessage;
  system.counts.undelivered++;
  if (mail.type === "request" || mail.type === "operate") {
    // The room may have played it when it was first sent, so nobody can say that nothing changed.
    const unknown = "again" in mail && code !== "no_such_room";
    const outcome = refuse(unknown ? "timeout" : code, undefined, { room: keyOf(to)! });
    system.send(mail.from, { type: "answer", from: to, ref: mail.ref, outcome });
  } else if ("replyTo" in mail && mail.type !== "census") {
    system.send(mail.replyTo as Address<unknown>, refuse(code));
  }
}
