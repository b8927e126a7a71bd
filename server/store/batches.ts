/** What every store needs to know of a batch. */
import { getLogger } from "@logtape/logtape";
import type { RoomState } from "../../actors/room/stored/state.ts";
import type { Batch } from "../../actors/store.ts";

const log = getLogger(["parlor", "store"]);

/** The `seq` that the room must be at for the batch to follow on it. */
export function seqBefore({ seq, entries }: Batch): number {
  return seq - entries.length;
}

/**
 * Whether a batch went through, given its room if that is open and awake, or else null. A room has
 * one batch in flight, so nothing later can have moved it on.
 */
export function reflects(room: { seq: number; chat: string | null } | null, batch: Batch): boolean {
  if (batch.closes || batch.sleeps) return room === null;
  return !!room && room.seq >= batch.seq &&
    (!batch.chat || room.chat === JSON.stringify(batch.chat));
}

/** Null if the game's state is not JSON. The room then recovers from an older one and its entries. */
export function snapshotText(snapshot: RoomState): string | null {
  try {
    return JSON.stringify(snapshot);
  } catch (error) {
    const { game, name } = snapshot.spec;
    log.error("The state of {game} in room {name} is not JSON: {error}", { game, name, error });
    return null;
  }
}
