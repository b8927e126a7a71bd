import {
  type Language,
  type Strings,
  type Translate,
  translator,
} from "../games/contract/strings.ts";
import { paintAnsi, paintPlain, type Reader } from "../games/contract/text.ts";
import { namesBySeat } from "../protocol/room_copy.ts";
import { SHARED_STRINGS } from "../protocol/strings.ts";

/** How someone wants text to look. */
export interface TextSettings {
  readonly language: Language;
  readonly color: boolean;
}

/** Translates from `tables`, then from the shared strings. */
export function terminalTranslator(language: Language, ...tables: readonly Strings[]): Translate {
  return translator(language, ...tables, SHARED_STRINGS);
}

/** The reader that a game's text and `wording.ts` take, for a room's state or a replay's frame. */
export function readerFor(
  room: {
    readonly seat?: number | null;
    readonly result?: unknown;
    readonly players: readonly { seat: number; name: string }[];
  },
  game: { readonly strings: Strings } | undefined,
  { language, color }: TextSettings,
): Reader {
  return {
    seat: room.seat ?? null,
    names: namesBySeat(room.players),
    over: room.result !== undefined,
    t: game ? terminalTranslator(language, game.strings) : terminalTranslator(language),
    paint: color ? paintAnsi : paintPlain,
  };
}
