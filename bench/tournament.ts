/** How long robots take over a round robin of tic-tac-toe on one node. */
import type { TournamentStanding } from "../protocol/tournaments.ts";
import type { Settings } from "./kit/benchmark.ts";
import { guest } from "./kit/client.ts";
import type { Endpoint } from "./kit/link.ts";
import { startParlor } from "./kit/parlor.ts";
import { figure, type Report, under } from "./kit/report.ts";
import { within } from "./kit/tasks.ts";

const PATH = "/api/v1/tournaments";
const NAME = "bench";
const PATIENCE_MS = 600_000;

/** Enrols, and plays at random until it is told that the tournament is over. */
async function enrolledRobot(endpoint: Endpoint): Promise<{ readonly done: Promise<void> }> {
  const client = await guest(endpoint, { turns: true });
  const { promise: done, resolve } = Promise.withResolvers<void>();
  client.onPush = (message) => {
    if (message.type === "notice" && message.code === "tournament_over") resolve();
    if (message.type !== "turn") return;
    const action = message.legal![Math.floor(Math.random() * message.legal!.length)];
    client.link.send(JSON.stringify({ type: "act", action }));
  };
  await client.request("enroll", { tournament: NAME });
  return { done };
}

export async function tournament(settings: Settings): Promise<Report> {
  const count = settings.quick ? 30 : 100;
  await using parlor = await startParlor(settings);
  await parlor.admin(PATH, { name: NAME, game: "tictactoe", format: "round_robin" });
  const robots = await Promise.all(Array.from({ length: count }, () => enrolledRobot(parlor.tcp)));
  const began = performance.now();
  await parlor.admin(`${PATH}/${NAME}/start`, {});
  await within(PATIENCE_MS, "the tournament's end", Promise.all(robots.map(({ done }) => done)));
  const seconds = (performance.now() - began) / 1000;

  const matches = count * (count - 1) / 2;
  const { items }: { items: TournamentStanding[] } =
    await (await parlor.admin(`${PATH}/${NAME}/standings`)).json();
  const points = items.reduce((sum, row) => sum + row.points, 0);
  if (points !== matches || items.some(({ forfeited }) => forfeited > 0)) {
    throw new Error(`${matches} matches gave ${points} points, or some were forfeited`);
  }
  return {
    figures: [
      figure(`${count} robots' round robin`, seconds, "s", under(60)),
      figure("Matches a second", matches / seconds, ""),
    ],
  };
}
