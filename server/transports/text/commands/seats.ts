/** Moving between one's own rooms, and catching up with them. */
import type { Reply } from "../../../../protocol/messages.ts";
import type { Page, SeatListing } from "../../../../protocol/records.ts";
import { describeStanding } from "../../../../terminal/news.ts";
import { chatLines } from "../chat.ts";
import { type Dialogue, Refused, request } from "../dialogue.ts";
import type { Session } from "../session.ts";
import { roomsDue, watchTurns } from "../turn_watch.ts";
import { nameList, show } from "./lists.ts";

/** Few enough to leave the board on the screen. */
const EARLIER_LINES = 8;

export function* park(session: Session): Dialogue {
  const { state } = session.room;
  yield* request({ type: "park" });
  session.room.forget();
  if (!state || state.seat === null || state.status === "over") return session.tell("left");
  session.tell("parked", { room: state.room });
  watchTurns(session, []);
  if (state.status === "playing" && !state.slow) session.tell("parked_held");
}

export function* seats(session: Session): Dialogue {
  yield* showSeats(session, yield* request({ type: "seats" }));
}

/** A slow game loses nothing by being left for another. */
export function* parkIfSlow(session: Session): Dialogue {
  const { state } = session.room;
  if (state?.slow && state.seat !== null) yield* park(session);
}

/** Goes into a room, and shows what has been said there. */
export function* enter<Entered>(session: Session, entering: Dialogue<Entered>): Dialogue<Entered> {
  yield* parkIfSlow(session);
  const entered = yield* entering;
  yield* showEarlierChat(session);
  return entered;
}

/** After a return: back to what was being watched, the room's chat, and the seats elsewhere. */
export function* catchUp(session: Session, { room, watched }: Reply<"resume">): Dialogue {
  try {
    if (watched) yield* request({ type: "watch", room: watched });
    if (session.room.state) yield* showEarlierChat(session);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
  }
  const page = yield* request({ type: "seats" });
  if (page.items.some((seat) => seat.room !== room)) yield* showSeats(session, page);
}

function* showSeats(session: Session, page: Page<SeatListing>): Dialogue {
  yield* show(session, {
    name: "seats",
    // They are fetched already.
    *fetch() {
      return page;
    },
    row: (seat) => [
      seat.room,
      seat.game,
      nameList(session, seat.others) || "-",
      describeStanding(seat, session.language),
    ],
  });
  if (page.items.length > 0) watchTurns(session, roomsDue(page.items));
  if (page.items.length > 0 && !session.more) session.advise("advice.seats");
}

function* showEarlierChat(session: Session): Dialogue {
  const { lines } = yield* request({ type: "recent_chat" });
  if (lines.length > 0) session.advise("earlier_chat");
  session.terminal.printLines(
    lines.slice(-EARLIER_LINES).flatMap((line) => chatLines(session, { type: "chat", ...line })),
  );
}
