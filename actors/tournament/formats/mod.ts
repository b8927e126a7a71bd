/** Who plays whom. Pure. */
import { type Draw, lastRound, type ToPair, type Tournament } from "../state.ts";
import { pairHeats } from "./heats.ts";
import { knockoutRounds, pairKnockout } from "./knockout.ts";
import { pairRoundRobin, roundRobinRounds } from "./round_robin.ts";
import { pairSwiss } from "./swiss.ts";

export function roundsOf({ spec: { format, rounds }, entrants: { length } }: Tournament): number {
  switch (format) {
    case "round_robin":
      return roundRobinRounds(length);
    case "swiss":
      return Math.min(rounds ?? knockoutRounds(length), roundRobinRounds(length));
    case "knockout":
      return knockoutRounds(length);
    case "heats":
      return rounds ?? 1;
  }
}

/** What follows once every pairing has its outcome. Nothing: the tournament is over. */
export function nextDraws(tournament: ToPair): Draw[] {
  const roundsLeft = lastRound(tournament) < roundsOf(tournament);
  switch (tournament.spec.format) {
    case "round_robin":
      return pairRoundRobin(tournament);
    case "swiss":
      return roundsLeft ? pairSwiss(tournament, roundsOf(tournament)) : [];
    case "knockout":
      return pairKnockout(tournament);
    case "heats":
      return roundsLeft ? pairHeats(tournament) : [];
  }
}
