/** A room's terms and clocks, as every client shows them. `t` must know `SHARED_STRINGS`. */
import type { Translate } from "../games/contract/strings.ts";
import { clockFace } from "../games/kit/clock_face.ts";
import type { State } from "./records.ts";

const HOUR_MS = 3_600_000;

/** A countdown that may be days long. */
export function timeFace(msLeft: number, t: Translate): string {
  const hours = Math.floor(msLeft / HOUR_MS);
  if (hours >= 24) return t("terms.days", { days: Math.floor(hours / 24), hours: hours % 24 });
  if (hours === 0) return clockFace(msLeft);
  return `${hours}:${clockFace(Math.floor(msLeft % HOUR_MS / 1000) * 1000).padStart(5, "0")}`;
}

/** In a word or two each. */
export function describeTerms(state: State, t: Translate): string[] {
  return [
    state.slow && t("terms.slow"),
    state.rated === false && t("terms.unrated"),
    state.for && t("terms.for", { names: state.for.join(", ") }),
  ].filter((words) => typeof words === "string");
}

/** Whether the viewer is one of two people in a running duel. */
export function mayDraw({ status, seat, players, options }: State): boolean {
  const isDuel = players.length === 2 && options.seats === undefined;
  return status === "playing" && seat !== null && isDuel && !players.some(({ bot }) => bot);
}

/** The offer of a draw that stands, if one does. */
export function describeOffer({ players, seat }: State, t: Translate): string | undefined {
  const offering = players.find(({ draw }) => draw);
  if (offering?.seat === seat) return t("terms.draw_offered");
  return offering && t("terms.offers_draw", { name: offering.name });
}

/** Whom a kept room that is full waits for. */
export function describeAbsence(state: State, t: Translate): string | undefined {
  const { keep, players, seats } = state;
  const names = players.filter(({ connected }) => !connected).map(({ name }) => name).join(", ");
  return keep && names && players.length >= seats.max ? t("terms.waits_for", { names }) : undefined;
}

/** The chess clock or a slow game's deadline. */
export function describeClocks(state: State, t: Translate): string | undefined {
  const { banksMs, turnMsLeft, players, slow, status } = state;
  if (status !== "playing") return undefined;
  if (banksMs) {
    const banks = players.map(({ name, seat }) => `${name} ${timeFace(banksMs[seat] ?? 0, t)}`);
    return t("terms.clocks", { banks: banks.join(", ") });
  }
  if (!slow || turnMsLeft === undefined) return undefined;
  return t("terms.move_within", { time: timeFace(turnMsLeft, t) });
}
