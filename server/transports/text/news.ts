import type { PersonalMessage } from "../../../protocol/messages.ts";
import { wrap } from "../../../terminal/layout.ts";
import { describeNews } from "../../../terminal/news.ts";
import type { Session } from "./session.ts";

/** Later lines are indented, so that no whisper can pass for a line of the server's. */
export function newsLines(session: Session, message: PersonalMessage): readonly string[] {
  const paint = session.paint.bind(session);
  const news = describeNews(message, session.language, paint, (room) => session.readerOf(room));
  const advice = message.type === "invitation"
    ? [paint("dim", session.t("advice.invitation", { room: message.room }))]
    : [];
  return [news, ...advice].flatMap((text) => wrap(text, session.terminal.columns, 2));
}
