/** What slow games cost while nobody plays them, and how soon one opens. */
import type { Batch } from "../actors/store.ts";
import { openSqliteStore } from "../server/store/sqlite/mod.ts";
import { progress, type Settings } from "./kit/benchmark.ts";
import { guest, seatGuests } from "./kit/client.ts";
import { startParlor } from "./kit/parlor.ts";
import { rssBytes } from "./kit/proc.ts";
import { atMost, figure, type Report, under } from "./kit/report.ts";
import { largest, median } from "./kit/statistics.ts";
import { scratchFolder, sleep } from "./kit/tasks.ts";

const ROOMS_PER_COMMIT = 1000;
const OPENED = 100;
const FALLING_ASLEEP_MS = 12_000;

/** Lets a real match fall asleep, and stores copies of it. */
async function storeSlowGames(data: string, count: number): Promise<void> {
  {
    await using parlor = await startParlor({ data });
    const players = await seatGuests(parlor.tcp, 2, { game: "dara", room: "model", slow: true });
    await players[0].request("act", { text: "a1" });
    for (const player of players) await player.request("park");
    await sleep(FALLING_ASLEEP_MS);
  }
  const store = await openSqliteStore(data);
  const sleeper = await store.sleeper("model");
  if (!sleeper) throw new Error("The model room did not fall asleep");
  const { snapshot: model } = (await store.wakeRoom("model"))!;
  const { seq } = model;
  const refused = [
    ...await store.commit([{ room: model.spec.id, seq, entries: [], closes: true }]),
  ];
  for (let first = 0; first < count; first += ROOMS_PER_COMMIT) {
    const batches = Array.from({ length: ROOMS_PER_COMMIT }, (_, at): Batch => {
      const room = `slow${first + at}`;
      const snapshot = { ...model, spec: { ...model.spec, id: room, name: room } };
      const seating = [0, 1].map((seat) => ({ player: `${room}/${seat}`, seated: true }));
      return {
        room,
        seq,
        entries: [],
        opens: room,
        snapshot,
        seating,
        sleeps: { ...sleeper, room },
      };
    });
    refused.push(...await store.commit(batches));
  }
  await store.close();
  if (refused.length > 0) throw new Error(`The store turned down ${refused.length} batches`);
}

async function startOn(data: string, idleMs: number): Promise<{ ms: number; bytes: number }> {
  const began = performance.now();
  await using parlor = await startParlor({ data });
  await guest(parlor.tcp);
  const ms = performance.now() - began;
  await sleep(idleMs);
  return { ms, bytes: rssBytes(parlor.pid) };
}

async function openingTimesMs(data: string, count: number): Promise<number[]> {
  await using parlor = await startParlor({ data });
  const watcher = await guest(parlor.tcp);
  const timesMs: number[] = [];
  for (let at = 0; at < OPENED; at++) {
    const began = performance.now();
    await watcher.request("watch", { room: `slow${Math.floor(at * count / OPENED)}` });
    timesMs.push(performance.now() - began);
    await watcher.request("leave");
  }
  return timesMs;
}

export async function slowGames({ quick }: Settings): Promise<Report> {
  const { count, starts, idleMs } = quick
    ? { count: 10_000, starts: 2, idleMs: 500 }
    : { count: 100_000, starts: 7, idleMs: 6000 };
  using empty = scratchFolder();
  using full = scratchFolder();
  progress(`Storing ${count} slow games`);
  await storeSlowGames(full.path, count);
  await startOn(empty.path, 0);
  const ratios: { ms: number; bytes: number }[] = [];
  while (ratios.length < starts) {
    const [without, among] = [await startOn(empty.path, idleMs), await startOn(full.path, idleMs)];
    ratios.push({ ms: among.ms / without.ms, bytes: among.bytes / without.bytes });
  }
  const timesMs = await openingTimesMs(full.path, count);
  return {
    figures: [
      figure(
        "Start time against an empty server's",
        median(ratios.map(({ ms }) => ms)),
        "x",
        atMost(1.25),
      ),
      figure(
        "Idle memory against an empty server's",
        median(ratios.map(({ bytes }) => bytes)),
        "x",
        atMost(1.25),
      ),
      figure("Opening one, median", median(timesMs), "ms", under(20)),
      figure("Opening one, worst", largest(timesMs), "ms"),
    ],
  };
}
