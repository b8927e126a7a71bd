import type { Chat } from "../../../protocol/messages.ts";
import { wrap } from "../../../terminal/layout.ts";
import type { Session } from "./session.ts";

/** A line of the lobby's goes to everyone, so it is laid out once for each kind of terminal. */
const layouts = new WeakMap<Chat, Map<string, readonly string[]>>();

/** Its later lines are indented, so that no text can pass for a line of the server's. */
export function chatLines(session: Session, chat: Chat): readonly string[] {
  const { columns } = session.terminal;
  const kind = `${columns} ${session.color}`;
  const known = layouts.get(chat) ?? new Map<string, readonly string[]>();
  const lines = known.get(kind) ??
    wrap(`${session.paint("cyan", `<${chat.from}>`)} ${chat.text}`, columns, 2);
  layouts.set(chat, known.set(kind, lines));
  return lines;
}
