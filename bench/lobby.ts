/** The lists, quick matches, the dashboard and the lobby's chat, on a small and a large server. */
import { LONG_MATCH } from "./duels/script.ts";
import type { Settings } from "./kit/benchmark.ts";
import { type Client, guest, seatGuests } from "./kit/client.ts";
import { type Parlor, startParlor } from "./kit/parlor.ts";
import { cpuDuring } from "./kit/proc.ts";
import { atMost, figure, NOISE, type Report } from "./kit/report.ts";
import { stallsDuring } from "./kit/stalls.ts";
import { repeatFor, sleep, times, until } from "./kit/tasks.ts";

/** With the two players of each room, five players a room in all. */
const LOUNGERS_PER_ROOM = 3;
const QUICK_PLAYERS = 200;
const CHAT_TIMEOUT_MS = 30_000;
const DASHBOARD_PATHS = ["stats", "rooms", "players", "actors", "matches"]
  .map((name) => `/api/v1/${name}`).concat("/metrics");

interface Scene {
  readonly parlor: Parlor;
  /** The players who are in no room. */
  readonly loungers: readonly Client[];
}

async function readList({ loungers }: Scene, list: "rooms" | "who"): Promise<void> {
  let cursor: string | null = null;
  do cursor = (await loungers[0].request(list, { cursor })).next as string | null; while (cursor);
}

async function playAndLeave({ loungers }: Scene): Promise<void> {
  await times(QUICK_PLAYERS, (at) => loungers[at].request("play", { game: "tictactoe" }));
  await times(QUICK_PLAYERS, (at) => loungers[at].request("leave"));
}

async function openDashboard({ parlor }: Scene): Promise<void> {
  const events = (await parlor.admin("/api/v1/events")).body!.getReader();
  for (const path of DASHBOARD_PATHS) await (await parlor.admin(path)).arrayBuffer();
  await events.read();
  await events.cancel();
}

/** Someone speaks, and all in the lobby hear it. */
async function chat({ loungers }: Scene): Promise<void> {
  let heard = 0;
  for (const lounger of loungers) lounger.onPush = ({ type }) => heard += Number(type === "chat");
  await loungers[Math.floor(Math.random() * loungers.length)].request("say", { text: "A game?" });
  await until(CHAT_TIMEOUT_MS, "a line of chat", () => heard >= loungers.length);
}

async function comeAndGo({ parlor }: Scene): Promise<void> {
  await (await guest(parlor.tcp)).request("quit");
}

const ACTIVITIES: Readonly<Record<string, (scene: Scene) => Promise<void>>> = {
  "`rooms`": (scene) => readList(scene, "rooms"),
  "`who`": (scene) => readList(scene, "who"),
  "`play`": playAndLeave,
  "the dashboard": openDashboard,
  "lobby chat": chat,
};

/** The server's CPU ms for doing something once. */
async function costMs(scene: Scene, task: typeof chat, durationMs: number): Promise<number> {
  let count = 0;
  const work = (): Promise<void> => repeatFor(durationMs, () => task(scene).then(() => count++));
  return (await cpuDuring(scene.parlor.pid, work)).serverMs / count;
}

async function measure(
  rooms: number,
  { quick, profile }: Settings,
): Promise<{ stallsMs: number[]; chatMs: number; visitMs: number }> {
  const durationMs = quick ? 500 : 2500;
  await using parlor = await startParlor({ profile });
  await times(rooms, () => seatGuests(parlor.tcp, 2, LONG_MATCH));
  const scene = {
    parlor,
    loungers: await times(rooms * LOUNGERS_PER_ROOM, () => guest(parlor.tcp)),
  };
  await sleep(durationMs);
  const stallsMs: number[] = [];
  for (const activity of Object.values(ACTIVITIES)) {
    const stalls = await stallsDuring(parlor, () => repeatFor(durationMs, () => activity(scene)));
    stallsMs.push(stalls.longestMs);
  }
  const chatMs = await costMs(scene, chat, durationMs);
  return { stallsMs, chatMs, visitMs: await costMs(scene, comeAndGo, durationMs) };
}

export async function lobby(settings: Settings): Promise<Report> {
  const small = await measure(200, settings);
  const large = await measure(2000, settings);
  const stalls = Object.keys(ACTIVITIES).map((name) => `Longest stall during ${name}`);
  return {
    details: {
      columns: ["In ms", "200 rooms, 1,000 players", "2,000 rooms, 10,000 players"],
      rows: [
        ...stalls.map((name, at) => [name, small.stallsMs[at], large.stallsMs[at]]),
        ["CPU for a line of chat", small.chatMs, large.chatMs],
        ["CPU for a player who comes and goes", small.visitMs, large.visitMs],
      ],
    },
    figures: [
      figure("Longest stall", Math.max(...small.stallsMs, ...large.stallsMs), "ms", atMost(50)),
      figure(
        "A line of chat, large against small",
        large.chatMs / small.chatMs,
        "x",
        atMost(10 * NOISE),
      ),
      figure(
        "Coming and going, large against small",
        large.visitMs / small.visitMs,
        "x",
        atMost(2),
      ),
    ],
  };
}
