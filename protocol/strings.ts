import type { Refusal } from "../games/contract/game.ts";
import {
  type Language,
  type Strings,
  type Translate,
  translator,
  type Values,
} from "../games/contract/strings.ts";
import type { ErrorMessage, Notice } from "./messages.ts";
import { plainText } from "./names.ts";
import type { RequestId } from "./requests.ts";
import { en } from "./strings/en.ts";
import translations from "../languages/all/shared.ts";

/** What the server and all front ends say alike, and that does not belong to one game. */
export const SHARED_STRINGS: Strings = { en, ...translations };

type NoticeCodeOf<Key> = Key extends `notice.${infer Code}` ? Code : never;
export type NoticeCode = NoticeCodeOf<keyof typeof en>;

/** Translates a game's strings, and where it has none of its own, the core ones. */
export function translatorFor(language: Language, game?: { strings: Strings }): Translate {
  return translator(language, game?.strings ?? SHARED_STRINGS, SHARED_STRINGS);
}

/** An option's description is its name, and after a colon or a semicolon its details. */
export function optionNames(ids: readonly string[], t: Translate): string {
  return ids.map((id) => {
    const words = t(`option.${id}`);
    return words === `option.${id}` ? id : words.split(/[:;：；]/)[0];
  }).join(t("list.separator"));
}

export function errorMessage(refusal: Refusal, t: Translate, id?: RequestId): ErrorMessage {
  // No form can foresee this refusal, so it names the options as a form does.
  const values = refusal.why === "option_not_taken"
    ? { ...refusal.values, option: optionNames(String(refusal.values?.option).split(", "), t) }
    : refusal.values;
  // The values may repeat what the client sent.
  const message = plainText(t(refusal.why ?? refusal.refused, values)).trim();
  return { type: "error", ...id !== undefined && { id }, code: refusal.refused, message };
}

/** `why` is the key of closer words than the code's own. */
export function noticeMessage(
  code: NoticeCode,
  t: Translate,
  values?: Values,
  why?: string,
): Notice {
  return { type: "notice", code, message: plainText(t(why ?? `notice.${code}`, values)).trim() };
}
