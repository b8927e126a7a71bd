/** How every client words a tournament. */
import {
  type Language,
  section,
  type Strings,
  type Translate,
  translator,
} from "../games/contract/strings.ts";
import { SHARED_STRINGS } from "./strings.ts";
import type { TournamentListing, TournamentPairing } from "./tournaments.ts";

export const TOURNAMENT_STRINGS: Strings = section(SHARED_STRINGS, "tournament.");

/** Fields of a standing, each with a string of its name. */
export const STANDING_COLUMNS = ["points", "won", "drawn", "lost", "forfeited"] as const;

export function tournamentTranslator(language: Language): Translate {
  return translator(language, TOURNAMENT_STRINGS);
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
