/** What every store needs to know of a batch. */
import type { Batch } from "../../actors/store.ts";

/** The `seq` that the room must be at for the batch to follow on it. */
export function seqBefore({ seq, entries }: Batch): number {
  return seq - entries.length;
}

/**
 * Whether a batch went through, given its room's `seq` if the room is open, or null if it is not.
 * A room has one batch in flight, so nothing later can have moved it on.
 */
export function reflects(openAtSeq: number | null, batch: Batch): boolean {
  return batch.closes ? openAtSeq === null : openAtSeq !== null && openAtSeq >= batch.seq;
}
