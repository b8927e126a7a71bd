/** A seeded bracket. The best seeds get the byes, and meet as late as they can. */
import { type Draw, lastRound, type Pairing, type Tournament } from "../state.ts";
import { gamesOf } from "./games.ts";

/** How many more games a level tie gets, one at a time, before the better seed goes through. */
const DECIDERS = 2;

/** The games of one pair in one round. */
type Tie = readonly Pairing[];

export function knockoutRounds(entrants: number): number {
  return Math.ceil(Math.log2(Math.max(1, entrants)));
}

export function pairKnockout(tournament: Tournament): Draw[] {
  const { spec: { gamesPerPair }, entrants } = tournament;
  const round = lastRound(tournament);
  const ties = tiesOf(tournament, round);
  const level = ties.filter((tie) => winnerOf(tournament, tie) === null);
  if (level.length > 0) {
    return level.map((tie) => ({ round, players: tie.at(-1)!.players.toReversed() }));
  }
  const slots = round === 0
    ? bracket(knockoutRounds(entrants.length))
    : ties.map((tie) => winnerOf(tournament, tie)!);
  return Array.from({ length: slots.length >> 1 }, (_, index) => {
    const pair = slots.slice(2 * index, 2 * index + 2).filter((seed) => seed < entrants.length);
    const seated = round % 2 === 0 ? pair : pair.toReversed();
    return gamesOf(round + 1, seated, pair.length === 1 ? 1 : gamesPerPair);
  }).flat();
}

/** For each entrant, the last round that it has come through. */
export function roundsSurvived(tournament: Tournament): number[] {
  const survived = tournament.entrants.map(() => 0);
  for (const tie of tiesOf(tournament)) {
    const winner = winnerOf(tournament, tie);
    if (winner !== null) survived[winner] = tie[0].round;
  }
  return survived;
}

/** Those who have lost a tie. */
export function knockedOut(tournament: Tournament): number[] {
  return tiesOf(tournament).flatMap((tie) => {
    const winner = winnerOf(tournament, tie);
    return winner === null ? [] : tie[0].players.filter((player) => player !== winner);
  });
}

/** Whether those who play the round after this one are its winners. */
export function isBracketSound(tournament: Tournament, round: number): boolean {
  const through = tiesOf(tournament, round + 1).flatMap(([{ players }]) => players);
  return tiesOf(tournament, round).every((tie) =>
    through.includes(winnerOf(tournament, tie) ?? -1)
  );
}

/** Seeds from 0, in the order of the bracket's first round. */
function bracket(rounds: number): number[] {
  return rounds === 0 ? [0] : bracket(rounds - 1).flatMap((seed) => [seed, 2 ** rounds - 1 - seed]);
}

/** Those of one round, or by default of all, the earliest first. */
function tiesOf({ pairings }: Tournament, only?: number): Tie[] {
  const games = pairings.filter(({ round }) => round === (only ?? round));
  return [
    ...Map.groupBy(games, ({ round, players }) => `${round} ${Math.min(...players)}`).values(),
  ];
}

/** Null while a game is still to be played. */
function winnerOf({ spec, status }: Tournament, tie: Tie): number | null {
  if (tie.some(({ outcome }) => !outcome || outcome.undecided)) return null;
  const [better, worse] = tie[0].players.toSorted((a, b) => a - b);
  if (worse === undefined) return better;
  const pointsOf = (player: number): number =>
    tie.reduce((sum, { players, outcome }) => sum + outcome!.points[players.indexOf(player)], 0);
  const lead = pointsOf(better) - pointsOf(worse);
  if (lead !== 0) return lead > 0 ? better : worse;
  const exhausted = tie.length >= spec.gamesPerPair + DECIDERS || tie.at(-1)!.missing.length === 2;
  return exhausted || status === "over" ? better : null;
}
