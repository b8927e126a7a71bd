/** A player's way into a room, and out again. */
import { isRefusal, type Refusal, refuse } from "../../games/game.ts";
import { cleanName } from "../../protocol/names.ts";
import type { Command } from "../../protocol/requests.ts";
import { roomAddress } from "../addresses.ts";
import type { Arrival, Outcome, Welcome } from "../room/messages.ts";
import { createRoom, findMatch } from "./placement.ts";
import { type Pending, RoomLink } from "./room_link.ts";
import type { Session } from "./session.ts";

/** How many rooms `play` tries, if those that it is sent to fill up or close just ahead of it. */
const MAX_TRIES = 5;

export type Visit = Command<"create" | "join" | "play" | "watch">;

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
  if (!link) return begin(session, command, []);
  if (link.seat !== null && link.status !== "over") {
    return session.answer(command.id, refuse("already_in_room", undefined, { room: link.name }));
  }
  leave(session, "leave", (refusal) => {
    if (refusal) session.answer(command.id, refusal);
    else begin(session, command, []);
  });
}

/** Asks again for the quick match that the player waits in, to be put in a better one. */
export function requeue(session: Session, { id: _, ...play }: Command<"play">): void {
  const { link } = session;
  if (link?.status !== "waiting") return;
  leave(session, "withdraw", (refusal) => refusal ?? begin(session, play, [link.name]));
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

function begin(session: Session, command: Visit, avoid: readonly string[]): void {
  if (command.type === "join" || command.type === "watch") {
    const cleaned = cleanName(command.room);
    if (!isRefusal(cleaned)) return enter(session, command, cleaned.name, avoid);
    const room = command.room.slice(0, 40);
    return session.answer(command.id, refuse("no_such_room", undefined, { room }));
  }
  const { caller, identity } = session;
  const placing = command.type === "create"
    ? createRoom(caller, identity!.id, command)
    : findMatch(caller, identity!, command, avoid);
  session.runErrand(placing, (finding) => {
    if ("room" in finding) enter(session, command, finding.room, avoid);
    else session.answer(command.id, finding, session.services.catalog.find(command.game));
  });
}

function enter(session: Session, command: Visit, name: string, avoid: readonly string[]): void {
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
      begin(session, command, [...avoid, name]);
    } else session.answer(command.id, outcome);
  });
}
