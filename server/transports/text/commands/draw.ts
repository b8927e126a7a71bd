import { describeOffer } from "../../../../protocol/terms.ts";
import type { Session } from "../session.ts";
import { request, type Task } from "../task.ts";

export function* draw(session: Session): Task {
  yield* request({ type: "draw" });
  const { state } = session.room;
  const offer = state && describeOffer(state, (key, values) => session.t(key, values));
  if (offer) session.terminal.print(offer);
}
