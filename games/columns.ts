/** Lays out text boards by terminal columns, in which a CJK character takes two. */
import stringWidth from "string-width";

/** Cuts a name down to `columns`, and ends it with `~` if it was cut. */
export function clip(name: string, columns: number): string {
  if (stringWidth(name) <= columns) return name;
  const letters = [...name];
  while (stringWidth(letters.join("")) >= columns) letters.pop();
  return `${letters.join("")}~`;
}

/** Sets a panel to the right of a board whose lines are all equally wide. */
export function sideBySide(board: readonly string[], panel: readonly string[]): string[] {
  const blank = " ".repeat(stringWidth(board[0]));
  return Array.from(
    { length: Math.max(board.length, panel.length) },
    (_, index) => `${board[index] ?? blank}  ${panel[index] ?? ""}`.trimEnd(),
  );
}
