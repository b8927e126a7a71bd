import type { Strings } from "../../../games/contract/strings.ts";
import { en } from "./strings/en.ts";
import translations from "../../../languages/all/text.ts";

/** What only the text listener says. */
export const TEXT_STRINGS: Strings = { en, ...translations };
