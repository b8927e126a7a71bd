/** The game suite's checks of a game in a terminal. Each throws what it finds. */
import assert from "node:assert/strict";
import stringWidth from "string-width";
import { type Game, type Result, seatsOnTurn } from "../contract/game.ts";
import { eventsFor, type Match, viewOf } from "../engine/match.ts";
import { type Language, LANGUAGES, translator } from "../contract/strings.ts";
import type { Recording } from "./suite_recording.ts";
import { assertSame, seatsOf, someLegal, viewersOf } from "./suite_rules.ts";
import { paintPlain, parseLine, type Reader } from "../contract/text.ts";

const SCREEN = { lines: 18, columns: 78 };
const LONGEST_NAME = 24;
const BOARD_EVERY = 4;
/** The room words these itself. */
const ROOM_REASONS = ["closed", "draw", "resigned", "abandoned", "timeout"];

/** A reader among players with the widest names, for whom a string that is missing throws. */
function readerOf(game: Game, match: Match, seat: number | null, language: Language): Reader {
  const translate = translator(language, game.strings);
  return {
    seat,
    names: seatsOf(match).map(() => "名".repeat(LONGEST_NAME)),
    paint: paintPlain,
    t(key, values) {
      assert(key in game.strings.en, `the string "${key}" is missing`);
      const text = translate(key, values);
      assert(!/\{\w+\}/.test(text), `the string "${key}" is left unfilled: ${text}`);
      return text;
    },
  };
}

function languagesOf(game: Game): Language[] {
  return LANGUAGES.filter((language) => game.strings[language]);
}

export function checkTyping({ game, moments }: Recording): void {
  for (const match of moments) {
    const seat = seatsOnTurn(match.turn)[0] ?? match.inputs % match.seats;
    const view = viewOf(game, match, seat);
    for (const action of someLegal(game, match, seat)) {
      const line = game.text.format(action);
      const typed = parseLine(game.text, line, view, seat);
      assertSame(typed, { actions: [action] }, `parse does not read back format's "${line}"`);
    }
  }
}

export function checkBoards({ game, moments }: Recording): void {
  const some = moments.filter(({ result }, i) => result || i % BOARD_EVERY === 0);
  for (const match of some) {
    for (const seat of [match.inputs % match.seats, null]) {
      const view = viewOf(game, match, seat);
      const size = game.text.picking?.size(view);
      const corner = size ? [{ cursor: { row: size.rows - 1, col: size.cols - 1 } }] : [];
      for (const language of languagesOf(game)) {
        for (const pointing of [{}, ...corner]) {
          const reader = { ...readerOf(game, match, seat, language), ...pointing };
          assertFitsScreen(game.text.draw(view, reader), language);
          game.text.speak?.(view, reader);
        }
      }
    }
  }
}

function assertFitsScreen(lines: readonly string[], language: Language): void {
  const fits = lines.length <= SCREEN.lines &&
    lines.every((line) => !line.includes("\n") && stringWidth(line) <= SCREEN.columns);
  const limit = `${SCREEN.lines} lines of ${SCREEN.columns} columns`;
  assert(fits, `a board in ${language} does not fit ${limit}:\n${lines.join("\n")}`);
}

export function checkSentences({ game, start, sample }: Recording): void {
  for (const { match, step } of [start, ...sample]) {
    for (const seat of viewersOf(match)) {
      for (const language of languagesOf(game)) {
        const reader = readerOf(game, match, seat, language);
        for (const event of eventsFor(step, seat)) game.text.describe?.(event, reader);
      }
    }
  }
  const { result } = (sample.at(-1) ?? start).match;
  if (result) assertWorded(game, result);
}

export function assertWorded({ strings }: Game, { reason }: Result): void {
  const key = `reason.${reason}`;
  assert(ROOM_REASONS.includes(reason) || key in strings.en, `the string "${key}" is missing`);
}
