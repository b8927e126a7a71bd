/** How soon a killed server is ready again, as its matches and its history grow. */
import type { Store } from "../actors/store.ts";
import { openSqliteStore } from "../server/store/sqlite/mod.ts";
import { ClosedLoop } from "./duels/closed_loop.ts";
import { jsonContender } from "./duels/contenders.ts";
import { LONG_MATCH } from "./duels/script.ts";
import { addFinished, playOn } from "./duels/stored.ts";
import { progress, type Settings } from "./kit/benchmark.ts";
import { Client, seatGuests } from "./kit/client.ts";
import { startParlor } from "./kit/parlor.ts";
import { atMost, figure, NOISE, type Report } from "./kit/report.ts";
import { median } from "./kit/statistics.ts";
import { scratchFolder } from "./kit/tasks.ts";

const LIVE_MATCHES = 2000;

/** Kills a server whose matches are young, and returns a player's token. */
async function playAndKill(data: string, playMs: number): Promise<string> {
  await using parlor = await startParlor({ data });
  const loop = await ClosedLoop.open(jsonContender("Parlor", parlor, parlor.tcp), LIVE_MATCHES - 1);
  // The newest room is the last to be recovered.
  const [{ token }] = await seatGuests(parlor.tcp, 2, LONG_MATCH);
  await loop.run(playMs);
  return token;
}

/** From the spawn until a player is back in its match. */
async function readyMs(data: string, token: string): Promise<number> {
  const began = performance.now();
  await using parlor = await startParlor({ data });
  const { seat } = await new Client(parlor.tcp).request("resume", { token });
  if (seat === undefined || parlor.recoveredRooms !== LIVE_MATCHES) {
    throw new Error(`${parlor.recoveredRooms} rooms came back, and the seat is ${seat}`);
  }
  return performance.now() - began;
}

export async function recovery({ quick }: Settings): Promise<Report> {
  const { playMs, snapshots, finished, restarts } = quick
    ? { playMs: 1000, snapshots: 1, finished: 5000, restarts: 1 }
    : { playMs: 4000, snapshots: 10, finished: 100_000, restarts: 5 };
  using data = scratchFolder();
  const token = await playAndKill(data.path, playMs);

  async function measure(): Promise<number> {
    const timesMs: number[] = [];
    while (timesMs.length < restarts) timesMs.push(await readyMs(data.path, token));
    return median(timesMs);
  }
  async function measureAfter(
    what: string,
    change: (store: Store) => Promise<void>,
  ): Promise<number> {
    progress(what);
    const store = await openSqliteStore(data.path);
    await change(store).finally(() => store.close());
    return await measure();
  }

  const youngMs = await measure();
  const oldMs = await measureAfter("Playing the matches on", (store) => playOn(store, snapshots));
  const fullMs = await measureAfter(
    "Adding finished ones",
    (store) => addFinished(store, finished),
  );
  return {
    figures: [
      figure("Ready, with young matches", youngMs, "ms", atMost(2000)),
      figure("Ready, with long matches", oldMs, "ms", atMost(2000)),
      figure("Ready, with finished ones too", fullMs, "ms", atMost(2000)),
      figure("With finished ones against without", fullMs / oldMs, "x", atMost(NOISE)),
    ],
  };
}
