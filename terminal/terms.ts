/** A room's terms, as they are typed and shown, in a terminal and on the page. */
import type { Translate } from "../games/contract/strings.ts";
import { formatDuration, parseDuration } from "../games/kit/duration_text.ts";
import { plainText } from "../protocol/names.ts";
import type { PlayerListing, SeatedPlayer, State } from "../protocol/records.ts";
import type { Reply } from "../protocol/requests.ts";
import { optionNames } from "../protocol/strings.ts";

const [SECOND_MS, MINUTE_MS, HOUR_MS] = [1000, 60_000, 3_600_000];
const OF_PACE = ["turnMs", "bankMs", "incrementMs"];

type Player = Pick<SeatedPlayer, "name" | "bot" | "registered" | "rating">;
type Terms = Partial<
  Pick<State, "options" | "slow" | "rated" | "seeded" | "screen"> & Pick<Reply<"peek">, "open">
>;

/** Reads `5+3` as a chess clock, and `30s` or `3d` as a move's time, which from an hour up is slow. */
export function parsePace(word: string): { slow?: true; options: Record<string, number> } | null {
  const [, bank, increment] = /^(\d+(?:\.\d+)?)\+(\d+(?:\.\d+)?)$/.exec(word)?.map(Number) ?? [];
  if (bank !== undefined) {
    const bankMs = Math.round(bank * MINUTE_MS);
    return { options: { bankMs, incrementMs: Math.round(increment * SECOND_MS) } };
  }
  const turnMs = parseDuration(word);
  return turnMs ? { ...turnMs >= HOUR_MS && { slow: true }, options: { turnMs } } : null;
}

/** The chess clock and a move's time, as they are typed. */
export function describePace({ options = {} }: Terms, t: Translate): string[] {
  const [turnMs, bankMs, incrementMs] = OF_PACE.map((name) => Number(options[name] ?? 0));
  const clock = `${Number((bankMs / MINUTE_MS).toFixed(3))}+${incrementMs / SECOND_MS}`;
  return [
    ...bankMs ? [t("terms.chess_clock", { clock })] : [],
    // A game whose option `turns` is off keeps its time for a turn, and never uses it.
    ...turnMs && options.turns !== false ? [t("terms.each_move", { time: timeOf(turnMs) })] : [],
  ];
}

export function withRating({ name, rating }: Player): string {
  return rating === undefined ? name : `${name} (${rating})`;
}

/** The highest first. */
export function describeRatings(
  ratings: PlayerListing["ratings"],
  titleOf: (game: string) => string,
): string {
  return Object.entries(ratings).sort(([, a], [, b]) => b - a)
    .map(([game, rating]) => `${titleOf(game)} ${rating}`).join(", ") || "-";
}

/** An invitation tells only its sender's rating, and a seat from format 2 has none. */
export function isAccount({ registered, rating }: Player): boolean {
  return registered ?? rating !== undefined;
}

function ratingAtStake(
  { options = {}, rated, seeded, screen, open }: Terms,
  seated: readonly Player[],
  registered: boolean,
): "unrated" | "rated_for_accounts" | "rated" {
  // Whoever lines up will play another match than these do.
  const players = screen && open === false ? [] : seated;
  const accounts = players.filter(isAccount).length;
  const guests = !registered || accounts < players.length;
  const unrated = rated === false || seeded || players.some(({ bot }) => bot) ||
    guests && (options.seats ?? 2) === 2;
  return unrated ? "unrated" : guests || accounts === 0 ? "rated_for_accounts" : "rated";
}

/** Whether to sit down is to agree to a clock of the host's choosing, or to a rated match. */
export function hasStakes(room: Reply<"peek">, registered: boolean): boolean {
  return !!(room.slow || room.clock) ||
    registered && ratingAtStake(room, room.seated, registered) !== "unrated";
}

/** What someone agrees to by sitting down with these players. `t` has the game's words. */
export function describeStakes(
  terms: Terms,
  players: readonly Player[],
  registered: boolean,
  t: Translate,
): string[] {
  // An invitation from format 2 has no terms, which is not to say that they are the usual ones.
  if (!terms.options) return [];
  const rating = ratingAtStake(terms, players, registered);
  return [
    [
      t(terms.slow ? "terms.slow" : "terms.at_once"),
      ...describePace(terms, t),
      t(`terms.${rating}`),
    ],
    describeOptions(terms, t),
  ].flatMap((parts) => plainText(parts.join(t("list.separator"))) || []);
}

/** For a room that is not open to the reader. `full` is the string for one that has no free seat. */
export function whyNoSeat(room: Reply<"peek">, t: Translate, full?: string): string {
  if (room.for && room.seated.length < room.seats) return t("not_invited", { room: room.room });
  return t(full ?? (room.screen ? "screen.late" : "terms.no_seat"));
}

/** A room, for someone who has yet to sit down in it. */
export function describePreview(room: Reply<"peek">, registered: boolean, t: Translate): string[] {
  const { seated: players, seats, open } = room;
  const names = players.map(withRating).join(t("list.separator")) || "-";
  return [
    `${wordFor("name", room.game, t)} - ${room.room}`,
    t("waiting.seated", { taken: players.length, seats, names }),
    ...describeStakes(room, players, registered, t),
    ...room.for ? [t("terms.for", { names: room.for.join(t("list.separator")) })] : [],
    ...open ? [] : [whyNoSeat(room, t)],
  ].map(plainText);
}

/** Each option that is not part of the pace. */
export function describeOptions({ options = {} }: Terms, t: Translate): string[] {
  return Object.entries(options).flatMap(([name, value]) =>
    OF_PACE.includes(name) ? [] : plainText(describeOption(name, value, t))
  );
}

function describeOption(name: string, value: unknown, t: Translate): string {
  const option = optionNames([name], t);
  let shown = typeof value === "object" ? JSON.stringify(value) : String(value);
  if (typeof value === "boolean") shown = t(value ? "terms.on" : "terms.off");
  if (typeof value === "number" && name.endsWith("Ms")) {
    shown = value === 0 ? t("terms.no_limit") : timeOf(value);
  }
  return t("terms.option", { option, value: wordFor(`option.${name}.${value}`, shown, t) });
}

function timeOf(ms: number): string {
  return ms % SECOND_MS === 0 ? formatDuration(ms) : `${ms / SECOND_MS}s`;
}

/** A string that a game need not have. */
export function wordFor(key: string, otherwise: string, t: Translate): string {
  return t(key) === key ? otherwise : t(key);
}
