import { inEveryLanguage, type Strings } from "../../games/contract/strings.ts";
import { en } from "./strings/en.ts";
import { pt } from "./strings/pt.ts";
import { zh } from "./strings/zh.ts";

export const STRINGS: Strings = inEveryLanguage(en, { pt, zh });
