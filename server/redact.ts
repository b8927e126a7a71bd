const BLANK = "********";
/** To the string's closing quote, or in a broken line to its end. */
const SECRET_FIELD = /(["']?(?:password|old|token)["']?\s*[:=]\s*)(?:"(?:[^"\\]|\\.)*"?|[^,}]*)/gi;
/** Wherever it stands, and even if mistyped by a character or two. */
const TOKEN = /\b(?=[a-z]*\d)[a-z\d]{15,18}\b|(?<=\bresume\s+)[a-z\d]{8,}/gi;

/** A traced line without its passwords and tokens. It may be anything but well-formed. */
export function redact(line: string): string {
  return line.replace(SECRET_FIELD, `$1"${BLANK}"`).replace(TOKEN, BLANK);
}
