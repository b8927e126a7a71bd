/** Real-time games at a fixed rate of play, in Parlor and in each form of Colyseus. */
import type { Schedule } from "./duels/rounds.ts";
import type { Settings } from "./kit/benchmark.ts";
import type { ParlorOptions } from "./kit/parlor.ts";
import { atLeast, atMost, type Figure, figure, type Report, type Target } from "./kit/report.ts";
import { colyseusHost, type Form, FORMS, parlorHost } from "./real_time/hosts.ts";
import { measure, type Standing, standingsTable } from "./real_time/standings.ts";
import { DUELS, RACES, type Workload } from "./real_time/workloads.ts";

function scheduleOf({ quick, rounds }: Settings, fullRounds: number): Schedule {
  return quick
    ? { warmUpMs: 1000, roundMs: 2000, rounds: rounds ?? 1 }
    : { warmUpMs: 3000, roundMs: 2000, rounds: rounds ?? fullRounds };
}

async function measureRivals(workload: Workload, schedule: Schedule): Promise<Standing[]> {
  const rivals = [];
  for (const form of Object.keys(FORMS) as Form[]) {
    rivals.push(await measure(() => colyseusHost(form), workload, schedule));
  }
  return rivals;
}

/** CPU and latency go together, since a server can buy one with the other. */
function compare(ours: Standing, theirs: Standing, p99: Target, cpu?: Target): Figure[] {
  const speed = theirs.cpuPerActionUs / ours.cpuPerActionUs;
  return [
    figure(`Actions per CPU second, against ${theirs.name}`, speed, "x", cpu),
    figure(`p99, against ${theirs.name}`, ours.p99Ms / theirs.p99Ms, "x", p99),
  ];
}

/** Treasure Race in rooms of 50. */
export async function races(settings: Settings): Promise<Report> {
  const { profile } = settings;
  const schedule = scheduleOf(settings, 7);
  const ours = await measure(() => parlorHost("Parlor", { profile }), RACES, schedule);
  const rivals = await measureRivals(RACES, schedule);
  return {
    details: standingsTable([ours, ...rivals]),
    figures: rivals.flatMap((theirs) => compare(ours, theirs, atMost(1), atLeast(1.5))),
  };
}

/** 500 duels of BombMan. */
export async function duels(settings: Settings): Promise<Report> {
  const { profile, against } = settings;
  const schedule = scheduleOf(settings, 3);
  const measureParlor = (name: string, options: ParlorOptions): Promise<Standing> =>
    measure(() => parlorHost(name, { ...options, traced: true }), DUELS, schedule);
  const ours = await measureParlor("Parlor", { profile });
  const other = against ? await measureParlor("the other Parlor", { checkout: against }) : null;
  const rivals = await measureRivals(DUELS, schedule);
  const bytes = ({ name, bytesPerAction }: Standing): Figure =>
    figure(`Allocated a move, ${name}`, bytesPerAction, "bytes");
  const figures = [
    ...rivals.flatMap((theirs) => compare(ours, theirs, atMost(1))),
    bytes(ours),
  ];
  if (other) {
    const share = ours.bytesPerAction / other.bytesPerAction;
    figures.push(
      bytes(other),
      figure(`Allocated a move, against ${other.name}`, share, "x", atMost(0.5)),
      ...compare(ours, other, atMost(0.5)),
    );
  }
  return { details: standingsTable([ours, ...other ? [other] : [], ...rivals]), figures };
}
