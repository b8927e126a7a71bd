import { type Strings } from "../../games/contract/strings.ts";
import { en } from "./strings/en.ts";
import translations from "../../languages/all/page.ts";

export const STRINGS: Strings = { en, ...translations };
