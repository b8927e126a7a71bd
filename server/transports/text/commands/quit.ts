import { normalizeLine } from "../../../../games/contract/text.ts";
import type { SeatListing } from "../../../../protocol/records.ts";
import { roomTitle } from "../../../../protocol/tournament_wording.ts";
import { type Dialogue, nextLine, request } from "../dialogue.ts";
import type { Session } from "../session.ts";
import { confirm } from "./confirm.ts";

/** It never gives a match up without asking. */
export function* quit(session: Session): Dialogue {
  const { state } = session.room;
  const registered = session.known.identity?.registered;
  const own = state?.players.find(({ seat }) => seat === state.seat);
  const kept = own && registered && state!.slow && state!.status !== "over";
  const rooms: Pick<SeatListing, "room" | "fixture">[] =
    own && !own.out && !kept && state!.status === "playing" && !state!.seats.dropIn ? [state!] : [];
  // A guest ends with its token, and all its seats with it. An account loses those that are only held.
  if (session.token !== null) {
    const { items } = yield* request({ type: "seats" });
    rooms.push(
      ...items.filter(({ room, status, holdMsLeft }) =>
        room !== state?.room && (registered ? holdMsLeft !== undefined : status === "playing")
      ),
    );
  }
  if (rooms.length > 0) {
    const titles = rooms.map((room) => roomTitle(room, session.language));
    session.tell("terms.quit_resigns", { rooms: titles.join(", ") });
    yield* confirm(session, "quit");
  }
  if (session.token !== null && !registered) yield* confirmErasure(session);
  if (kept) session.tell("terms.seat_kept", { room: state!.room });
  yield* request({ type: "quit" });
}

/** A guest's history goes with it. A script is not asked, since it could not answer. */
function* confirmErasure(session: Session): Dialogue {
  if (!session.terminal.device.sendsKeys) return;
  if ((yield* request({ type: "history" })).items.length === 0) return;
  session.tell("ask_guest_quit");
  if (normalizeLine(yield* nextLine({ secret: false })) !== "quit") {
    throw session.mistake("cancelled");
  }
}
