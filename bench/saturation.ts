/** Ten times the rooms, all saturated: none may starve, and a move may not cost much more. */
import { ClosedLoop } from "./duels/closed_loop.ts";
import { startContender } from "./duels/contenders.ts";
import { costRatio, type Entrant, playRounds, standingsTable } from "./duels/rounds.ts";
import type { Settings } from "./kit/benchmark.ts";
import { chosenTransports, TRANSPORTS } from "./kit/parlor.ts";
import { atLeast, atMost, figure, formatNumber, type Report } from "./kit/report.ts";
import { largest } from "./kit/statistics.ts";

const ROOMS = [200, 2000];

export async function saturation(settings: Settings): Promise<Report> {
  await using servers = new AsyncDisposableStack();
  const transports = chosenTransports(settings);
  const entrants: Entrant[] = [];
  for (const transport of transports) {
    for (const rooms of ROOMS) {
      const contender = servers.use(await startContender(transport, settings));
      const name = `${TRANSPORTS[transport]}, ${formatNumber(rooms)} rooms`;
      entrants.push({ name, loop: await ClosedLoop.open(contender, rooms) });
    }
  }
  const standings = await playRounds(
    entrants,
    settings.quick
      ? { warmUpMs: 1500, roundMs: 2000, rounds: settings.rounds ?? 1 }
      : { warmUpMs: 3000, roundMs: 3000, rounds: settings.rounds ?? 3 },
  );
  const figures = transports.flatMap((transport, at) => {
    const name = TRANSPORTS[transport];
    const [few, many] = standings.slice(at * ROOMS.length);
    const stalled = largest(many.rounds.map((round) => round.stalledRooms));
    const slowest = Math.min(...many.rounds.map((round) => round.slowestShare));
    return [
      figure(`${name}: stalled rooms`, stalled, "", atMost(0)),
      figure(`${name}: slowest room against the median`, 100 * slowest, "%", atLeast(100 / 3)),
      figure(
        `${name}: CPU a move, 2,000 rooms against 200`,
        costRatio(many, few),
        "x",
        atMost(1.6),
      ),
    ];
  });
  return { details: standingsTable(standings), figures };
}
