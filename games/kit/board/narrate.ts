import type { BoardProps } from "../../contract/board.ts";
import { type GameText, paintPlain } from "../../contract/text.ts";

/** The latest event that the game has words for. */
export function narrate<Event>(
  { describe }: Pick<GameText<never, never, never, Event>, "describe">,
  { events, names, seat, t }: Pick<
    BoardProps<unknown, never, Event>,
    "events" | "names" | "seat" | "t"
  >,
): string {
  for (const { event } of events.toReversed()) {
    const sentence = describe?.(event, { names, seat, t, paint: paintPlain });
    if (sentence) return sentence;
  }
  return "";
}
