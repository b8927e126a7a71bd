/** What an action costs in a room of many, as the room grows and as its match goes on. */
import type { Action as Shot } from "../games/battleship/schema.ts";
import type { Action as Step, View as TreasureView } from "../games/treasure/schema.ts";
import type { Settings } from "./kit/benchmark.ts";
import { seatGuests } from "./kit/client.ts";
import { type Parlor, startParlor } from "./kit/parlor.ts";
import { cpuDuring } from "./kit/proc.ts";
import { atMost, figure, NOISE, type Report } from "./kit/report.ts";
import { sum } from "./kit/statistics.ts";

const VIEWERS = [5, 10, 25, 50];
const STAGES = 4;
const SEA_SIZE = 100;

interface Crowd {
  readonly game: string;
  readonly options: Readonly<Record<string, unknown>>;
  /** A legal action for the match's move with this index, given the view that it opened with. */
  action(move: number, seats: number, opening: unknown): unknown;
}

const CROWDS: readonly Crowd[] = [{
  game: "battleship",
  options: { size: SEA_SIZE, shots: SEA_SIZE ** 2 },
  action: (move): Shot => ({
    type: "fire",
    row: Math.floor(move / SEA_SIZE),
    col: move % SEA_SIZE,
  }),
}, {
  game: "treasure",
  options: { size: 32, stepMs: 0 },
  action(move, seats, opening): Step {
    const atTop = (opening as TreasureView).players[move % seats].row === 0;
    const outward = Math.floor(move / seats) % 2 === 0;
    return { type: "step", dir: atTop === outward ? "down" : "up" };
  },
}];

/** CPU µs an action in each stage of one match. One action is under way at a time. */
async function playMatch(
  parlor: Parlor,
  { game, options, action }: Crowd,
  seats: number,
  stageMoves: number,
): Promise<number[]> {
  const spec = { game, options: { ...options, seats, seed: "crowds" } };
  const players = await seatGuests(parlor.tcp, seats, spec);
  const { view } = (await players[0].request("look")).state;
  const costs: number[] = [];
  for (let stage = 0; stage < STAGES; stage++) {
    const { serverMs } = await cpuDuring(parlor.pid, async () => {
      for (let move = stage * stageMoves; move < (stage + 1) * stageMoves; move++) {
        await players[move % seats].request("act", { action: action(move, seats, view) });
      }
    });
    costs.push(1000 * serverMs / stageMoves);
  }
  return costs;
}

export async function crowds({ quick, profile }: Settings): Promise<Report> {
  const stageMoves = quick ? 300 : 1500;
  await using parlor = await startParlor({ profile });
  const rows = [];
  const figures = [];
  for (const crowd of CROWDS) {
    await playMatch(parlor, crowd, VIEWERS[0], stageMoves);
    const matches: number[][] = [];
    for (const seats of VIEWERS) matches.push(await playMatch(parlor, crowd, seats, stageMoves));
    const costs = matches.map((stages) => sum(stages) / STAGES);
    const fullest = matches.at(-1)!;
    const [early, late] = [fullest[0], fullest.at(-1)!];
    const { game } = crowd;
    rows.push([game, ...costs, early, late]);
    figures.push(
      figure(`${game}: 50 viewers against 5`, costs[3] / costs[0], "x", atMost(10)),
      figure(`${game}: 50 viewers against 10`, costs[3] / costs[1], "x", atMost(5)),
      figure(`${game}: late against early`, late / early, "x", atMost(NOISE)),
    );
  }
  const sizes = VIEWERS.map((viewers) => `${viewers} viewers`);
  const columns = ["CPU µs an action", ...sizes, "50, early", "50, late"];
  return { details: { columns, rows }, figures };
}
