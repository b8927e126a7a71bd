/** Brings a full screen up to date by writing only what has changed. */

export const [SHOW_CURSOR, HIDE_CURSOR] = ["\x1b[?25h", "\x1b[?25l"];

export interface Frame {
  /** Exactly as many as the terminal has rows, none wider than it. */
  readonly lines: readonly string[];
  /** The caret's column on the last line, while something is being typed. */
  readonly caret?: number;
}

/** The codes that turn the lines `shown` into the frame. With none shown, the screen is cleared. */
export function repaint(shown: readonly string[], { lines, caret }: Frame): string {
  const changes = lines.flatMap((line, row) =>
    line === (shown[row] ?? "") ? [] : `\x1b[${row + 1};1H\x1b[2K${line}`
  );
  if (shown.length === 0) changes.unshift("\x1b[2J");
  if (caret !== undefined) changes.push(`\x1b[${lines.length};${caret + 1}H${SHOW_CURSOR}`);
  return changes.length > 0 ? HIDE_CURSOR + changes.join("") : "";
}

/** Cuts lines off, or adds empty ones, to make `rows` of them. */
export function toRows(lines: readonly string[], rows: number): string[] {
  return Array.from({ length: rows }, (_, row) => lines[row] ?? "");
}
