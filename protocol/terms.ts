/** A room's terms and clocks, as every client shows them. `t` must know `SHARED_STRINGS`. */
import type { Translate } from "../games/contract/strings.ts";
import { clockFace } from "../games/kit/clock_face.ts";
import { nameKey } from "./names.ts";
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

/** The string for an invitation, among those that begin with `news.`. */
export function invitationKey({ rematch, read }: { rematch?: true; read?: boolean }): string {
  return `${read ? "past_" : ""}${rematch ? "rematch" : "invitation"}`;
}

/** Whether the viewer may start the room, add bots and kick. */
export function isHost({ role, seat, host }: State): boolean {
  return role === "host" || seat !== null && seat === host;
}

/** The players to list. Where people drop in, one who has left is no part of the match. */
export function present({ players, seats }: State): State["players"] {
  return seats.dropIn ? players.filter(({ left }) => !left) : players;
}

export function seatNamed({ players }: State, name: string): number | undefined {
  return players.find((one) => !one.left && nameKey(one.name) === nameKey(name))?.seat;
}

/** Who waits for a seat before a shared screen. */
export function describeNext(state: State, t: Translate): string | undefined {
  const { role, next, status, players, seats } = state;
  if (role === "next") return t("screen.you_are_next");
  // Whoever is there has been given the free seat.
  const away = status === "waiting" && players.length < seats.max;
  return next &&
    t(away ? "screen.next_away" : "screen.next", { names: next.join(t("list.separator")) });
}

const OFFERS = ["takeback", "draw"] as const;
type Offer = typeof OFFERS[number];

function isRated({ rated, seeded, players }: State): boolean {
  return rated !== false && !seeded && !players.some(({ bot }) => bot) &&
    players.filter(({ registered }) => registered).length >= 2;
}

/** Which of these requests the match takes from the viewer. */
export function openRequests(state: State): (Offer | "abort")[] {
  const { status, seat, players, options, abortable, takebacks } = state;
  if (status !== "playing") return [];
  if (state.role === "host") return state.seats.dropIn || isRated(state) ? [] : ["abort"];
  if (!players.some((one) => one.seat === seat && !one.out)) return [];
  const isDuel = players.length === 2 && options.seats === undefined;
  const open = {
    abort: abortable,
    takeback: takebacks,
    draw: isDuel && !players.some(({ bot }) => bot),
  };
  return (["abort", ...OFFERS] as const).filter((type) => open[type]);
}

/** The offers that wait for the viewer's answer. */
export function offersTo({ players, seat }: State): Offer[] {
  return OFFERS.filter((type) =>
    seat !== null && players.some((one) => one[type] && one.seat !== seat)
  );
}

/** The offers that stand, if any do. */
export function describeOffer({ players, seat }: State, t: Translate): string | undefined {
  return players.flatMap((one) =>
    OFFERS.filter((type) => one[type]).map((type) =>
      t(one.seat === seat ? `terms.${type}_offered` : `terms.offers_${type}`, { name: one.name })
    )
  ).join(" ") || undefined;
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
    return t("terms.clocks", { banks: banks.join(t("list.separator")) });
  }
  if (!slow || turnMsLeft === undefined) return undefined;
  return t("terms.move_within", { time: timeFace(turnMsLeft, t) });
}

/** Whether the viewer may free others' seats just now. */
export function mayKick(state: State): boolean {
  return isHost(state) && (state.status === "waiting" || !!state.seats.dropIn);
}
