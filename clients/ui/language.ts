import { createContext } from "preact";
import { useContext, useMemo } from "preact/hooks";
import {
  type Language,
  type Strings,
  type Translate,
  translator,
} from "../../games/contract/strings.ts";
import translations from "../../languages/all/ui.ts";

/** The reader's language. A page that provides none is in English. */
export const LanguageContext = createContext<Language>("en");

/** Translates from `strings` into the reader's language. */
export function useStrings(strings: Strings): Translate {
  const language = useContext(LanguageContext);
  return useMemo(() => translator(language, strings), [language, strings]);
}

export const UI_STRINGS: Strings = {
  en: {
    close: "Close",
    cancel: "Cancel",
    board: "Board",
    step: "Step",
    step_of: "{step} of {steps}",
    play: "Play",
    pause: "Pause",
    previous: "Previous step",
    next: "Next step",
    range: "{least} to {most}",
    or: ", or ",
    must_be: "Must be {range}.",
    must_be_number: "Must be a number.",
  },
  ...translations,
};
