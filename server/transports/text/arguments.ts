/** Reads what follows a command's first word. Each function throws what is wrong with it. */
import { z } from "zod";
import type { Game } from "../../../games/contract/game.ts";
import { LANGUAGES } from "../../../games/contract/strings.ts";
import { normalizeLine } from "../../../games/contract/text.ts";
import { optionFields } from "../../../games/engine/options.ts";
import { parseDuration } from "../../../games/kit/duration_text.ts";
import type { Command } from "../../../protocol/requests.ts";
import { parsePace } from "../../../terminal/terms.ts";
import type { Session } from "./session.ts";
import { nearest } from "./suggest.ts";

type Fields = Readonly<Record<string, z.ZodType>>;

/** A word or a quoted phrase, which is the value of a setting if it follows `key=`. */
interface Word {
  readonly key?: string;
  readonly text: string;
  readonly quoted: boolean;
  readonly index: number;
}

const WORD = /(?:([^\s=＝"“”]+)\s*[=＝]\s*)?(?:["“]([^"“”]*)["”]|(\S+))/g;
const QUOTED = /^["“]([^"“”]*)["”](?:\s+(.*))?$/s;
const MOST_WORDS = 40;
const MOST_CHARACTERS = 600;
const LONGEST_QUOTATION = 30;
const TERMS = ["private", "screen", "slow", "unrated"];
const SWITCHES = new Map([
  ...["true", "on", "yes"].map((word) => [word, true] as const),
  ...["false", "off", "no"].map((word) => [word, false] as const),
]);

/** What the user typed, short enough to repeat in a message. */
export function quote(typed: string): string {
  const characters = [...typed];
  const cut = characters.length > LONGEST_QUOTATION;
  return cut ? `${characters.slice(0, LONGEST_QUOTATION).join("")}...` : typed;
}

/** A leading phrase in quotes and what follows it, if the text begins with one. */
export function splitQuoted(text: string): { phrase: string; rest: string } | null {
  const match = QUOTED.exec(text);
  return match && { phrase: match[1], rest: match[2] ?? "" };
}

/** A name that may be in quotes. */
export function readName(text: string): string {
  const quoted = splitQuoted(text);
  return quoted?.rest === "" ? quoted.phrase : text;
}

export function readSwitch(text: string): boolean | undefined {
  return SWITCHES.get(normalizeLine(text));
}

export function readGame(session: Session, text: string): Game {
  const { catalog } = session;
  const game = catalog.find(readName(text));
  if (game) return game;
  const ids = catalog.games.map(({ id }) => id);
  const titles = catalog.games
    .flatMap(({ strings }) => LANGUAGES.flatMap((language) => strings[language]?.name ?? []));
  const near = [text, text.split(" ")[0]]
    .map((typed) => nearest(normalizeLine(typed), [...ids, ...titles])).find(Boolean);
  const values = { game: quote(text), known: ids.join(", ") };
  throw session.mistake("no_such_game", values, near && catalog.find(near)?.id);
}

/** What `play` and `create` are given. */
export type Seating = Omit<Command<"create">, "type" | "id">;

/** `<game> [preset] [room=<name>] [private] [screen] [slow] [unrated] [for=<name>] [<option or wish>=<value> ...]`, in any order after the game. */
export function readSeating(session: Session, text: string): Seating {
  const words = wordsOf(session, text);
  const game = takeGame(session, words);
  const options = optionFields(game);
  const wishes = wishFields([game]);
  const presets = Object.keys(game.presets ?? {});
  const seating: Seating = { game: game.id };
  let inRoomName = false;
  for (const { key, text, quoted } of words) {
    const word = normalizeLine(key ?? text);
    const option = named(word, Object.keys(options));
    const wish = named(word, Object.keys(wishes));
    const preset = named(key === undefined || word === "preset" ? text : "", presets);
    // A switch that stands alone is turned on.
    const value = key === undefined ? "true" : text;
    const pace = key === undefined && !quoted ? parsePace(word) : null;
    if (key === undefined && inRoomName && !TERMS.includes(word) && !preset && !pace) {
      seating.room += ` ${text}`;
      continue;
    }
    const namesRoom = key !== undefined && word === "room";
    inRoomName = namesRoom && !quoted;
    if (namesRoom) seating.room = text;
    else if (word === "private") seating.private = readSwitch(value) ?? true;
    else if (preset) seating.preset = preset;
    else if (pace) {
      Object.assign(seating, pace, { options: { ...seating.options, ...pace.options } });
    } else if (option) (seating.options ??= {})[option] = typedValue(options[option], value);
    else if (wish) (seating.wish ??= {})[wish] = typedValue(wishes[wish], value);
    else if (word === "slow" || word === "screen") seating[word] = readSwitch(value) ?? true;
    else if (word === "unrated") seating.rated = !(readSwitch(value) ?? true);
    else if (word === "for" && key !== undefined) {
      (seating.for ??= []).push(...quoted ? [text] : text.split(","));
    } else if (key === undefined || word === "preset") {
      const values = { preset: quote(text), known: presets.join(", ") };
      const why = values.known ? "unknown_preset" : "no_presets";
      throw session.mistake(why, values, nearest(text, [...presets, ...TERMS]));
    } else {
      const known = [...Object.keys(options), ...Object.keys(wishes)];
      const values = { option: quote(key), known: known.join(", ") };
      throw session.mistake("unknown_option", values, nearest(word, [...known, "room"]));
    }
  }
  return seating;
}

/** `<name> <game> ...`. A name without quotes ends where a game's begins. */
export function readRival(session: Session, text: string): [name: string, rest: string] {
  const quoted = splitQuoted(text);
  if (quoted) return [quoted.phrase, quoted.rest];
  const words = wordsOf(session, text);
  const plain = plainWords(words);
  const ends = [...plain.keys()].filter((at) => at > 0 && gameLength(session, plain.slice(at)) > 0);
  const names = ends.map((at) => plain.slice(0, at).join(" "));
  if (names.length > 1) throw session.mistake("name_in_doubt", { one: names[0], other: names[1] });
  const end = words[ends[0] ?? 1]?.index ?? text.length;
  return [text.slice(0, end).trim(), text.slice(end)];
}

/** `<room> [<wish>=<value> ...]`. The room's game is not known yet, so any game's wish will do. */
export function readJoining(session: Session, text: string): Omit<Command<"join">, "type"> {
  const wishes = wishFields(session.catalog.games);
  const name: string[] = [];
  let wish: Record<string, unknown> | undefined;
  for (const word of wordsOf(session, text)) {
    const field = named(word.key ?? "", Object.keys(wishes));
    if (field) (wish ??= {})[field] = typedValue(wishes[field], word.text);
    else if (word.key === undefined) name.push(word.text);
    else if (name.length === 0) name.push(`${word.key}=${word.text}`);
    else {
      const values = { wish: quote(word.key), known: Object.keys(wishes).join(", ") };
      throw session.mistake("unknown_wish", values, nearest(word.key, Object.keys(wishes)));
    }
  }
  return { room: name.join(" "), wish };
}

/** `<wish>=<value> ...`, for the game of the room. */
export function readWish(session: Session, text: string): Record<string, unknown> {
  const { game } = session.room;
  const wishes = wishFields(game ? [game] : []);
  return Object.fromEntries(
    wordsOf(session, text).map(({ key, text }) => {
      if (key === undefined) throw session.misuse("wish");
      const field = named(key, Object.keys(wishes));
      return field ? [field, typedValue(wishes[field], text)] : [key, text];
    }),
  );
}

function wordsOf(session: Session, text: string): Word[] {
  const words = text.length > MOST_CHARACTERS ? null : [...text.matchAll(WORD)];
  if (!words || words.length > MOST_WORDS) throw session.mistake("too_many_words");
  return words.map(({ 1: key, 2: quoted, 3: bare, index }) => ({
    key,
    text: quoted ?? bare,
    quoted: !bare,
    index,
  }));
}

/** The words before the first setting. */
function plainWords(words: readonly Word[]): string[] {
  const firstSetting = words.findIndex(({ key }) => key !== undefined);
  return words.slice(0, firstSetting === -1 ? undefined : Math.max(1, firstSetting))
    .map(({ text }) => text);
}

/** The length of the longest run of first words that names a game. */
function gameLength({ catalog }: Session, plain: readonly string[]): number {
  return 1 + plain.findLastIndex((_, last) => catalog.find(plain.slice(0, last + 1).join(" ")));
}

function takeGame(session: Session, words: Word[]): Game {
  const plain = plainWords(words);
  const count = gameLength(session, plain);
  words.splice(0, count);
  return readGame(session, plain.slice(0, count || undefined).join(" "));
}

function wishFields(games: readonly Game[]): Fields {
  const shapes = games.map(({ wish }) => wish instanceof z.ZodObject ? wish.shape : {});
  return Object.assign({}, ...shapes, { seat: z.int() });
}

function named(typed: string, names: readonly string[]): string | undefined {
  const wanted = normalizeLine(typed);
  return names.find((name) => name.toLowerCase() === wanted);
}

/** The first reading that the schema accepts. If there is none, the room will name the range. */
function typedValue(schema: z.ZodType, typed: string): unknown {
  const text = typed.normalize("NFKC").replace(/,$/, "");
  const number = /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
  if (
    schema.meta()?.unit === "ms" ||
    schema instanceof z.ZodDefault && z.globalRegistry.get(schema.unwrap())?.unit === "ms"
  ) {
    // How long it may be depends on the room's pace.
    return parseDuration(text) ?? number ?? text;
  }
  const readings = [number, readSwitch(text), text, text.toLowerCase(), text.toUpperCase()];
  return readings.find((value) => value !== undefined && schema.safeParse(value).success) ?? text;
}
