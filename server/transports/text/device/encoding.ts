/** Reads a line in whichever encoding the terminal uses. */
import type { Language } from "../../../../games/contract/strings.ts";

export type Encoding = "UTF-8" | "Latin-1" | "GBK";

const DECODERS: Record<Encoding, TextDecoder> = {
  "UTF-8": new TextDecoder("utf-8", { fatal: true }),
  "Latin-1": new TextDecoder("latin1", { fatal: true }),
  "GBK": new TextDecoder("gbk", { fatal: true }),
};

/**
 * Most bytes are valid in both older encodings. Read as Latin-1, Chinese gives signs and long runs
 * of accents, while a western word has at most two accents in a row (`ção`), next to plain letters.
 */
const NOT_WESTERN = /[^\0-\x7fÀ-ÖØ-öø-þªº]|[^\0-\x7f]{3}|(?<![a-z])[^\0-\x7f]{2}(?![a-z])/i;

/** UTF-8 if the bytes are that, and otherwise the likelier of Latin-1 and GBK. */
export function decodeLine(
  bytes: Uint8Array,
  language: Language,
): { readonly text: string; readonly encoding: Encoding } {
  const utf8 = decode(bytes, "UTF-8");
  if (utf8 !== null) return { text: utf8, encoding: "UTF-8" };
  const western = DECODERS["Latin-1"].decode(bytes);
  const chinese = language === "zh" || NOT_WESTERN.test(western) ? decode(bytes, "GBK") : null;
  return chinese === null
    ? { text: western, encoding: "Latin-1" }
    : { text: chinese, encoding: "GBK" };
}

function decode(bytes: Uint8Array, encoding: Encoding): string | null {
  try {
    return DECODERS[encoding].decode(bytes);
  } catch {
    return null;
  }
}
