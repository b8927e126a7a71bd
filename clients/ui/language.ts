import { createContext } from "preact";
import { useContext, useMemo } from "preact/hooks";
import {
  inEveryLanguage,
  type Language,
  type Strings,
  type Translate,
  translator,
} from "../../games/contract/strings.ts";

/** The reader's language. A page that provides none is in English. */
export const LanguageContext = createContext<Language>("en");

/** Translates from `strings` into the reader's language. */
export function useStrings(strings: Strings): Translate {
  const language = useContext(LanguageContext);
  return useMemo(() => translator(language, strings), [language, strings]);
}

export const UI_STRINGS: Strings = inEveryLanguage({
  close: "Close",
  cancel: "Cancel",
  board: "Board",
  step: "Step",
  step_of: "{step} of {steps}",
  play: "Play",
  pause: "Pause",
  previous: "Previous step",
  next: "Next step",
}, {
  pt: {
    close: "Fechar",
    cancel: "Cancelar",
    board: "Tabuleiro",
    step: "Passo",
    step_of: "{step} de {steps}",
    play: "Reproduzir",
    pause: "Pausar",
    previous: "Passo anterior",
    next: "Próximo passo",
  },
  zh: {
    close: "关闭",
    cancel: "取消",
    board: "棋盘",
    step: "步骤",
    step_of: "{step} / {steps}",
    play: "播放",
    pause: "暂停",
    previous: "上一步",
    next: "下一步",
  },
});
