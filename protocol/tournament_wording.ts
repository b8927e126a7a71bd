/** How every client words a tournament. */
import {
  type Language,
  type Strings,
  type Translate,
  translator,
} from "../games/contract/strings.ts";
import translations from "../languages/all/tournaments.ts";
import type { TournamentListing, TournamentPairing } from "./tournaments.ts";

export const TOURNAMENT_STRINGS: Strings = {
  en: {
    tournaments: "Tournaments",
    none: "There is no tournament yet. The server's operator makes them.",
    nobody: "Nobody has enrolled yet.",
    round_robin: "Round robin",
    swiss: "Swiss",
    knockout: "Knockout",
    heats: "Heats",
    "progress.waiting": "{format}, not begun. Players: {players}.",
    "progress.playing": "{format}, round {round} of {rounds}. Results: {played} of {paired}.",
    "progress.over": "{format}, over. Players: {players}.",
    standings: "Standings",
    crosstable: "Crosstable",
    bracket: "Bracket",
    matches: "Matches",
    boards: "Running matches",
    player: "Player",
    points: "Points",
    won: "Won",
    drawn: "Drawn",
    lost: "Lost",
    forfeited: "Forfeits",
    tie_break: "Tie-break",
    tie_breaks: "Equal points are parted by: {names}.",
    level_tie: "A level tie gets up to two more games, and then goes to the better seed.",
    separator: ", ",
    sonneborn_berger: "Sonneborn-Berger",
    buchholz: "Buchholz",
    wins: "wins",
    outplaced: "opponents outplaced",
    score: "total score",
    round: "Round {round}",
    bye: "bye",
    withdrawn: "withdrawn",
    not_enrolled: "not enrolled",
    seating: "The players are being seated.",
    playing: "Being played.",
    enroll: "Enrol",
    withdraw: "Withdraw",
    confirm_withdraw: "Withdraw, and forfeit the matches that you have left?",
    you_enrolled:
      "You are in {tournament}. Stay connected: you will be seated when a match is due.",
    you_withdrew: "You have withdrawn from {tournament}.",
  },
  ...translations,
};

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
