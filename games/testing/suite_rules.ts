/** The game suite's checks of a game's rules, views and bots. Each throws what it finds. */
import assert from "node:assert/strict";
import type { z } from "zod";
import { type BotLevel, type Game, isOnTurn, isRefusal, seatsOnTurn } from "../contract/game.ts";
import { advance, eventsFor, legalActions, startMatch, viewOf } from "../engine/match.ts";
import type { Match } from "../engine/match.ts";
import { hasTurn } from "../engine/turns.ts";
import { botThought, conclude } from "./playout.ts";
import { seededRandom } from "../contract/random.ts";
import { placeholdersOf } from "./suite_definition.ts";
import { deepFreeze, type Recording } from "./suite_recording.ts";

const ACTIONS_TRIED = 40;
const BOT_LEVELS: readonly BotLevel[] = ["easy", "normal", "hard"];
const BOT_EVERY = 6;

const json = JSON.stringify;

/** Like `deepEqual`, with the fault in front of the difference. */
export function assertSame(actual: unknown, expected: unknown, fault: string): void {
  try {
    assert.deepEqual(actual, expected);
  } catch (error) {
    throw new Error(`${fault}\n${(error as Error).message}`);
  }
}

export function seatsOf(match: Match): number[] {
  return [...Array(match.seats).keys()];
}

/** Every seat, and a spectator. */
export function viewersOf(match: Match): (number | null)[] {
  return [...seatsOf(match), null];
}

/** Some of a seat's legal actions: all, unless they are many. */
export function someLegal(game: Game, match: Match, seat: number): readonly unknown[] {
  const legal = legalActions(game, match, seat);
  const stride = Math.ceil(legal.length / ACTIONS_TRIED);
  return legal.filter((_, index) => index % stride === 0);
}

export function checkEnding({ start, played }: Recording): void {
  for (const { match } of [start, ...played]) {
    const named = seatsOnTurn(match.turn);
    const sound = seatsOf(match).filter((seat) => named.includes(seat)).length === named.length;
    assert(sound, `the turn ${json(match.turn)} does not name different seats`);
  }
  const { match } = played.at(-1) ?? start;
  const seated = match.result?.winners.every((seat) => seatsOf(match).includes(seat));
  assert(seated, `the winners of ${json(match.result)} are not all seats`);
}

export function checkDeterminism({ game, setup, start, played, sample }: Recording): void {
  const fault = "read no clock, and draw only from the `random` that is passed in";
  assertSame(startMatch(game, setup), start, `setup gave two different openings: ${fault}`);
  const compared = new Set(sample);
  let { match } = start;
  for (const frame of played) {
    const again = advance(game, match, frame.input);
    assert(!isRefusal(again), `${json(frame.input)} was refused in a replay: ${fault}`);
    match = again.match;
    if (!compared.has(frame)) continue;
    const strayed = `a replay had gone another way by ${json(frame.input)}: ${fault}`;
    assertSame({ match, step: again.step }, { match: frame.match, step: frame.step }, strayed);
  }
}

export function checkJson({ moments }: Recording): void {
  for (const { state, inputs } of moments) {
    const fault = `the state after ${inputs} inputs is not plain JSON`;
    assertSame(JSON.parse(json(state)), state, fault);
  }
}

export function checkLegalActions({ game, moments }: Recording): void {
  for (const match of moments) {
    for (const seat of seatsOf(match)) {
      for (const action of someLegal(game, match, seat)) {
        assertFits(game.action, action, `the legal action ${json(action)}`);
        const outcome = advance(game, match, { type: "action", seat, action, at: match.now });
        if (!isRefusal(outcome)) continue;
        assert.fail(`${json(action)} is legal for seat ${seat}, but got ${json(outcome)}`);
      }
    }
  }
}

