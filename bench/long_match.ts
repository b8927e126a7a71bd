import { openedRoom } from "../actors/room/stored/state.ts";
import type { Entry } from "../actors/room/stored/entries.ts";
import type { FinishedMatch } from "../actors/store.ts";
import { tictactoe } from "../games/tictactoe/game.ts";
import { openSqliteStore } from "../server/store/sqlite/mod.ts";
import { scripted } from "./duels/script.ts";

const MOVES_A_COMMIT = 500;

/** Stores one finished match of so many moves, far faster than play would. Returns its id. */
export async function storeLongMatch(folder: string, moves: number): Promise<string> {
  const [id, options] = ["longmatch", { rounds: moves }];
  const rules = { game: tictactoe.id, version: tictactoe.version };
  const spec = {
    id,
    name: id,
    ...rules,
    options,
    private: false,
    queue: null,
    creator: null,
    openedAt: 0,
  };
  const match: FinishedMatch = {
    id,
    room: id,
    ...rules,
    setup: { seed: id, options, wishes: [null, null], arrivals: [0, 1], previous: null },
    members: ["a", "b"].map((name) => ({ id: name, name, registered: false })),
    result: { winners: [], reason: "closed" },
    rated: false,
    startedAt: Date.now(),
    endedAt: Date.now(),
    beganSeq: 0,
    endedSeq: moves,
  };
  const store = await openSqliteStore(folder);
  try {
    await store.commit([{ room: id, seq: 0, entries: [], opens: id, snapshot: openedRoom(spec) }]);
    for (let made = 0; made < moves; made += MOVES_A_COMMIT) {
      const entries = Array.from({ length: MOVES_A_COMMIT }, (_, index): Entry => {
        return { type: "action", at: 0, seat: (made + index) % 2, action: scripted(made + index) };
      });
      await store.commit([{ room: id, seq: made + MOVES_A_COMMIT, entries }]);
    }
    await store.commit([{ room: id, seq: moves, entries: [], finished: [match], closes: true }]);
  } finally {
    await store.close();
  }
  return id;
}
