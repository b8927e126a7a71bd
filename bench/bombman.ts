/** Real-time duels at a steady pace: how soon the opponent knows, and how true the fuses run. */
import { Latencies } from "../clients/robot/latencies.ts";
import type { Action, Event } from "../games/bombman/schema.ts";
import type { ServerMessage } from "../protocol/messages.ts";
import type { Settings } from "./kit/benchmark.ts";
import { type Client, seatGuests } from "./kit/client.ts";
import { startParlor } from "./kit/parlor.ts";
import { cpuDuring } from "./kit/proc.ts";
import { atMost, figure, type Report, under } from "./kit/report.ts";
import { repeatFor, sleep, times, until } from "./kit/tasks.ts";

const DUELS = 500;
const ACTIONS_PER_SECOND = 5;
const FUSE_MS = 1500;
const SETTLE_TIMEOUT_MS = 30_000;
/** With no pacing by the game, two actions that the load sends late and close together both count. */
const DUEL = { game: "bombman", options: { fuseMs: FUSE_MS, stepMs: 0, throwMs: 0 } };

const ROUTINE_LENGTH = 5;

/** Twice to and fro, and among the steps a bomb thrown where it hurts nobody. */
function routine(seat: number, throwAt: number): Action[] {
  const [out, back] = seat === 0 ? ["down", "up"] as const : ["up", "down"] as const;
  const steps = [out, back, out, back].map((dir): Action => ({ type: "step", dir }));
  return steps.toSpliced(throwAt, 0, { type: "throw", dir: "left" });
}

class Timings {
  readonly updates = new Latencies();
  /** How far from its fuse each bomb went off, early or late. */
  readonly fuses = new Latencies();
  /** Actions that the opponent has yet to see, and bombs that have yet to go off. */
  pending = 0;
  refusal: string | null = null;
}

class Duel {
  timings = new Timings();
  readonly #players: readonly Client[];
  readonly #routines: readonly Action[][];
  /** By seat, oldest first. */
  readonly #sentAt: number[][] = [[], []];
  readonly #actions = [0, 0];
  readonly #thrownAt = new Map<number, number>();

  /** Duels throw at different points of the routine, so that bombs are spread evenly too. */
  constructor(players: readonly Client[], throwAt: number) {
    this.#routines = players.map((_, seat) => routine(seat, throwAt));
    this.#players = players;
    players.forEach((player, seat) => player.onPush = (message) => this.#receive(seat, message));
  }

  act(seat: number): void {
    const id = `a${this.#actions[seat]}`;
    const action = this.#routines[seat][this.#actions[seat]++ % ROUTINE_LENGTH];
    this.timings.pending += action.type === "throw" ? 2 : 1;
    this.#sentAt[seat].push(performance.now());
    this.#players[seat].link.send(JSON.stringify({ type: "act", id, action }));
  }

  #receive(viewer: number, message: ServerMessage): void {
    if (message.type === "error") this.timings.refusal ??= message.message;
    if (message.type !== "update") return;
    const now = performance.now();
    for (const event of (message.events ?? []) as Event[]) {
      if (event.seat === viewer) continue;
      this.timings.pending--;
      if (event.type === "thrown") this.#thrownAt.set(event.id, now);
      if (event.type === "blast") {
        this.timings.fuses.add(Math.abs(now - this.#thrownAt.get(event.id)! - FUSE_MS));
      } else this.timings.updates.add(now - this.#sentAt[event.seat].shift()!);
    }
  }
}

/** An open loop: actions go out on time, spread evenly, whether or not the server keeps up. */
async function play(duels: readonly Duel[], durationMs: number): Promise<Timings> {
  const timings = new Timings();
  for (const duel of duels) duel.timings = timings;
  const gapMs = 1000 / (2 * duels.length * ACTIONS_PER_SECOND);
  const began = performance.now();
  let sent = 0;
  await repeatFor(durationMs, () => {
    for (const due = (performance.now() - began) / gapMs; sent < due; sent++) {
      duels[sent % duels.length].act(Math.floor(sent / duels.length) % 2);
    }
    return sleep(1);
  });
  await until(SETTLE_TIMEOUT_MS, "the last bombs", () => !timings.pending || !!timings.refusal);
  if (timings.refusal) throw new Error(`An action was refused: ${timings.refusal}`);
  return timings;
}

export async function bombman({ quick, profile }: Settings): Promise<Report> {
  await using parlor = await startParlor({ profile });
  const duels = await times(DUELS, async (at) => {
    const players = await seatGuests(parlor.tcp, 2, DUEL);
    for (const player of players) await player.request("ready");
    return new Duel(players, at % ROUTINE_LENGTH);
  });
  await play(duels, quick ? 2000 : 5000);
  const playing = play(duels, quick ? 3000 : 30_000);
  const { serverPercent, loadPercent } = await cpuDuring(parlor.pid, () => playing);
  const { updates, fuses } = await playing;
  return {
    figures: [
      figure("Action to the opponent's update, p50", updates.percentile(50) ?? NaN, "ms"),
      figure(
        "Action to the opponent's update, p99",
        updates.percentile(99) ?? NaN,
        "ms",
        under(20),
      ),
      figure("Action to the opponent's update, worst", updates.worstMs, "ms"),
      figure("Bomb off its fuse, p99", fuses.percentile(99) ?? NaN, "ms", atMost(20)),
      figure("Bomb off its fuse, worst", fuses.worstMs, "ms"),
      figure("Server CPU", serverPercent, "%"),
      figure("Load CPU", loadPercent, "%"),
    ],
  };
}
