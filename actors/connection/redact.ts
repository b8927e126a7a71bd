import { ALPHABET } from "../random_text.ts";

const BLANK = "********";
/** To the string's closing quote, or in a broken line to its end. The name may be misspelt. */
const SECRET_FIELD =
  /((?:pas{1,2}w\w{0,8}|\bpass|pwd|\bold|token)["']?\s*[:=]\s*)(?:"(?:[^"\\]|\\.)*"?|[^,}]*)/gi;
/** A text command, sent to a port that does not know it. */
const SECRET_COMMAND = /^(\s*(?:login\s+\S+|authenticate|register|unregister|password)\s+)\S.*/i;
/** Wherever it stands, even right after an escape code. */
const TOKEN = new RegExp(`[${ALPHABET}]{16,}`, "g");
const MISTYPED_TOKEN = /\b(?=[a-z]{0,17}\d)[a-z\d]{15,18}\b|(?<=\bresume\s{1,8})[a-z\d]{8,}/gi;

/** A traced line without its passwords and tokens. It may be anything but well-formed. */
export function redact(line: string): string {
  // A long run of digits is a number.
  const blank = (found: string): string => /^\d+$/.test(found) ? found : BLANK;
  return line.replace(SECRET_FIELD, `$1"${BLANK}"`).replace(SECRET_COMMAND, `$1${BLANK}`)
    .replace(MISTYPED_TOKEN, blank).replace(TOKEN, blank);
}
