import { type Refusal, refuse } from "./errors.ts";
import { LIMITS } from "./limits.ts";

// deno-lint-ignore no-control-regex
const ESCAPE_SEQUENCE = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]/g;
const BREAK = /[\t\n\v\f\r\x85\p{Zl}\p{Zp}]+/gu;
const UNSAFE = /[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;

/** What someone typed, without anything that a terminal would obey rather than show. */
export function plainText(text: string): string {
  return text.replace(ESCAPE_SEQUENCE, "").replace(BREAK, " ").replace(UNSAFE, "");
}

/** The form in which names are compared: case, Unicode form and invisible marks aside. */
export function nameKey(name: string): string {
  // Going by way of upper case also folds ß into ss and ς into σ.
  const folded = name.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase();
  return folded.replace(INVISIBLE, "").normalize("NFKC").replace(/\s+/g, " ").trim();
}

/** The form in which names are searched, so that `joao` finds João. */
export function searchKey(name: string): string {
  return nameKey(name).normalize("NFD").replace(/[\u0300-\u036f]/g, "").normalize("NFC");
}

/** The form in which students' numbers are compared. A spreadsheet may rewrite `01234` as `1,234.0`. */
export function numberKey(number: string): string {
  const key = nameKey(number);
  return /^[\d., ]+$/.test(key) ? key.replace(/^0+(?=\d)|[.,]00?$|[., ](?=\d{3})/g, "") : key;
}

export function botName(number: number): string {
  return `Bot ${number}`;
}

/** Whether a person with this name would pass for a bot. */
export function isBotName(name: string): boolean {
  return /^bot \p{Nd}+$/u.test(nameKey(name));
}

/** A player's or a room's name as it will be shown, or why it will not do. */
export function cleanName(typed: string): { readonly name: string } | Refusal {
  const name = plainText(typed).normalize("NFC").replace(/\s+/g, " ").trim();
  // A URL cannot carry "." or ".." as a path segment, so an operator could not reach such a name.
  // The Braille blank is no space to Unicode, but shows as one.
  if (/^(\.{0,2}|[\s\u2800]+)$/.test(nameKey(name))) return refuse("bad_request", "empty_name");
  if ([...name].length > LIMITS.nameLength) {
    return refuse("too_long", "long_name", { limit: LIMITS.nameLength });
  }
  return { name };
}

/** A chat line as it will be shown, or why it will not do. */
export function cleanChat(typed: string): { readonly text: string } | Refusal {
  const text = plainText(typed).trim();
  if (text === "") return refuse("bad_request", "empty_chat");
  if ([...text].length > LIMITS.chatLength) {
    return refuse("too_long", "long_chat", { limit: LIMITS.chatLength });
  }
  return { text };
}

/** A name that tells its bearer from a namesake, such as `Gina-48213`. */
export function withSuffix(name: string, suffix: string): string {
  return `${[...name].slice(0, LIMITS.nameLength - suffix.length - 1).join("")}-${suffix}`;
}

/** Phones and word processors curl the apostrophe, and some keyboards give an accent for it. */
export function withPlainApostrophes(name: string): string {
  return name.replace(/[‘’ʼ´`＇]/g, "'");
}
