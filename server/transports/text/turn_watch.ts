/** Tells of turns in the rooms that a user is not looking at, of which the server says nothing. */
import type { SeatListing } from "../../../protocol/records.ts";
import { type Dialogue, Refused, request } from "./dialogue.ts";
import type { Session } from "./session.ts";

const CHECK_MS = 10_000;

/** Goes on for as long as there is a seat elsewhere. `told` are the rooms whose turn is no news. */
export function watchTurns(session: Session, told: readonly string[]): void {
  session.wire.setTimer(
    "turns",
    CHECK_MS,
    () => session.runner.offer("turns", check(session, told)),
  );
}

export function roomsDue(seats: readonly SeatListing[]): string[] {
  return seats.filter(({ yourTurn }) => yourTurn).map(({ room }) => room);
}

function* check(session: Session, told: readonly string[]): Dialogue {
  try {
    const { items } = yield* request({ type: "seats" });
    const elsewhere = items.filter(({ room }) => room !== session.room.state?.room);
    const due = roomsDue(elsewhere);
    for (const room of due.filter((room) => !told.includes(room))) {
      session.terminal.print(session.paint("yellow", `* ${session.t("turn_in", { room })}`));
    }
    if (elsewhere.length > 0) watchTurns(session, due);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    watchTurns(session, told);
  }
}
