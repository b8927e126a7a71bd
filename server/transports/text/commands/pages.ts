/** Long answers, a screen at a time. */
import { clip } from "../../../../terminal/layout.ts";
import type { Dialogue } from "../dialogue.ts";
import type { Session } from "../session.ts";

/** Shows as many lines as fit, and keeps the rest, then whatever `fetch` shows, for `more`. */
export function page(session: Session, lines: readonly string[], fetch?: () => Dialogue): void {
  const { terminal } = session;
  // The cursor takes a row, and so does the offer of more.
  const fits = lines.length <= terminal.rows - (fetch ? 2 : 1);
  const shown = lines.slice(0, fits ? undefined : terminal.rows - 2);
  const rest = lines.slice(shown.length);
  session.more = fits ? fetch ?? null : () => page(session, rest, fetch);
  if (session.more || terminal.screen) {
    const advice = session.t(session.more ? "advice.more" : "advice.any_key");
    shown.push(session.paint("dim", clip(advice, terminal.columns)));
  }
  if (terminal.screen) terminal.screen.cover(shown);
  else terminal.printLines(shown);
}

export function* more(session: Session): Dialogue {
  const rest = session.more;
  if (!rest) throw session.mistake("no_more");
  session.more = null;
  yield* rest() ?? [];
}
