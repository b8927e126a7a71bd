// Sentences that the terminal and the board share. It takes only types from the rules.
import type { Translate } from "parlor/board";
import type { Event, View } from "./rules.ts";

export function sentence(event: Event, names: readonly string[], t: Translate): string {
  return t(event.type, {
    ..."round" in event && { round: event.round },
    ..."seat" in event && { name: names[event.seat]! },
    ..."role" in event && { role: t(event.role) },
    ..."target" in event && { target: names[event.target]! },
  });
}

/** What the viewer is to do now. */
export function advice({ players, phase, targets, over }: View, seat: number | null, t: Translate) {
  if (over) return "";
  if (seat === null) return t(`all.${phase}`);
  if (!players[seat]!.alive) return t("do.haunt");
  if (targets.length === 0) return t(`wait.${phase}`);
  return t(phase === "day" ? "do.vote" : `do.${players[seat]!.role}`);
}
