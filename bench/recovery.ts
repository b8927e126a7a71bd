/** How soon a killed server is ready again, as its matches and its history grow. */
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Store } from "../actors/store.ts";
import { openSqliteStore } from "../server/store/sqlite/mod.ts";
import { ClosedLoop } from "./duels/closed_loop.ts";
import { jsonContender } from "./duels/contenders.ts";
import { LONG_MATCH } from "./duels/script.ts";
import { addFinished, playOn } from "./duels/stored.ts";
import { progress, type Settings } from "./kit/benchmark.ts";
import { Client, seatGuests } from "./kit/client.ts";
import { startParlor } from "./kit/parlor.ts";
import { atMost, type Figure, figure, NOISE, type Report } from "./kit/report.ts";
import { median } from "./kit/statistics.ts";
import { scratchFolder } from "./kit/tasks.ts";

const LIVE_MATCHES = 2000;

/** Kills a server whose matches are young, and returns a player's token. */
async function playAndKill(data: string, playMs: number, checkout?: string): Promise<string> {
  await using parlor = await startParlor({ data, checkout });
  const loop = await ClosedLoop.open(jsonContender("Parlor", parlor, parlor.tcp), LIVE_MATCHES - 1);
  // The newest room is the last to be recovered.
  const [{ token }] = await seatGuests(parlor.tcp, 2, LONG_MATCH);
  await loop.run(playMs);
  return token;
}

/** From the spawn until a player is back in its match. */
async function readyMs(data: string, token: string, checkout?: string): Promise<number> {
  const began = performance.now();
  await using parlor = await startParlor({ data, checkout });
  const { seat } = await new Client(parlor.tcp).request("resume", { token });
  if (seat === undefined || parlor.recoveredRooms !== LIVE_MATCHES) {
    throw new Error(`${parlor.recoveredRooms} rooms came back, and the seat is ${seat}`);
  }
  return performance.now() - began;
}

/** Long matches in another checkout's own format, played on by its own code. */
async function ageIn(checkout: string, data: string, snapshots: number): Promise<void> {
  const load = (path: string) => import(pathToFileURL(resolve(checkout, path)).href);
  const store: Store = await (await load("server/store/sqlite/mod.ts")).openSqliteStore(data);
  await (await load("bench/duels/stored.ts")).playOn(store, snapshots).finally(() => store.close());
}

export async function recovery({ quick, against }: Settings): Promise<Report> {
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

  /** The two take turns, so that a slow spell of the machine falls on both. */
  async function compare(checkout: string): Promise<Figure[]> {
    using theirs = scratchFolder();
    const theirToken = await playAndKill(theirs.path, playMs, checkout);
    await ageIn(checkout, theirs.path, snapshots);
    const shares: number[] = [];
    while (shares.length < 2 * restarts) {
      shares.push(
        await readyMs(data.path, token) / await readyMs(theirs.path, theirToken, checkout),
      );
    }
    return [
      figure("With long matches, against the other Parlor", median(shares), "x", atMost(0.5)),
    ];
  }

  const youngMs = await measure();
  const oldMs = await measureAfter("Playing the matches on", (store) => playOn(store, snapshots));
  const compared = against ? await compare(against) : [];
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
      ...compared,
    ],
  };
}
