/** A player's way into a room, and out again. */
import { isRefusal, type Refusal, refuse } from "../../games/contract/game.ts";
import { cleanName } from "../../protocol/names.ts";
import type { Command } from "../../protocol/requests.ts";
import { roomAddress } from "../addresses.ts";
import type { Arrival, Outcome, Welcome } from "../room/messages.ts";
import { createRoom, findMatch, whyNotPlace } from "../lobby/placement.ts";
import { type Pending, RoomLink } from "../connection/room_link.ts";
import type { Session } from "./session.ts";

/** How many rooms `play` tries, if those that it is sent to fill up or close just ahead of it. */
const MAX_TRIES = 5;

export type Visit = Command<"create" | "join" | "play" | "watch">;

/** A visit under way. */
interface Trip {
  readonly command: Visit;
  /** The rooms that `play` is not to be sent to again. */
  readonly avoid: readonly string[];
  /** The room that the player was taken out of for it. */
  readonly left: string | null;
}

/** Whether a refusal says only that the room cannot be reached just now. */
export function outOfReach({ refused }: Refusal): boolean {
  return refused === "unavailable" || refused === "storage_unavailable" || refused === "timeout";
}

export function settle(session: Session, { id, then }: Pending, outcome: Outcome): void {
  if (then) then(outcome);
  else session.answer(id, outcome);
}

/** Takes the player into a room, out of one that it only watches or has finished in. */
export function visit(session: Session, command: Visit): void {
  const { link } = session;
  if (!link) return begin(session, { command, avoid: [], left: null });
  if (link.seat !== null && link.status !== "over") {
    return session.answer(command.id, refuse("already_in_room", undefined, { room: link.name }));
  }
  const target = command.type === "join" || command.type === "watch"
    ? roomNamed(command)
    : whyNotPlace(session.caller, command);
  if (target && isRefusal(target)) return turnBack(session, { command, left: null }, target);
  if (command.type === "join" && target && roomAddress(target.name) === link.address) {
    return sitDown(session, link, command);
  }
  leave(session, "leave", (refusal) => {
    if (refusal) session.answer(command.id, refusal);
    else begin(session, { command, avoid: [], left: link.name });
  });
}

/** Asks for a seat in the room that the player is in, where it stays if there is none. */
function sitDown(session: Session, link: RoomLink, { id, wish }: Command<"join">): void {
  link.request({ type: "join", guest: session.guest, wish }, undefined, (outcome) => {
    const { room, seat } = outcome as Welcome;
    session.answer(id, isRefusal(outcome) ? outcome : { room, seat });
  });
}

/** Asks again for the quick match that the player waits in, to be put in a better one. */
export function requeue(session: Session, { id: _, ...play }: Command<"play">): void {
  const { link } = session;
  if (link?.status !== "waiting") return;
  const trip = { command: play, avoid: [link.name], left: link.name };
  leave(session, "withdraw", (refusal) => refusal ?? begin(session, trip));
}

export function leave(
  session: Session,
  type: "leave" | "withdraw",
  then: (refusal: Refusal | null) => void,
): void {
  const link = session.link!;
  link.request({ type }, undefined, (outcome) => {
    const refusal = isRefusal(outcome) && outcome.refused !== "no_such_room" ? outcome : null;
    if (!refusal && session.link === link) unlink(session);
    then(refusal);
  });
}

export function arrive(
  session: Session,
  room: string,
  arrival: Arrival,
  then: (outcome: Welcome | Refusal) => void,
): void {
  const link = new RoomLink(session.context, session.identity!.id, roomAddress(room), room);
  session.link = link;
  link.request(arrival, undefined, (outcome) => {
    if (!isRefusal(outcome)) session.report();
    else if (session.link === link) {
      // It may have been seated after all, with the answer late.
      if (outcome.refused === "timeout" && arrival.type !== "attach") {
        link.request({ type: "leave" }, undefined, () => {});
      }
      unlink(session);
    }
    then(outcome as Welcome | Refusal);
  });
}

/** Presents the player anew to a room that has restarted or moved, or that it has lost touch with. */
export function reattach(session: Session): void {
  const link = session.link!;
  const arrival = { type: link.seat === null ? "watch" : "attach", guest: session.guest } as const;
  link.reattach(arrival, (outcome) => {
    if (!isRefusal(outcome) || session.link !== link) return;
    if (outcome.refused === "timeout") reattach(session);
    // Otherwise `restarted` comes when the room is in reach again.
    else if (!outOfReach(outcome)) roomGone(session);
  });
}

export function roomGone(session: Session): void {
  const link = session.link!;
  if (link.status !== null && !link.leaving) {
    session.show(session.notice("room_closed", { room: link.name }));
  }
  unlink(session);
}

function unlink(session: Session): void {
  const link = session.link!;
  session.link = null;
  session.report();
  for (const pending of link.close()) settle(session, pending, link.gone);
}

function roomNamed({ room }: Command<"join" | "watch">): { readonly name: string } | Refusal {
  const cleaned = cleanName(room);
  return isRefusal(cleaned)
    ? refuse("no_such_room", undefined, { room: room.slice(0, 40) })
    : cleaned;
}

/** Refuses a visit. A client that took itself to be in a room learns that it no longer is. */
function turnBack(
  session: Session,
  { command, left }: Omit<Trip, "avoid">,
  refusal: Refusal,
): void {
  if (left !== null) session.show(session.notice("room_closed", { room: left }, "left_room"));
  const game = "game" in command ? session.services.catalog.find(command.game) : undefined;
  session.answer(command.id, refusal, game);
}

function begin(session: Session, trip: Trip): void {
  const { command, avoid } = trip;
  if (command.type === "join" || command.type === "watch") {
    const room = roomNamed(command);
    return isRefusal(room) ? turnBack(session, trip, room) : enter(session, trip, room.name);
  }
  const { caller, identity } = session;
  const placing = command.type === "create"
    ? createRoom(caller, identity!.id, command)
    : findMatch(caller, identity!, command, avoid);
  session.runErrand(placing, (finding) => {
    if ("room" in finding) enter(session, trip, finding.room);
    else turnBack(session, trip, finding as Refusal);
  });
}

function enter(session: Session, trip: Trip, name: string): void {
  const { command, avoid } = trip;
  const { guest } = session;
  const arrival: Arrival = command.type === "watch"
    ? { type: "watch", guest }
    : { type: "join", guest, wish: command.wish };
  arrive(session, name, arrival, (outcome) => {
    if (!isRefusal(outcome)) {
      const { room, seat } = outcome;
      return session.answer(command.id, command.type === "watch" ? { room } : { room, seat });
    }
    const missed = outcome.refused === "room_full" || outcome.refused === "no_such_room";
    if (command.type === "play" && missed && avoid.length < MAX_TRIES) {
      begin(session, { ...trip, avoid: [...avoid, name] });
    } else turnBack(session, trip, outcome);
  });
}
