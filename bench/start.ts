/** From spawning `parlor serve` on an empty data folder to the first accepted `hello`. */
import type { Settings } from "./kit/benchmark.ts";
import { guest } from "./kit/client.ts";
import { startParlor } from "./kit/parlor.ts";
import { atMost, figure, type Report } from "./kit/report.ts";
import { largest, median } from "./kit/statistics.ts";

async function startMs(): Promise<number> {
  const began = performance.now();
  await using parlor = await startParlor({ limited: true });
  await guest(parlor.tcp);
  return performance.now() - began;
}

export async function start({ quick }: Settings): Promise<Report> {
  // The first start warms the caches.
  await startMs();
  const startsMs: number[] = [];
  while (startsMs.length < (quick ? 3 : 15)) startsMs.push(await startMs());
  return {
    figures: [
      figure("Playable after, median", median(startsMs), "ms", atMost(1000)),
      figure("Playable after, worst", largest(startsMs), "ms"),
    ],
  };
}
