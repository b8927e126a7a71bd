import { describeOffer } from "../../../../protocol/terms.ts";
import { type Dialogue, request } from "../dialogue.ts";
import type { Session } from "../session.ts";

export function* draw(session: Session): Dialogue {
  yield* request({ type: "draw" });
  const { state } = session.room;
  const offer = state && describeOffer(state, (key, values) => session.t(key, values));
  if (offer) session.terminal.print(offer);
}
