/** A spreadsheet may split a line at any of these, whatever the file's own separator and quotes. */
const BEFORE_FORMULA = /(?<=^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

/** Text for a CSV cell, with a `'` wherever a spreadsheet might find the start of a formula. */
export function withoutFormulas(text: string): string {
  return text.replace(BEFORE_FORMULA, "'");
}
