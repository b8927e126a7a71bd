/** How every client words a tournament. */
import {
  type Language,
  section,
  type Strings,
  type Translate,
  translator,
} from "../games/contract/strings.ts";
import type { SeatListing, State } from "./records.ts";
import { SHARED_STRINGS } from "./strings.ts";
import type { TournamentEntry, TournamentListing, TournamentPairing } from "./tournaments.ts";

export const TOURNAMENT_STRINGS: Strings = section(SHARED_STRINGS, "tournament.");

/** Fields of a standing, each with a string of its name. */
export const STANDING_COLUMNS = ["points", "won", "drawn", "lost", "forfeited"] as const;

export function tournamentTranslator(language: Language): Translate {
  return translator(language, TOURNAMENT_STRINGS);
}

/** Writes points with the reader's decimal sign. */
export function pointsWriter(language: Language): (points: number) => string {
  return new Intl.NumberFormat(language, { useGrouping: false }).format;
}

export function describeProgress(listing: TournamentListing, t: Translate): string {
  const { status, format, players, round, rounds, played, paired } = listing;
  return t(`progress.${status}`, {
    format: t(format),
    players: players.length,
    round,
    rounds,
    played,
    paired,
  });
}

export function describeTieBreaks({ format, tieBreaks }: TournamentListing, t: Translate): string {
  if (format === "knockout") return t("level_tie");
  return t("tie_breaks", { names: tieBreaks.map((name) => t(name)).join(t("separator")) });
}

/** What one player has scored against another, or null if they have no result yet. */
export function pointsAgainst(
  pairings: readonly TournamentPairing[],
  own: string,
  other: string,
): number | null {
  const games = pairings.filter(({ players, points }) =>
    points && players.includes(own) && players.includes(other)
  );
  return games.length === 0
    ? null
    : games.reduce((sum, { players, points }) => sum + points![players.indexOf(own)], 0);
}

/** So many of a heat's other players are named. */
const NAMES_SHOWN = 3;

function nameList(names: readonly string[], t: Translate): string {
  const more = names.length > NAMES_SHOWN ? [`+${names.length - NAMES_SHOWN}`] : [];
  return [...names.slice(0, NAMES_SHOWN), ...more].join(t("separator")) || "-";
}

/** What has happened to an entrant and what comes next, without the tournament's name. */
export function describeEntry(entry: TournamentEntry, language: Language): string {
  const t = tournamentTranslator(language);
  const { status, withdrawn, out, bye, next, last, final } = entry;
  const about = (key: string, { round, opponents }: NonNullable<typeof next>): string =>
    t(`entry.${key}`, { round, names: nameList(opponents, t) });
  const sentences = [
    last && about(outcomeOf(last), last),
    last?.reason === "corrected" && t("entry.corrected"),
    bye && t("entry.bye", { round: bye }),
    next && (next.room || !withdrawn) && about(next.room ? "now" : "next", next),
    final
      ? t("entry.final", {
        ...final,
        points: pointsWriter(language)(final.points),
        winners: nameList(final.winners, t),
      })
      : withdrawn
      ? t("entry.withdrawn")
      : !next && t(out ? "entry.out" : `entry.${status}`),
  ];
  return sentences.filter(Boolean).join(t("entry.gap"));
}

function outcomeOf(
  { points, reason, undecided, opponents }: NonNullable<TournamentEntry["last"]>,
): string {
  if (undecided) return "undecided";
  if (opponents.length === 0) return points > 0 ? "scored_alone" : "none_alone";
  const outcome = points === 1 ? "won" : points === 0 ? "lost" : "drew";
  return reason === "forfeit" && outcome !== "drew" ? `${outcome}_forfeit` : outcome;
}

/** A tournament's room by its tournament, round and opponents. Null for any other room. */
export function describeFixture({ fixture, seat }: State, language: Language): string | null {
  if (!fixture) return null;
  const t = tournamentTranslator(language);
  const { tournament, round, players } = fixture;
  const names = nameList(players.filter((_, at) => at !== seat), t);
  const key = seat === null || players.length === 1 ? "fixture" : "fixture_own";
  return t(key, { tournament, round, names });
}

/** What a list calls a room: a tournament's by its tournament and round, and any other by its name. */
export function roomTitle(
  { room, fixture }: Pick<SeatListing, "room" | "fixture">,
  language: Language,
): string {
  return fixture ? tournamentTranslator(language)("room", fixture) : room;
}

/** Whom a tournament's room waits for. */
export function describeAwaited({ fixture, players }: State, t: Translate): string | null {
  const absent = fixture?.players.filter((_, at) => !players.some(({ seat }) => seat === at));
  const own: Translate = (key, values) => t(`tournament.${key}`, values);
  return absent?.length ? own("awaited", { names: nameList(absent, own) }) : null;
}

/** The warning for one whom the quick match in view keeps from a tournament's. */
export function describeKept(
  { entries, seats }: { entries: readonly TournamentEntry[]; seats: readonly SeatListing[] },
  room: State | null,
  language: Language,
): string | null {
  if (room?.status !== "playing" || room.seat === null || room.slow || room.tournament) return null;
  const due = entries.find(({ next }) => next?.room);
  if (!due) return null;
  const t = tournamentTranslator(language);
  const { tournament, noShowMs, next } = due;
  const [names, seconds] = [nameList(next!.opponents, t), Math.ceil(noShowMs / 1000)];
  const begun = seats.some(({ room, status }) => room === next!.room && status === "playing");
  return t(begun ? "begun" : "kept", { tournament, round: next!.round, names, seconds });
}
