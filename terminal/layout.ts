/** Fits text to a terminal's columns. Colour codes take no room, and a CJK character takes two. */
import { COLOUR_CODE, type Glyph, glyphsOf, RESET, widthOf } from "../games/kit/columns.ts";

export { charactersOf, clip, widthOf } from "../games/kit/columns.ts";

const CANNOT_BEGIN_LINE = /^[\p{Pe}\p{Pf}，。、；：！？…,.;:!?]/u;
const CANNOT_END_LINE = /^[\p{Ps}\p{Pi}]/u;

/** Fills text up to `columns` with spaces. Wider text is left as it is. */
export function pad(text: string, columns: number, align: "left" | "right" = "left"): string {
  const spaces = " ".repeat(Math.max(0, columns - widthOf(text)));
  return align === "left" ? text + spaces : spaces + text;
}

/**
 * Breaks text into lines of at most `columns`: at its own line breaks, at spaces, between CJK
 * characters, and within a word only if it must. Each line carries its own colour codes, and those
 * that continue a paragraph begin with `indent` spaces.
 */
export function wrap(text: string, columns: number, indent = 0): string[] {
  return text.split("\n").flatMap((paragraph) =>
    widthOf(paragraph) <= columns
      ? paragraph
      : carryColours(breakLines(glyphsOf(paragraph), columns, indent))
  );
}

function breakLines(glyphs: readonly Glyph[], columns: number, indent: number): string[] {
  const lines: string[] = [];
  for (let start = 0; start < glyphs.length;) {
    const margin = lines.length === 0 ? 0 : Math.min(indent, columns >> 1);
    const end = lineEnd(glyphs, start, columns - margin);
    const line = glyphs.slice(start, end).map(({ text }) => text).join("");
    lines.push((" ".repeat(margin) + line).trimEnd());
    start = end;
    while (glyphs[start]?.text === " ") start++;
  }
  return lines;
}

function lineEnd(glyphs: readonly Glyph[], start: number, room: number): number {
  let lastBreak = 0;
  for (let index = start; index < glyphs.length; index++) {
    if (index > start && mayBreak(glyphs[index - 1], glyphs[index])) lastBreak = index;
    room -= glyphs[index].width;
    if (room < 0) return lastBreak || Math.max(index, start + 1);
  }
  return glyphs.length;
}

function mayBreak(before: Glyph, after: Glyph): boolean {
  if (before.text === " " || after.text === " ") return before.text !== after.text;
  if (CANNOT_END_LINE.test(before.text) || CANNOT_BEGIN_LINE.test(after.text)) return false;
  return after.width > 0 && (before.width === 2 || after.width === 2);
}

function carryColours(lines: readonly string[]): string[] {
  let codes = "";
  return lines.map((line) => {
    const opened = codes + line;
    codes += line.split(COLOUR_CODE).filter((_, index) => index % 2 === 1).join("");
    return codes === "" ? opened : opened + RESET;
  });
}

/** Lines cells up in columns. The last cell of a row wraps under itself. */
export function table(rows: readonly (readonly string[])[], columns: number): string[] {
  const widths = (rows[0] ?? []).map((_, index) =>
    Math.max(...rows.map((row) => widthOf(row[index])))
  );
  return rows.flatMap((row) => {
    const cells = row.map((cell, index) => pad(cell, widths[index] + 2));
    const head = "  " + cells.slice(0, -1).join("");
    return wrap((head + row[row.length - 1]).trimEnd(), columns, widthOf(head));
  });
}

/** Puts entries, `gap` spaces apart, on as few lines as hold them, breaking none. */
export function fill(entries: readonly string[], columns: number, gap: number): string[] {
  const lines: string[] = [];
  for (const entry of entries) {
    const longer = lines.at(-1) + " ".repeat(gap) + entry;
    if (lines.length > 0 && widthOf(longer) <= columns) lines[lines.length - 1] = longer;
    else lines.push(entry);
  }
  return lines;
}
