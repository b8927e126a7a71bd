/** What players cost who sit in their matches and do nothing. */
import { LONG_MATCH } from "./duels/script.ts";
import type { Settings } from "./kit/benchmark.ts";
import { seatGuests } from "./kit/client.ts";
import { closeLinks } from "./kit/link.ts";
import { chosenTransports, startParlor, type Transport, TRANSPORTS } from "./kit/parlor.ts";
import { cpuDuring, rssBytes } from "./kit/proc.ts";
import { atMost, type Figure, figure, type Report, under } from "./kit/report.ts";
import { sleep, times } from "./kit/tasks.ts";

const MOST_KB: Record<Transport, number> = { tcp: 10, websocket: 12 };

async function measure(transport: Transport, settings: Settings): Promise<Figure[]> {
  const { connections, settleMs, idleMs } = settings.quick
    ? { connections: 3000, settleMs: 2000, idleMs: 2000 }
    : { connections: 15_000, settleMs: 40_000, idleMs: 20_000 };
  await using parlor = await startParlor({ profile: settings.profile });
  const emptyBytes = rssBytes(parlor.pid);
  const rooms = await times(connections / 2, () => seatGuests(parlor[transport], 2, LONG_MATCH));
  // V8 shrinks the heap of a process that falls idle, twice, before it is really at rest.
  await sleep(settleMs);
  const { serverPercent } = await cpuDuring(parlor.pid, () => sleep(idleMs));
  const eachKb = (rssBytes(parlor.pid) - emptyBytes) / connections / 1000;
  // A server that had let them go would look frugal.
  await times(rooms.length, (at) => Promise.all(rooms[at].map((player) => player.request("ping"))));
  const name = TRANSPORTS[transport];
  return [
    figure(`${name}: memory for each connection`, eachKb, "kB", atMost(MOST_KB[transport])),
    figure(`${name}: CPU while idle`, serverPercent, "%", under(1)),
  ];
}

export async function idle(settings: Settings): Promise<Report> {
  const figures: Figure[] = [];
  for (const transport of chosenTransports(settings)) {
    figures.push(...await measure(transport, settings));
    closeLinks();
  }
  return { figures };
}
