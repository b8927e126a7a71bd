import { inEveryLanguage, type Strings, type Translate } from "../../../games/contract/strings.ts";
import { en } from "./strings/en.ts";
import { pt } from "./strings/pt.ts";
import { zh } from "./strings/zh.ts";

/** What only the text listener says. */
export const TEXT_STRINGS: Strings = inEveryLanguage(en, { pt, zh });

/** How a command is written. One that takes nothing is just its word. */
export function usageOf(command: string, t: Translate): string {
  return Object.hasOwn(en, `usage.${command}`) ? t(`usage.${command}`) : command;
}
