/** Steps through a finished match. */
import { normalizeLine } from "../../../../games/contract/text.ts";
import { wrap } from "../../../../terminal/layout.ts";
import { speak } from "../../../../terminal/speech.ts";
import { describeResult } from "../../../../terminal/wording.ts";
import { type Dialogue, request } from "../dialogue.ts";
import type { Session } from "../session.ts";

export function* replay(session: Session, text: string): Dialogue {
  if (session.room.state?.status === "playing") throw session.mistake("replay_in_match");
  yield* showStep(session, normalizeLine(text), 0);
}

/** Obeys the line if it is one of a replay's. False if it is not. */
export function* stepReplay(
  session: Session,
  { match, step, steps }: NonNullable<Session["replay"]>,
  line: string,
): Dialogue<boolean> {
  if (line === "leave") {
    session.replay = null;
    session.tell("replay.closed");
    return true;
  }
  const words = new Map([["", step + 1], ["next", step + 1], ["prev", step - 1], ["end", steps]]);
  const wanted = /^\d+$/.test(line) ? Number(line) : words.get(line);
  if (wanted === undefined) return false;
  yield* showStep(session, match, Math.max(0, Math.min(steps, wanted)));
  return true;
}

/** The server draws the board, by the version of the rules that the match was played by. */
function* showStep(session: Session, match: string, wanted: number): Dialogue {
  const frame = yield* request({ type: "replay", match, step: wanted, text: true });
  const { step, steps, takenBackBy } = frame;
  const { terminal } = session;
  const reader = session.readerOf(frame);
  const text = session.catalog.rulesOf(frame)?.text;
  session.replay = { match, step, steps };
  const title = session.t("replay.title", { game: reader.t("name"), match, step, steps });
  terminal.printLines(["", ...wrap(session.paint("bold", title), terminal.columns)]);
  const drawn = frame.lines ?? [];
  terminal.printLines(
    terminal.spoken ? speak(text ?? { draw: () => drawn }, frame.view, reader) : drawn,
  );
  terminal.print(
    ...frame.events.flatMap((event) => text?.describe?.(event, reader) ?? []),
    ...takenBackBy === undefined
      ? []
      : [session.t("notice.taken_back", { name: reader.names[takenBackBy] })],
    ...step === steps ? describeResult(frame.result, reader) : [],
  );
  session.advise("advice.replay");
}
