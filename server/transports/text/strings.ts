import { type Strings, type Translate } from "../../../games/contract/strings.ts";
import { en } from "./strings/en.ts";
import translations from "../../../languages/all/text.ts";

/** What only the text listener says. */
export const TEXT_STRINGS: Strings = { en, ...translations };

/** How a command is written. One that takes nothing is just its word. */
export function usageOf(command: string, t: Translate): string {
  const key = `usage.${command}`;
  return t(key) === key ? command : t(key);
}
