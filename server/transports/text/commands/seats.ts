/** Moving between one's own rooms, and catching up with them. */
import type { Reply } from "../../../../protocol/messages.ts";
import type { SeatListing } from "../../../../protocol/records.ts";
import { roomTitle } from "../../../../protocol/tournament_wording.ts";
import { describeStanding } from "../../../../terminal/news.ts";
import { type Dialogue, request, unlessRefused } from "../dialogue.ts";
import type { Session } from "../session.ts";
import { nameList, showTable } from "./lists.ts";

export function* park(session: Session): Dialogue {
  const { state } = session.room;
  yield* request({ type: "park" });
  if (!state || !state.role && (state.seat === null || state.status === "over")) {
    return session.tell("left");
  }
  session.tell("parked", { room: state.room });
}

export function* seats(session: Session): Dialogue {
  showSeats(session, (yield* request({ type: "seats" })).items);
}

/** Goes into a room. A slow game loses nothing by being left for it. */
export function* enter<Entered>(session: Session, entering: Dialogue<Entered>): Dialogue<Entered> {
  const { state } = session.room;
  if (state?.slow && state.seat !== null) yield* park(session);
  return yield* entering;
}

/** After a return: back to what was being watched, and the seats elsewhere. */
export function* catchUp(session: Session, { room, watched }: Reply<"resume">): Dialogue {
  if (watched) yield* unlessRefused(request({ type: "watch", room: watched }));
  const { items } = yield* request({ type: "seats" });
  if (items.some((seat) => seat.room !== room)) showSeats(session, items);
}

function showSeats(session: Session, seats: readonly SeatListing[]): void {
  const rows = seats.map((seat) => [
    seat.room,
    seat.fixture ? roomTitle(seat, session.language) : session.titleOf(seat.game),
    nameList(session, seat.others) || "-",
    describeStanding(seat, session.language),
  ]);
  showTable(session, "seats", rows);
  if (rows.length > 0 && !session.more) session.advise("advice.seats");
}
