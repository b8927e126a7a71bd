/** Ages a stopped server's data through the store's interface, far faster than play would. */
import { restoreRoom } from "../../actors/room/recovery.ts";
import type { Entry } from "../../actors/room/stored/entries.ts";
import { openedRoom, type RoomState, taken } from "../../actors/room/stored/state.ts";
import type { Batch, FinishedMatch, Store } from "../../actors/store.ts";
import type { Game } from "../../games/contract/game.ts";
import { viewOf } from "../../games/engine/match.ts";
import { tictactoe } from "../../games/tictactoe/game.ts";
import type { View } from "../../games/tictactoe/schema.ts";
import { DRAWN_ROUND, movesMade, scripted } from "./script.ts";

const GAME: Game = tictactoe;
/** As a room does it. */
const SNAPSHOT_EVERY = 100;
const MATCHES_PER_COMMIT = 1000;

async function commit(store: Store, batches: readonly Batch[]): Promise<void> {
  const refused = await store.commit(batches);
  if (refused.length > 0) throw new Error(`The store turned down ${refused.length} batches`);
}

async function restored(store: Store, id: string): Promise<RoomState> {
  return restoreRoom(GAME, (await store.openRoom(id))!).room;
}

function scriptedEntries(first: number, count: number, at: number): Entry[] {
  return Array.from({ length: count }, (_, index) => first + index)
    .map((move) => ({ type: "action", at, seat: move % 2, action: scripted(move) }));
}

function nextMoves({ match }: RoomState, count: number): Entry[] {
  return scriptedEntries(
    movesMade(viewOf(GAME, match!, null) as View),
    count,
    match!.now,
  );
}

/** Plays each open room on by so many snapshots, and then up to the brink of the next. */
export async function playOn(store: Store, snapshots: number): Promise<void> {
  const rooms = await Promise.all((await store.openRooms()).map(({ id }) => restored(store, id)));
  for (let left = snapshots; left >= 0; left--) {
    await commit(
      store,
      rooms.map((before, at) => {
        const entries = nextMoves(before, left > 0 ? SNAPSHOT_EVERY : SNAPSHOT_EVERY - 1);
        const after = rooms[at] = restoreRoom(GAME, { snapshot: before, entries }).room;
        const snapshot = left > 0 ? after : undefined;
        return { room: after.spec.id, seq: after.seq, entries, snapshot };
      }),
    );
  }
}

/** Adds drawn matches of one round, each in a room of its own that has closed. */
export async function addFinished(store: Store, count: number): Promise<void> {
  const model = await restored(store, (await store.openRooms())[0].id);
  const entries = scriptedEntries(0, DRAWN_ROUND.length, 0);
  const record = (id: string): FinishedMatch => ({
    id,
    room: id,
    game: GAME.id,
    version: GAME.version,
    setup: { ...model.header!.setup, options: { rounds: 1 } },
    members: taken(model).map(({ member }) => member),
    result: { winners: [], reason: "draw" },
    rated: false,
    startedAt: Date.now(),
    endedAt: Date.now(),
    beganSeq: 0,
    endedSeq: entries.length,
  });
  const opening = (id: string): Batch => {
    const snapshot = openedRoom({ ...model.spec, id, name: id });
    return { room: id, seq: 0, entries: [], opens: id, snapshot };
  };
  const closing = (id: string): Batch => {
    return { room: id, seq: entries.length, entries, finished: [record(id)], closes: true };
  };
  for (let added = 0; added < count; added += MATCHES_PER_COMMIT) {
    const ids = Array.from({ length: MATCHES_PER_COMMIT }, (_, at) => `past${added + at}`);
    await commit(store, ids.map(opening));
    await commit(store, ids.map(closing));
  }
}
