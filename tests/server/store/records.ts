/** Small records for the stores' tests. */
import type { Identity } from "../../../actors/player/store.ts";
import type { Entry, Member } from "../../../actors/room/stored/entries.ts";
import { openedRoom, type RoomState } from "../../../actors/room/stored/state.ts";
import type { Batch, FinishedMatch, Store } from "../../../actors/store.ts";
import { nameKey } from "../../../protocol/names.ts";

export function stateAt(id: string, seq: number): RoomState {
  const spec = { id, name: id, game: "tictactoe", version: 1, options: {}, private: false };
  return { ...openedRoom({ ...spec, queue: null, creator: null, openedAt: 1 }), seq };
}

/** The entries after one `seq` up to another, each marked with its own. */
export function entries(after: number, upTo: number): Entry[] {
  return Array.from({ length: upTo - after }, (_, index) => after + index + 1)
    .map((seq) => ({ type: "action", at: seq, seat: seq % 2, action: { seq } }));
}

export function opening(room: string, key = room): Batch {
  return { room, seq: 0, entries: [], opens: key, snapshot: stateAt(room, 0) };
}

export function moves(room: string, after: number, upTo: number, more: Partial<Batch> = {}): Batch {
  return { room, seq: upTo, entries: entries(after, upTo), ...more };
}

export function member(id: string, registered = true): Member {
  return { id, name: id.toUpperCase(), registered };
}

export function finished(id: string, more: Partial<FinishedMatch> = {}): FinishedMatch {
  return {
    id,
    room: "Den",
    game: "tictactoe",
    version: 1,
    setup: { seed: "s", options: {}, wishes: [null, null], arrivals: [0, 1], previous: null },
    members: [member("ann"), member("bob")],
    result: { winners: [0], reason: "line" },
    rated: true,
    startedAt: 10,
    endedAt: 20,
    beganSeq: 0,
    endedSeq: 3,
    ...more,
  };
}

/** Plays a match in a room of its own, which then closes. */
export async function play(store: Store, match: FinishedMatch): Promise<void> {
  const room = crypto.randomUUID();
  await store.commit([opening(room, nameKey(match.room))]);
  await store.commit([moves(room, 0, match.endedSeq, { finished: [match], closes: true })]);
}

export function claim(store: Store, id: string, name = id.toUpperCase()) {
  return store.claimName({ id, name, lang: "en", views: false, tokenHash: `t-${id}` }, 1000);
}

export async function guest(store: Store, id: string): Promise<Identity> {
  const identity = await claim(store, id);
  if (typeof identity === "string" || "looksLike" in identity) {
    throw new Error(`The name of ${id} is taken: ${JSON.stringify(identity)}`);
  }
  return identity;
}

export async function accounts(store: Store, ...ids: string[]): Promise<void> {
  for (const id of ids) await store.setPassword((await guest(store, id)).id, `p-${id}`);
}

export function scratchFolder(): { path: string } & Disposable {
  const path = Deno.makeTempDirSync({ prefix: "parlor-" });
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}
