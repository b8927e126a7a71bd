import { type Known, readBySight, seatCall } from "../../../protocol/known.ts";
import type { SeatChange } from "../../../protocol/messages.ts";
import { wrap } from "../../../terminal/layout.ts";
import { describeNews, describeSeatCall, timeOf } from "../../../terminal/news.ts";
import { page } from "./commands/pages.ts";
import { type Dialogue, request, unlessRefused } from "./dialogue.ts";
import type { Session } from "./session.ts";

/** Later lines are indented, so that no whisper can pass for a line of the server's. */
export function newsLines(
  session: Session,
  message: Parameters<typeof describeNews>[0],
): readonly string[] {
  const paint = session.paint.bind(session);
  const news = describeNews(message, session, paint, (room) => session.readerOf(room));
  const advice = message.type === "invitation" && !("read" in message && message.read)
    ? [paint("dim", session.t("advice.invitation", { room: message.room }))]
    : [];
  return [...news, ...advice].flatMap((text) => wrap(text, session.terminal.columns, 2));
}

export function seatLines(session: Session, before: Known, change: SeatChange): string[] {
  const call = seatCall(before, change);
  if (!call || "gone" in change) return [];
  const words = [
    describeSeatCall(call, change, session.language),
    session.t("go_there", { room: change.room }),
  ];
  return [session.paint("yellow", `* ${words.join(session.t("sentence.gap"))}`)];
}

/** Nobody may be at a terminal that news is printed on, so it counts as read only once they type. */
export function* markSeenNews(session: Session): Dialogue {
  const item = readBySight(session.known).filter((one) => session.seen.includes(one));
  if (item.length > 0) yield* unlessRefused(request({ type: "read", item }));
}

export function* news(session: Session, _text: string, cursor?: string): Dialogue {
  const { items, next } = yield* request({ type: "news", cursor });
  if (items.length === 0) return session.tell("news.none");
  const lines = items
    .flatMap((item) => [session.paint("dim", timeOf(item)), ...newsLines(session, item)]);
  const rest = next ? () => news(session, "", next) : undefined;
  page(session, [session.t("news.heading"), ...lines], rest);
}
