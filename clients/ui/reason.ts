import { type Language, translator } from "../../games/contract/strings.ts";
import type { GameInfo } from "../../protocol/records.ts";
import { SHARED_STRINGS } from "../../protocol/strings.ts";

/** Why a match ended. For a game that the server does not list, the code stands in for words. */
export function reasonText(game: GameInfo | undefined, reason: string, language: Language): string {
  if (game && Object.hasOwn(game.reasons, reason)) return game.reasons[reason];
  const key = `reason.${reason}`;
  const words = translator(language, SHARED_STRINGS)(key);
  return words === key ? reason.replaceAll("_", " ") : words;
}
