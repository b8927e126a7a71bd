import { type Entry, matchInputs } from "../../actors/room/stored/entries.ts";
import type { FinishedMatch, RecordedMatch, TakeInputs } from "../../actors/store.ts";
import type { MatchInput } from "../../games/engine/match.ts";
import { letOthersRun } from "./slices.ts";

const ENTRIES_A_SLICE = 1024;

/** Reads a match's inputs a slice at a time, so that a long one holds up nobody. */
export async function withInputs<Room>(
  row: { readonly room: Room; readonly record: string } | null | undefined,
  entriesBetween: (room: Room, after: number, upTo: number) => Entry[] | Promise<Entry[]>,
  take: TakeInputs | undefined,
): Promise<RecordedMatch | null> {
  if (!row) return null;
  const match: FinishedMatch = JSON.parse(row.record);
  const inputs: MatchInput[] = [];
  for (let after = match.beganSeq; after < match.endedSeq; after += ENTRIES_A_SLICE) {
    if (after > match.beganSeq) await letOthersRun();
    const upTo = Math.min(after + ENTRIES_A_SLICE, match.endedSeq);
    const entries = await entriesBetween(row.room, after, upTo);
    const slice = matchInputs(entries);
    if (take) take(slice, entries.filter(({ before }) => before).map(({ before }) => before!));
    else inputs.push(...slice);
  }
  return { ...match, inputs };
}
