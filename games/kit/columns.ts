/** Measures text in a terminal's columns. Colour codes take no room, and a CJK character takes two. */
import stringWidth from "string-width";

// deno-lint-ignore no-control-regex
export const COLOUR_CODE = /(\x1b\[[\d;]*m)/;
export const RESET = "\x1b[0m";
const COLOUR_CODES = new RegExp(COLOUR_CODE, "g");
const ASCII = /^[ -~]*$/;
const graphemes = new Intl.Segmenter();

/** A character as people count them, or a colour code. */
export interface Glyph {
  readonly text: string;
  readonly width: number;
}

/** How many columns the text takes. */
export function widthOf(text: string): number {
  const bare = text.replace(COLOUR_CODES, "");
  return ASCII.test(bare) ? bare.length : stringWidth(bare);
}

/** The characters as people count them: an accent or an emoji's parts stay together. */
export function charactersOf(text: string): string[] {
  return ASCII.test(text) ? [...text] : Array.from(graphemes.segment(text), (one) => one.segment);
}

export function glyphsOf(text: string): Glyph[] {
  return text.split(COLOUR_CODE).flatMap((part, index) =>
    index % 2 === 1
      ? { text: part, width: 0 }
      : charactersOf(part).map((text) => ({ text, width: widthOf(text) }))
  );
}

/** Cuts text down to `columns`, ending it with `ellipsis` if anything was cut. */
export function clip(text: string, columns: number, ellipsis = ""): string {
  if (widthOf(text) <= columns) return text;
  let room = columns - widthOf(ellipsis);
  let kept = "";
  for (const glyph of glyphsOf(text)) {
    room -= glyph.width;
    if (room < 0) break;
    kept += glyph.text;
  }
  return kept + ellipsis + (COLOUR_CODE.test(kept) ? RESET : "");
}

/** Cuts a name down to `columns`, and ends it with `~` if it was cut. */
export function clipName(name: string, columns: number): string {
  return clip(name, columns, "~");
}

/** Sets a panel to the right of a board whose lines are all equally wide. */
export function sideBySide(board: readonly string[], panel: readonly string[]): string[] {
  const blank = " ".repeat(widthOf(board[0]));
  return Array.from(
    { length: Math.max(board.length, panel.length) },
    (_, index) => `${board[index] ?? blank}  ${panel[index] ?? ""}`.trimEnd(),
  );
}
