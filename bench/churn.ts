/** Players and rooms come and go for minutes, and must leave nothing behind. */
import { DRAWN_ROUND } from "./duels/script.ts";
import { progress, type Settings } from "./kit/benchmark.ts";
import { seatGuests } from "./kit/client.ts";
import { type Parlor, startParlor } from "./kit/parlor.ts";
import { descriptors, rssBytes } from "./kit/proc.ts";
import { atMost, figure, formatNumber, type Report } from "./kit/report.ts";
import { median } from "./kit/statistics.ts";
import { repeatFor, sleep, times } from "./kit/tasks.ts";

const STAGES = 10;
const AT_A_TIME = 50;
/** Slow enough that closed connections do not use up the machine's ports. */
const VISIT_GAP_MS = 500;
const HOLD_SECONDS = 1;
/** A dropped player's seat is held, and then the other's. */
const EMPTYING_MS = 2500 * HOLD_SECONDS;

interface Sample {
  readonly visits: number;
  readonly rssMb: number;
  readonly descriptors: number;
  readonly actors: number;
}

/** By turns over each transport: a match played out, one left halfway, one where both vanish. */
async function visit(parlor: Parlor, serial: number): Promise<void> {
  const endpoint = serial % 2 === 0 ? parlor.tcp : parlor.websocket;
  const ending = (["finish", "leave", "vanish"] as const)[serial % 3];
  const players = await seatGuests(endpoint, 2, { game: "tictactoe" });
  for (
    const [move, action] of DRAWN_ROUND.slice(0, ending === "finish" ? undefined : 4).entries()
  ) {
    await players[move % 2].request("act", { action });
  }
  await players[0].request("say", { text: "Good game" });
  for (const player of players) {
    if (ending !== "vanish") await player.request(ending === "finish" ? "quit" : "leave");
    player.link.close();
  }
}

async function sample(parlor: Parlor, visits: number): Promise<Sample> {
  const { actors } = await (await parlor.admin("/api/v1/stats")).json();
  return {
    visits,
    actors,
    rssMb: rssBytes(parlor.pid) / 1e6,
    descriptors: descriptors(parlor.pid),
  };
}

export async function churn({ quick, profile, minutes }: Settings): Promise<Report> {
  const stageMs = (minutes ?? (quick ? 0.1 : 10)) * 60_000 / STAGES;
  await using parlor = await startParlor({ profile, flags: [`--hold-seconds=${HOLD_SECONDS}`] });
  const samples: Sample[] = [];
  let visits = 0;
  while (samples.length < STAGES) {
    const paced = (): Promise<unknown> =>
      Promise.all([visit(parlor, visits++), sleep(VISIT_GAP_MS)]);
    await times(AT_A_TIME, () => repeatFor(stageMs, paced));
    await sleep(EMPTYING_MS);
    samples.push(await sample(parlor, visits));
    progress(`Stage ${samples.length} of ${STAGES}: ${formatNumber(samples.at(-1)!.rssMb)} MB`);
  }
  const [first, last] = [samples[0], samples.at(-1)!];
  const rssMb = samples.map(({ rssMb }) => rssMb);
  const growth = median(rssMb.slice(-3)) / median(rssMb.slice(2, 5));
  return {
    details: {
      columns: ["Stage", "Rooms so far", "RSS MB", "Descriptors", "Actors"],
      rows: samples.map((it, at) => [`${at + 1}`, it.visits, it.rssMb, it.descriptors, it.actors]),
    },
    figures: [
      figure("RSS, stages 8 to 10 against 3 to 5", growth, "x", atMost(1.1)),
      figure("Descriptors gained", last.descriptors - first.descriptors, "", atMost(0)),
      figure("Actors gained", last.actors - first.actors, "", atMost(0)),
    ],
  };
}
