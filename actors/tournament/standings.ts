/** Points, tie-breaks and places. Pure. */
import type { Format, TieBreak } from "../../protocol/tournaments.ts";
import { roundsSurvived } from "./formats/knockout.ts";
import { lastRound, type Tournament, whoCame } from "./state.ts";

export const TIE_BREAKS: Readonly<Record<Format, readonly TieBreak[]>> = {
  round_robin: ["sonneborn_berger", "wins"],
  swiss: ["buchholz", "sonneborn_berger", "wins"],
  knockout: [],
  heats: ["outplaced", "score"],
};

type Tally = Record<"points" | "wins" | "drawn" | "lost" | "forfeited" | "byes" | TieBreak, number>;

export interface Ranked extends Readonly<Tally> {
  readonly entrant: number;
  readonly place: number;
}

/** Best first. Those who share a place are in seeding order. */
export function rank(tournament: Tournament): Ranked[] {
  const { format } = tournament.spec;
  const tallies = tally(tournament);
  const survived = format === "knockout" ? roundsSurvived(tournament) : null;
  const absent = neverCame(tournament);
  const keys = tallies.map((own, entrant) => {
    if (absent.has(entrant)) return [-1];
    return survived
      ? [survived[entrant]]
      : [own.points, ...TIE_BREAKS[format].map((by) => own[by])];
  });
  const compare = (a: number, b: number): number =>
    keys[b].map((key, index) => key - keys[a][index]).find((gap) => gap !== 0) ?? 0;
  const order = [...tallies.keys()].sort(compare);
  let place = 1;
  return order.map((entrant, index) => {
    if (index > 0 && compare(order[index - 1], entrant) !== 0) place = index + 1;
    return { ...tallies[entrant], entrant, place };
  });
}

/** Those who have forfeited or withdrawn, and done nothing else. */
function neverCame(tournament: Tournament): Set<number> {
  const { spec, entrants, pairings } = tournament;
  const gone = entrants.flatMap(({ withdrawn }, entrant) => withdrawn ? entrant : []);
  for (const { missing } of pairings) gone.push(...missing);
  return new Set(spec.rules ? gone : []).difference(whoCame(tournament));
}

function tally(tournament: Tournament): Tally[] {
  const { spec, entrants, pairings } = tournament;
  const tallies = entrants.map((): Tally => ({
    ...{ points: 0, wins: 0, drawn: 0, lost: 0, forfeited: 0, byes: 0 },
    ...{ sonneborn_berger: 0, buchholz: 0, outplaced: 0, score: 0 },
  }));
  for (const { players, missing, outcome } of pairings) {
    if (outcome?.reason === "bye") { for (const player of players) tallies[player].byes++; }
    // A bye in a bracket is a way to the next round, and no game.
    if (!outcome || outcome.undecided || players.length === 1 && spec.format === "knockout") {
      continue;
    }
    players.forEach((player, seat) => {
      const [own, points] = [tallies[player], outcome.points[seat]];
      own.points += points;
      own[points === 1 ? "wins" : points === 0 ? "lost" : "drawn"]++;
      if (points === 0 && missing.includes(player)) own.forfeited++;
      const outplaced = outcome.outplaced?.[seat];
      const absent = spec.rules && !missing.includes(player) ? missing : [];
      own.outplaced += outplaced === undefined
        ? players.filter((other, at) => outcome.points[at] < points && !absent.includes(other))
          .length
        : outplaced - absent.length;
      own.score += outcome.scores?.[seat] ?? 0;
    });
  }
  addOpponents(tournament, tallies);
  return tallies;
}

/** Buchholz and Sonneborn-Berger. A Swiss follows article 16 of FIDE's rules of March 2026. */
function addOpponents(tournament: Tournament, tallies: readonly Tally[]): void {
  const { spec, pairings } = tournament;
  const fide = spec.format === "swiss" && spec.rules !== undefined;
  const games = lastRound(tournament) * spec.gamesPerPair;
  /** Of each player: the games with no opponent since they last came, and those not paired at all. */
  const [skipped, unpaired] = [tallies.map(() => games), tallies.map(() => games)];
  const lastCame = tallies.map(() => 0);
  for (const { round, players, missing } of fide ? pairings : []) {
    for (const player of players) {
      unpaired[player]--;
      if (!missing.includes(player)) {
        lastCame[player] = round;
        skipped[player] = games - round * spec.gamesPerPair;
      } else if (players.length === 2 && round > lastCame[player]) skipped[player]--;
    }
  }
  const worth = tallies.map(({ points }, player) => fide ? points + skipped[player] / 2 : points);
  for (const { players, missing, outcome } of pairings) {
    if (!outcome || outcome.undecided || players.length !== 2 && !fide) continue;
    players.forEach((player, seat) => {
      const own = tallies[player];
      const opponent = players.length === 2 ? worth[players[1 - seat]] : games / 2;
      const unplayed = fide && (players.length === 1 || missing.length > 0);
      const counted = unplayed ? Math.min(own.points, opponent) : opponent;
      own.buchholz += counted;
      own.sonneborn_berger += counted * outcome.points[seat];
    });
  }
  if (!fide) return;
  tallies.forEach((own, player) =>
    own.buchholz += unpaired[player] * Math.min(own.points, games / 2)
  );
}
