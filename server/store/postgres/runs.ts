/** Reading a span of a room's entries, in the same statement as the row that names the span. */
import type { Entry } from "../../../actors/room/stored/entries.ts";
import type { Query } from "./database.ts";

/** SQL for the runs that overlap a span, as one JSON text. The arguments are columns. */
export function runsBetween(room: string, after: string, upTo: string): string {
  return `(SELECT concat('[', string_agg(format('[%s,%s]', after_seq, entries), ',' ORDER BY last_seq), ']')
    FROM parlor.runs WHERE runs.room = ${room} AND last_seq > ${after} AND after_seq < ${upTo}
      AND last_seq <= (SELECT min(last_seq) FROM parlor.runs WHERE runs.room = ${room} AND last_seq >= ${upTo}))`;
}

/** The entries after one `seq`, up to and with another, out of that text. */
export function entriesBetween(runs: string, after: number, upTo: number): Entry[] {
  const entries = (JSON.parse(runs) as [number, Entry[]][])
    .flatMap(([before, run]) => run.slice(Math.max(0, after - before), upTo - before));
  if (entries.length === upTo - after) return entries;
  throw new Error(`The journal lacks entries between ${after} and ${upTo}`);
}

export async function readEntries(
  query: Query,
  room: string,
  after: number,
  upTo: number,
): Promise<Entry[]> {
  const select = `SELECT ${runsBetween("$room", "$after", "$upTo")} AS runs`;
  const [{ runs }] = await query<{ runs: string }>(select, { room, after, upTo });
  return entriesBetween(runs, after, upTo);
}
