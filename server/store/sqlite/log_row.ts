/** A row of the log: a line for each batch, so that it can be cut up without parsing the entries. */
import { DamageError } from "./damage.ts";

export interface Logged {
  readonly room: number;
  readonly seq: number;
  readonly count: number;
  /** As `entriesText` gives it. */
  readonly text: string;
}

const LINE = /^(\d+) (\d+) (\d+) /;

export function logLine({ room, seq, count, text }: Logged): string {
  return `${room} ${seq} ${count} ${text}\n`;
}

export function parseLogRow(row: string): Logged[] {
  if (row.startsWith("[")) return parseFormat1(row);
  return row.split("\n").filter(Boolean).map((line) => {
    const found = LINE.exec(line);
    if (!found) throw new DamageError("the log has a line that is no batch");
    const [head, room, seq, count] = found;
    return { room: +room, seq: +seq, count: +count, text: line.slice(head.length) };
  });
}

function parseFormat1(row: string): Logged[] {
  return (JSON.parse(row) as [number, number, unknown[]][]).map(([room, seq, entries]) => (
    { room, seq, count: entries.length, text: JSON.stringify(entries).slice(1, -1) }
  ));
}
