/** Plays the bots against each other in seeded matches, and compares win rates with their targets. */
import { parseArgs } from "node:util";
import { z } from "zod";
import { BUILT_IN_GAMES } from "../games/built_in.ts";
import { type BotLevel, type Game, isRefusal, type Result } from "../games/contract/game.ts";
import { legalActions, startMatch } from "../games/engine/match.ts";
import { resolveOptions } from "../games/engine/options.ts";
import { botPaceMs, botThought, playOut, type Table } from "../games/testing/playout.ts";
import { seededRandom } from "../games/contract/random.ts";

const USAGE = "Usage: deno run bench/bots.ts [game] [--matches N]";

/** Random play keeps the pace of the hard bot that it faces. */
type Player = BotLevel | "random";

interface Contest {
  readonly id: string;
  readonly preset?: string;
  readonly rival: Player;
  /** The least share of matches that `hard` must win, or else it must lose none. */
  readonly target: number | "unbeaten";
}

const CONTESTS: readonly Contest[] = [
  { id: "tictactoe", rival: "random", target: "unbeaten" },
  { id: "tictactoe", rival: "normal", target: "unbeaten" },
  { id: "dara", rival: "random", target: 0.95 },
  { id: "dara", rival: "easy", target: 0.75 },
  { id: "treasure", rival: "easy", target: 0.75 },
  { id: "battleship", preset: "skirmish", rival: "easy", target: 0.75 },
  { id: "bombman", rival: "random", target: 0.95 },
  { id: "bombman", rival: "easy", target: 0.75 },
];

/** How long the bots' slices and whole moves took. */
interface Timings {
  readonly slicesMs: number[];
  readonly movesMs: number[];
}

function timed(thought: Generator<void, unknown, void>, timings: Timings): unknown {
  const began = performance.now();
  for (let sliceBegan = began;;) {
    const slice = thought.next();
    const now = performance.now();
    timings.slicesMs.push(now - sliceBegan);
    sliceBegan = now;
    if (!slice.done) continue;
    timings.movesMs.push(now - began);
    return slice.value;
  }
}

function play(
  game: Game,
  preset: string | undefined,
  players: readonly Player[],
  seed: string,
  timings: Timings,
): Result {
  const resolved = resolveOptions(game, preset);
  if (isRefusal(resolved)) throw new Error(`${game.id} has no preset "${preset}"`);
  const { options } = resolved;
  const contexts = players.map((player, seat) => ({
    seat,
    options,
    level: player === "random" ? "hard" : player,
    random: seededRandom(`${seed}/bot`, seat),
  } as const));
  const table: Table = {
    random: seededRandom(`${seed}/table`),
    paceMs: (seat) => botPaceMs(game, contexts[seat]),
    choose(match, seat, now) {
      if (players[seat] !== "random") {
        return timed(botThought(game, match, now, contexts[seat]), timings);
      }
      const legal = legalActions(game, match, seat, now);
      return legal.length > 0 ? contexts[seat].random.pick(legal) : null;
    },
  };
  const setup = { seed, options, wishes: [null, null], arrivals: [0, 1], previous: null };
  for (const { outcome } of playOut(game, startMatch(game, setup).match, table)) {
    if (!isRefusal(outcome) && outcome.match.result) return outcome.match.result;
  }
  throw new Error(`The ${game.id} match "${seed}" was over before it began`);
}

function percentileMs(times: readonly number[], share: number): string {
  return Float64Array.from(times).sort()[Math.ceil(times.length * share) - 1].toFixed(1);
}

/** Prints one contest's line, and says whether it met its target. */
function hold(game: Game, { preset, rival, target }: Contest, matches: number): boolean {
  const timings: Timings = { slicesMs: [], movesMs: [] };
  const tally = { won: 0, drawn: 0, lost: 0 };
  for (let index = 0; index < matches; index++) {
    const seat = index % 2;
    const players = [rival, rival].with(seat, "hard");
    const { winners } = play(game, preset, players, `bench-${index}`, timings);
    tally[winners.length !== 1 ? "drawn" : winners[0] === seat ? "won" : "lost"]++;
  }
  const met = target === "unbeaten" ? tally.lost === 0 : tally.won / matches >= target;
  console.log(
    `${met ? "pass" : "MISS"}  ${[game.id, preset].join(" ").padEnd(20)}` +
      `hard v ${rival.padEnd(7)}won ${(100 * tally.won / matches).toFixed(1)}% ` +
      `(${tally.won} won, ${tally.drawn} drawn, ${tally.lost} lost; ` +
      `target ${target === "unbeaten" ? target : `${100 * target}%`})\n` +
      `      slice p99 ${percentileMs(timings.slicesMs, 0.99)} ms, ` +
      `longest ${percentileMs(timings.slicesMs, 1)} ms; ` +
      `longest move ${percentileMs(timings.movesMs, 1)} ms`,
  );
  return met;
}

function readArguments(): { games: readonly Game[]; matches: number } {
  const { values, positionals } = parseArgs({
    args: Deno.args,
    allowPositionals: true,
    options: { matches: { type: "string", default: "200" } },
  });
  const matches = z.coerce.number().int().min(1).safeParse(values.matches).data;
  if (!matches) throw new Error(`--matches takes a whole number from 1, not "${values.matches}"`);
  const ids = BUILT_IN_GAMES.map(({ id }) => id);
  const unknown = positionals.find((id) => !ids.includes(id));
  if (unknown) throw new Error(`There is no game "${unknown}". Try one of: ${ids.join(", ")}`);
  const wanted = positionals.length > 0 ? positionals : ids;
  return { games: BUILT_IN_GAMES.filter(({ id }) => wanted.includes(id)), matches };
}

function main(): number {
  let asked: ReturnType<typeof readArguments>;
  try {
    asked = readArguments();
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    return 2;
  }
  const verdicts = asked.games.flatMap((game) =>
    CONTESTS.filter(({ id }) => id === game.id).map((contest) => hold(game, contest, asked.matches))
  );
  return verdicts.every(Boolean) ? 0 : 1;
}

Deno.exit(main());
