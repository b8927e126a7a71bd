/** Tournaments as lines of text. */
import type { Language } from "../games/contract/strings.ts";
import type {
  TournamentEntry,
  TournamentListing,
  TournamentOverview,
  TournamentPairing,
} from "../protocol/tournaments.ts";
import {
  describeEntry,
  describeProgress,
  describeTieBreaks,
  pointsAgainst,
  pointsWriter,
  STANDING_COLUMNS,
  tournamentTranslator,
} from "../protocol/tournament_wording.ts";
import { table, widthOf, wrap } from "./layout.ts";

/** A crosstable of more players would not fit 80 columns. */
const MAX_CROSSED = 12;

export function listingCells(
  listing: TournamentListing,
  language: Language,
  game: string,
): string[] {
  return [listing.name, game, describeProgress(listing, tournamentTranslator(language))];
}

export function entryLine(entry: TournamentEntry, language: Language): string {
  const words = describeEntry(entry, language);
  return tournamentTranslator(language)("entry.line", { tournament: entry.tournament, words });
}

export function overviewLines(
  overview: TournamentOverview,
  language: Language,
  columns: number,
  game = overview.tournament.game,
): string[] {
  const { tournament, items, pairings } = overview;
  const t = tournamentTranslator(language);
  const written = pointsWriter(language);
  const standings = items.map((row) => [
    `${row.place}.`,
    row.withdrawn ? `${row.name} (${t("withdrawn")})` : row.name,
    ...STANDING_COLUMNS.map((column) => written(row[column])),
    row.tieBreaks.map(written).join(" "),
  ]);
  const headings = [
    "",
    t("player"),
    ...STANDING_COLUMNS.map((column) => t(column)),
    tournament.tieBreaks.length > 0 ? t("tie_break") : "",
  ];
  const isBracket = tournament.format === "knockout";
  const listed = pairings.filter(({ status }) => isBracket || status === "playing")
    .map((pairing) => [
      t("round", { round: pairing.round }),
      pairing.players.join(" - "),
      resultText(pairing) ?? pairing.room ?? "",
    ]);
  const crossed = !isBracket && tournament.format !== "heats" && items.length <= MAX_CROSSED &&
    pairings.length > 0;
  // Its rows are in the order of the standings, so where it must it can do without the names.
  const cross = crossed
    ? [true, false].map((named) => crosstable(overview, written, named)).find((rows) =>
      fits(rows, columns)
    )
    : undefined;
  return [
    ...wrap(`${tournament.name} (${game}): ${describeProgress(tournament, t)}`, columns),
    ...firstColumns([headings, ...standings], columns),
    ...wrap(describeTieBreaks(tournament, t), columns),
    ...cross ? ["", ...table(cross, columns)] : [],
    ...listed.length > 0 ? ["", ...table(listed, columns)] : [],
  ];

  function resultText({ points, reason }: TournamentPairing): string | undefined {
    return reason === "bye" ? t("bye") : points?.map(written).join(" - ");
  }
}

function fits(rows: readonly string[][], columns: number): boolean {
  return table(rows, Infinity).every((line) => widthOf(line) <= columns);
}

/** As many columns as fit, since wrapped figures cannot be read. Place, name and points stay. */
function firstColumns(rows: readonly string[][], columns: number): string[] {
  return rows[0].length <= 3 || fits(rows, columns)
    ? table(rows, columns)
    : firstColumns(rows.map((row) => row.slice(0, -1)), columns);
}

function crosstable(
  { items, pairings }: TournamentOverview,
  written: (points: number) => string,
  named: boolean,
): string[][] {
  const cell = (own: string, other: string): string => {
    const points = pointsAgainst(pairings, own, other);
    return own === other ? "x" : points === null ? "." : written(points);
  };
  return [
    ["", "", ...items.map((_, index) => String(index + 1))],
    ...items.map((
      { name },
      index,
    ) => [String(index + 1), named ? name : "", ...items.map((other) => cell(name, other.name))]),
  ];
}
