/** Plays a match to its end in logical time, with no actors. The game suite and benchmarks use it. */
import {
  type BotContext,
  type Game,
  isOnTurn,
  isRefusal,
  type Refusal,
  seatsOnTurn,
} from "../contract/game.ts";
import { genericMove } from "../engine/generic_bot.ts";
import { nextDue } from "../engine/due.ts";
import { advance, legalActions, viewOf } from "../engine/match.ts";
import type { Advance, Match, MatchInput } from "../engine/match.ts";
import { hasTurn } from "../engine/turns.ts";
import type { Random } from "../contract/random.ts";

export { conclude } from "../kit/conclude.ts";

/** Who plays, and what befalls them. */
export interface Table {
  /** Decides who goes first of seats that are ready together. */
  readonly random: Random;
  /** What a seat does now, or null to let the moment pass. */
  choose(match: Match, seat: number, now: number): unknown;
  /** The pause before a seat's next action. */
  paceMs(seat: number): number;
  /** An input to play in place of the next action, such as a dropped connection. */
  interrupt?(match: Match, now: number): MatchInput | null;
}

/** An input, and what came of it. */
export interface Frame {
  readonly before: Match;
  readonly input: MatchInput;
  readonly outcome: Advance | Refusal;
}

/** Past so many inputs and passed moments, a match is taken never to end. */
const MOST_STEPS = 200_000;
const DEFAULT_PACE_MS = 700;

/** Yields each input as it is played. Throws if the match does not end. */
export function* playOut(game: Game, start: Match, table: Table): Generator<Frame, void, void> {
  const readyAt: number[] = [];
  const rest = (seat: number, since: number): number => since + Math.max(1, table.paceMs(seat));
  let match = start;
  let now = match.now;
  for (let steps = 0; !match.result; steps++) {
    if (steps === MOST_STEPS) throw new Error(`the match has not ended after ${steps} steps`);
    let input = placeDecision(match, now);
    if (!input) {
      while (readyAt.length < match.seats) readyAt.push(rest(readyAt.length, now));
      const seat = nextToAct(match, readyAt, table.random);
      const due = nextTimed(match);
      if (due && (seat === null || due.at <= Math.max(now, readyAt[seat]))) {
        input = due;
      } else if (seat === null) {
        throw new Error("the match has not ended, yet nobody may act and no timer is set");
      } else {
        now = Math.max(now, readyAt[seat]);
        readyAt[seat] = rest(seat, now);
        input = table.interrupt?.(match, now) ?? actionOf(table, match, seat, now);
        if (!input) continue;
      }
    }
    now = input.at;
    const before = match;
    const outcome = advance(game, before, input);
    yield { before, input, outcome };
    if (!isRefusal(outcome)) match = outcome.match;
    for (const seat of seatsOnTurn(match.turn)) {
      if (!isOnTurn(before.turn, seat)) readyAt[seat] = rest(seat, now);
    }
  }
}

/** The next input that no player makes: a place's decision, a timer, or the end of a lease. */
export function nextUnprompted(match: Match): MatchInput | null {
  if (match.result) return null;
  return placeDecision(match, match.now) ?? nextTimed(match);
}

function actionOf(table: Table, match: Match, seat: number, at: number): MatchInput | null {
  const action = table.choose(match, seat, at);
  return action === null ? null : { type: "action", seat, action, at };
}

function nextToAct(match: Match, readyAt: readonly number[], random: Random): number | null {
  const seats = [...readyAt.keys()]
    .filter((seat) => hasTurn(match, seat) && !match.out.includes(seat));
  const soonest = Math.min(...seats.map((seat) => readyAt[seat]));
  return seats.length > 0 ? random.pick(seats.filter((seat) => readyAt[seat] === soonest)) : null;
}

/** What a first-come place decides next: the oldest claim gets it, and others wait or are refused. */
function placeDecision({ claims }: Match, at: number): MatchInput | null {
  for (const { ticket, place, waits, heldUntil } of claims) {
    if (heldUntil !== null) continue;
    const taken = claims.some((other) => other.place === place && other.heldUntil !== null);
    if (!taken) return { type: "granted", ticket, at };
    if (!waits) return { type: "refused", ticket, at };
  }
  return null;
}

/** The earliest timer or end of a lease. Of equals, the timer comes first. */
function nextTimed(match: Match): MatchInput | null {
  let first: MatchInput | null = nextDue(match);
  for (const { ticket, heldUntil: at } of match.claims) {
    if (at !== null && (!first || at < first.at)) first = { type: "lapsed", ticket, at };
  }
  return first;
}

/** The thought of the game's bot, or of the generic one, from what its seat may know. */
export function botThought(
  game: Game,
  match: Match,
  now: number,
  context: BotContext<unknown>,
): Generator<void, unknown, void> {
  const view = viewOf(game, match, context.seat, now);
  return game.bot?.think(view, context) ??
    genericMove(game, view, legalActions(game, match, context.seat, now), context);
}

export function botPaceMs(game: Game, context: BotContext<unknown>): number {
  return game.bot?.paceMs?.(context) ?? DEFAULT_PACE_MS;
}