/** Tries actions at moments other than their own, when many are refused. The state is frozen. */
export function checkRefusals({ game, sample, moments }: Recording): void {
  const actions = sample.flatMap(({ input }) => input.type === "action" ? [input.action] : []);
  for (const { state, now, turn, out, seats, result, seed } of moments) {
    const seat = seatsOnTurn(turn)[0] ?? now % seats;
    if (result || out.includes(seat)) continue;
    for (const action of actions) {
      const outcome = game.apply(state, action, { seat, now, random: seededRandom(seed) });
      if (!isRefusal(outcome) || outcome.why === undefined) continue;
      const message = game.strings.en[outcome.why];
      assert(message, `${json(action)} is refused with "${outcome.why}", which has no string`);
      const unfilled = placeholdersOf(message).find((name) => outcome.values?.[name] === undefined);
      assert(!unfilled, `the refusal "${outcome.why}" has no value for {${unfilled}}`);
    }
  }
}

export function checkViews({ game, moments }: Recording): void {
  for (const match of moments) {
    const spectators = viewOf(game, match, null);
    for (const seat of viewersOf(match)) {
      const view = viewOf(game, match, seat);
      const what = `the view of seat ${seat} after ${match.inputs} inputs`;
      if (game.schemas) assertFits(game.schemas.view, view, what);
      if (game.openInformation) {
        assertSame(view, spectators, `openInformation is set, but ${what} is not a spectator's`);
      }
      if (game.viewIsState && seat !== null && !match.result) {
        assertSame(view, match.state, `viewIsState is set, but ${what} is not the state`);
      }
    }
  }
}

export function checkEvents({ game, start, played }: Recording): void {
  const schema = game.schemas?.event;
  if (!schema) return;
  for (const { step: { events = [], secrets = [] } } of [start, ...played]) {
    for (const event of [...events, ...secrets.map(({ event }) => event)]) {
      assertFits(schema, event, `the event ${json(event)}`);
    }
  }
}

function assertFits(schema: z.ZodType, value: unknown, what: string): void {
  const { data, error } = schema.safeParse(value);
  const [issue] = error?.issues ?? [];
  assert(
    !issue,
    `${what} does not fit its schema at "${issue?.path.join(".")}": ${issue?.message}`,
  );
  // Parsing drops unknown fields, which is how a secret would slip out unseen.
  const [parsed, sent] = [data, value].map((either) => JSON.parse(json(either)));
  assertSame(sent, parsed, `${what} does not have the fields of its schema`);
}

export function checkPatches({ game, sample }: Recording): void {
  if (!game.patch) return;
  for (const { before, input, step, match } of sample) {
    // An ending from outside the rules, such as the turn clock's, brings no events.
    if (match.result && !game.result(match.state)) continue;
    for (const seat of viewersOf(before)) {
      const patched = eventsFor(step, seat).reduce(
        (view, event) => game.patch?.(deepFreeze(view), event),
        viewOf(game, before, seat),
      );
      const fault = `after ${json(input)}, patch does not lead to the view of seat ${seat}`;
      assertSame(withoutCountdowns(patched), withoutCountdowns(viewOf(game, match, seat)), fault);
    }
  }
}

/** A field named `msLeft` runs down between events, so no patch can keep it exact. */
function withoutCountdowns(view: unknown): unknown {
  return JSON.parse(json(view, (key, value) => key === "msLeft" ? undefined : value));
}

export function checkBots({ game, setup, moments }: Recording): void {
  if (!game.bot && !game.turn) return;
  const some = moments.filter(({ result }, i) => !result && i % BOT_EVERY === 0);
  for (const match of some) {
    const present = seatsOf(match).filter((seat) => !match.out.includes(seat));
    const seat = seatsOnTurn(match.turn)[0] ?? present[0] ?? 0;
    if (!hasTurn(match, seat)) continue;
    for (const level of BOT_LEVELS) {
      const random = seededRandom(`${match.seed}/${level}`, match.inputs);
      const context = { seat, level, options: setup.options, random };
      const action = conclude(botThought(game, match, match.now, context));
      const who = `the ${level} bot of seat ${seat}, after ${match.inputs} inputs,`;
      if (action === null) {
        assert(!isOnTurn(match.turn, seat), `${who} does nothing on its turn`);
        continue;
      }
      assertFits(game.action, action, `the action of ${who}`);
      const outcome = advance(game, match, { type: "action", seat, action, at: match.now });
      // A bot keeps to the game's pace by `paceMs`, which a moment picked at random ignores.
      if (!isRefusal(outcome) || outcome.refused === "too_fast") continue;
      assert.fail(`${who} plays ${json(action)} and gets ${json(outcome)}`);
    }
  }
}
