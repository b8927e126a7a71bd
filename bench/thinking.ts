/** How long a hundred hard bots hold up everyone else. */
import { BUILT_IN_GAMES } from "../games/built_in.ts";
import { type Game, isDuel } from "../games/contract/game.ts";
import type { Settings } from "./kit/benchmark.ts";
import { type Client, guest } from "./kit/client.ts";
import { type Parlor, startParlor } from "./kit/parlor.ts";
import { cpuDuring } from "./kit/proc.ts";
import { atMost, figure, type Report } from "./kit/report.ts";
import { stallsDuring } from "./kit/stalls.ts";
import { largest } from "./kit/statistics.ts";
import { repeatFor, sleep, times } from "./kit/tasks.ts";

const BOTS = 100;
const BOTS_IN_A_CROWD = 4;
const LOOK_GAP_MS = 500;

async function sitWithBots(host: Client, game: Game, bots: number): Promise<void> {
  await host.request("create", { game: game.id, options: isDuel(game) ? {} : { seats: bots + 1 } });
  for (let count = 0; count < bots; count++) await host.request("bot", { level: "hard" });
  if (game.seats.needsReady) await host.request("ready");
}

/** Keeps its bots thinking: it moves when they wait for it, and opens a new match after the last. */
async function entertain(host: Client, game: Game, bots: number): Promise<void> {
  await sleep(2 * LOOK_GAP_MS * Math.random());
  const { status, legal = [] } = (await host.request("look")).state;
  if (status === "over") await sitWithBots(host, game, bots);
  else if (legal.length > 0) {
    await host.request("act", { action: legal[Math.floor(Math.random() * legal.length)] });
  }
}

async function measure(
  parlor: Parlor,
  name: string,
  task: () => Promise<unknown>,
): Promise<[name: string, p99Ms: number, longestMs: number, serverPercent: number]> {
  const watching = stallsDuring(parlor, task);
  const { serverPercent } = await cpuDuring(parlor.pid, () => watching);
  const { p99Ms, longestMs } = await watching;
  return [name, p99Ms, longestMs, serverPercent];
}

export async function thinking({ quick, profile }: Settings): Promise<Report> {
  const [warmUpMs, durationMs] = quick ? [500, 1500] : [2000, 6000];
  await using parlor = await startParlor({ profile });
  const control = await measure(parlor, "None", () => sleep(durationMs));
  const rows = [];
  for (const game of BUILT_IN_GAMES) {
    const bots = isDuel(game) ? 1 : BOTS_IN_A_CROWD;
    const hosts = await times(BOTS / bots, () => guest(parlor.tcp));
    await times(hosts.length, (at) => sitWithBots(hosts[at], game, bots));
    const play = (ms: number): Promise<unknown> =>
      Promise.all(hosts.map((host) => repeatFor(ms, () => entertain(host, game, bots))));
    await play(warmUpMs);
    rows.push(await measure(parlor, game.id, () => play(durationMs)));
    await times(hosts.length, (at) => hosts[at].request("quit"));
  }
  const longestMs = largest(rows.map(([, , longestMs]) => longestMs));
  return {
    details: {
      columns: ["Bots", "Ping p99 ms", "Longest ms", "Server CPU %"],
      rows: [control, ...rows],
    },
    figures: [figure("Longest stall", longestMs, "ms", atMost(5))],
  };
}
