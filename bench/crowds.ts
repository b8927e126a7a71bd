/** What an action costs in a room of many, as the room grows and as its match goes on. */
import type { Action as Shot } from "../games/battleship/schema.ts";
import type { Action as Step, View as TreasureView } from "../games/treasure/schema.ts";
import type { Settings } from "./kit/benchmark.ts";
import { seatGuests } from "./kit/client.ts";
import { type Parlor, startParlor } from "./kit/parlor.ts";
import { cpuDuring } from "./kit/proc.ts";
import { atMost, figure, NOISE, type Report } from "./kit/report.ts";
import { times } from "./kit/tasks.ts";

const VIEWERS = [5, 10, 25, 50];
const TURN_MOVES = 100;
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

/** Plays a match's next moves, one at a time, and gives the server's CPU ms for them. */
type PlayOn = (moves: number) => Promise<number>;

async function openMatch(
  parlor: Parlor,
  { game, options, action }: Crowd,
  seats: number,
): Promise<PlayOn> {
  const spec = { game, options: { ...options, seats, seed: "crowds" } };
  const players = await seatGuests(parlor.tcp, seats, spec);
  const { view } = (await players[0].request("look")).state;
  let move = 0;
  return async (moves) => {
    const { serverMs } = await cpuDuring(parlor.pid, async () => {
      for (const end = move + moves; move < end; move++) {
        await players[move % seats].request("act", { action: action(move, seats, view) });
      }
    });
    return serverMs;
  };
}

/** CPU µs an action in each match. They take turns, so that a slow spell falls on all alike. */
async function costsByTurns(matches: readonly PlayOn[], moves: number): Promise<number[]> {
  const spentMs = matches.map(() => 0);
  for (let played = 0; played < moves; played += TURN_MOVES) {
    for (const [at, playOn] of matches.entries()) spentMs[at] += await playOn(TURN_MOVES);
  }
  return spentMs.map((ms) => 1000 * ms / moves);
}

export async function crowds({ quick, profile }: Settings): Promise<Report> {
  const quarter = quick ? 300 : 1500;
  await using parlor = await startParlor({ profile });
  const rows = [];
  const figures = [];
  for (const crowd of CROWDS) {
    const open = (seats: number): Promise<PlayOn> => openMatch(parlor, crowd, seats);
    const [young, old] = await times(2, () => open(VIEWERS.at(-1)!));
    // This also warms the server up.
    await old(3 * quarter);
    const [early, late] = await costsByTurns([young, old], quarter);
    const costs = await costsByTurns(await Promise.all(VIEWERS.map(open)), 4 * quarter);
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
