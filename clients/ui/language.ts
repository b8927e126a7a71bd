import { createContext } from "preact";
import { useContext, useMemo } from "preact/hooks";
import {
  type Language,
  section,
  type Strings,
  type Translate,
  translator,
} from "../../games/contract/strings.ts";
import { SHARED_STRINGS } from "../../protocol/strings.ts";

/** The reader's language. A page that provides none is in English. */
export const LanguageContext = createContext<Language>("en");

/** Translates from `strings` into the reader's language. */
export function useStrings(strings: Strings): Translate {
  const language = useContext(LanguageContext);
  return useMemo(() => translator(language, strings), [language, strings]);
}

export const UI_STRINGS: Strings = section(SHARED_STRINGS, "ui.");
