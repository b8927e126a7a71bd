/** The random matches that the game suite examines. */
import { type Game, isDuel, isRefusal, type Player, seatsOnTurn } from "../contract/game.ts";
import { advance, legalActions, startMatch } from "../engine/match.ts";
import type { Advance, Match, MatchInput, MatchSetup } from "../engine/match.ts";
import type { RoomOptions } from "../engine/options.ts";
import { hasTurn } from "../engine/turns.ts";
import { playOut, type Table } from "./playout.ts";
import { type Random, seededRandom } from "../contract/random.ts";

/** An accepted input. */
export interface Played extends Advance {
  readonly before: Match;
  readonly input: MatchInput;
}

export interface Recording {
  readonly game: Game;
  readonly setup: MatchSetup;
  readonly start: Advance;
  readonly played: readonly Played[];
  /** The part of `played` that gets the costly checks. */
  readonly sample: readonly Played[];
  /** The opening, and the match after each sampled input. */
  readonly moments: readonly Match[];
}

const USUAL_MOST_SEATS = 4;
const PACES_MS = [20, 150, 600, 2500];
const MISHAP_CHANCE = 0.08;
const OFF_TURN_CHANCE = 0.2;
/** A match that people drop into need not end, and is closed after so many. */
const DROP_IN_INPUTS = 3000;
const SAMPLED_ACTIONS = 30;
const SAMPLED_OF_OTHER_KINDS = 8;

/** Match 0 has the fewest seats. Odd matches meet mishaps, and even ones run undisturbed. */
export function setupFor(
  game: Game,
  options: RoomOptions,
  seed: string,
  index: number,
  players?: readonly Player[],
): MatchSetup {
  const { min, max } = game.seats;
  const most = Math.max(min, Math.min(options.seats ?? max, USUAL_MOST_SEATS));
  const seats = Array.from({ length: index === 0 ? min : most }, (_, seat) => seat);
  return { seed, options, players, wishes: seats.map(() => null), arrivals: seats, previous: null };
}

/** Plays at random. All that the game is handed is frozen, so that a change to it throws. */
export function record(game: Game, setup: MatchSetup, withMishaps: boolean): Recording {
  const random = seededRandom(`${setup.seed}/players`);
  const away = new Set<number>();
  function anyLegal(match: Match, seat: number, now: number): unknown {
    const legal = legalActions(game, match, seat, now);
    return legal.length > 0 ? deepFreeze(random.pick(legal)) : null;
  }
  const table: Table = {
    random,
    paceMs: () => random.pick(PACES_MS),
    choose: (match, seat, now) => away.has(seat) ? null : anyLegal(match, seat, now),
    interrupt(match, now) {
      if (game.offTurn && random.next() < OFF_TURN_CHANCE) {
        const seat = random.int(match.seats);
        const action = hasTurn(match, seat) ? null : anyLegal(match, seat, now);
        if (action !== null) return { type: "action", seat, action, at: now };
      }
      if (!withMishaps || random.next() >= MISHAP_CHANCE) return null;
      const input = mishap(game, match, setup.options.seats ?? game.seats.max, away, random, now);
      if (input?.type !== "joined") return input;
      return deepFreeze({ ...input, player: setup.players?.[input.seat] });
    },
  };
  const start = deepFreeze(startMatch(game, deepFreeze(setup)));
  const played: Played[] = [];
  for (const { before, input, outcome } of playOut(game, start.match, table)) {
    if (isRefusal(outcome)) {
      throw new Error(`${JSON.stringify(input)} is legal, but got ${JSON.stringify(outcome)}`);
    }
    played.push({ before, input, ...deepFreeze(outcome) });
    if (!game.seats.dropIn || played.length < DROP_IN_INPUTS || outcome.match.result) continue;
    const closed = { type: "halted", reason: "closed", at: input.at } as const;
    const end = advance(game, outcome.match, closed) as Advance;
    played.push({ before: outcome.match, input: closed, ...end });
    break;
  }
  const sample = sampleOf(played, random);
  const moments = [start, ...sample].map(({ match }) => match);
  return { game, setup, start, played, sample, moments };
}

function mishap(
  game: Game,
  match: Match,
  mostSeats: number,
  away: Set<number>,
  random: Random,
  at: number,
): MatchInput | null {
  const [absent] = away;
  if (away.delete(absent)) return { type: "returned", seat: absent, at };
  const present = [...Array(match.seats).keys()].filter((seat) => !match.out.includes(seat));
  const seat = random.pick(present);
  const kind = random.pick(["dropped", "dropped", "joined", "out", "turnTimeout"] as const);
  switch (kind) {
    case "dropped":
      away.add(seat);
      return { type: kind, seat, at };
    case "joined": {
      if (game.seats.dropIn && match.out.length > 0) return { type: kind, seat: match.out[0], at };
      const hasRoom = match.seats < Math.min(mostSeats, 2 * USUAL_MOST_SEATS);
      return game.seats.lateJoin && hasRoom ? { type: kind, seat: match.seats, at } : null;
    }
    // A duel ends on either of these without a word to the game.
    case "out":
      if (isDuel(game) || present.length === 1) return null;
      return { type: kind, seat, reason: "resigned", at };
    case "turnTimeout": {
      const late = seatsOnTurn(match.turn).at(-1);
      return isDuel(game) || late === undefined ? null : { type: kind, seat: late, at };
    }
  }
}

/** Some inputs of every kind, and the last. */
function sampleOf(played: readonly Played[], random: Random): Played[] {
  const kinds = Map.groupBy(played.slice(0, -1), ({ input }) => input.type);
  const picked = [...kinds].flatMap(([kind, all]) =>
    random.shuffle(all).slice(0, kind === "action" ? SAMPLED_ACTIONS : SAMPLED_OF_OTHER_KINDS)
  );
  return [...picked, ...played.slice(-1)].sort((a, b) => a.match.inputs - b.match.inputs);
}

export function deepFreeze<T>(value: T): T {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}
