/** Tic-tac-toe rooms in which each player moves as soon as it sees that it is on turn. */
import type { Buffer } from "node:buffer";
import { Latencies } from "../../clients/robot/latencies.ts";
import type { Action } from "../../games/tictactoe/schema.ts";
import type { Link } from "../kit/link.ts";
import { cpuDuring, type CpuUse } from "../kit/proc.ts";
import { median } from "../kit/statistics.ts";
import { sleep, times, until } from "../kit/tasks.ts";
import { DRAWN_ROUND } from "./script.ts";

const SETTLE_TIMEOUT_MS = 30_000;

/** What a message tells a player: the seat on turn, or something else. */
export type Meaning = number | "over" | "error" | "nothing";

/** A server that hosts duels, and how to talk to it. */
export interface Contender extends AsyncDisposable {
  readonly name: string;
  readonly pid: number;
  /** The two links of a new room, by seat. Seat 0 is on turn. */
  openRoom(): Promise<Link[]>;
  act(action: Action, id: number): string;
  /** It only searches the message, since parsing it would make the load the limit. */
  read(message: string): Meaning;
}

export interface Round extends CpuUse {
  readonly cpuPerMoveUs: number;
  readonly movesPerSecond: number;
  /** From sending a move to the opponent's update. */
  readonly p50Ms: number;
  readonly p99Ms: number;
  readonly worstMs: number;
  /** From sending a move to the mover's own update. */
  readonly ownP50Ms: number;
  /** The slowest room's moves, as a share of the median room's. */
  readonly slowestShare: number;
  /** Rooms in which one move took the whole round. */
  readonly stalledRooms: number;
}

interface Duel {
  readonly links: readonly Link[];
  /** The seat that has moved, or is to. Null between matches. */
  turn: number | null;
  moves: number;
  /** When the move that is under way was sent. */
  sentAt: number | null;
  /** By seat, the same until it has seen its own move. */
  readonly unseenSince: (number | null)[];
}

export class ClosedLoop {
  readonly contender: Contender;
  readonly #duels: readonly Duel[];
  readonly #acts: readonly Buffer[];
  #latencies = new Latencies();
  #ownLatencies = new Latencies();
  #running = false;
  #underWay = 0;
  #failure: string | null = null;

  static async open(contender: Contender, rooms: number): Promise<ClosedLoop> {
    return new ClosedLoop(contender, await times(rooms, () => contender.openRoom()));
  }

  private constructor(contender: Contender, rooms: readonly Link[][]) {
    this.contender = contender;
    const { framing } = rooms[0][0];
    this.#acts = DRAWN_ROUND.map((action, id) => framing.encode(contender.act(action, id)));
    this.#duels = rooms.map((links) => ({
      links,
      turn: 0,
      moves: 0,
      sentAt: null,
      unseenSince: [null, null],
    }));
    for (const duel of this.#duels) {
      duel.links.forEach((link, seat) => {
        link.onMessage = (message) => this.#receive(duel, seat, message);
        link.onClose = (why) => this.#failure ??= why;
      });
    }
  }

  /** Plays for a while, and then lets every move that is under way arrive. */
  async run(durationMs: number): Promise<Round> {
    const latencies = this.#latencies = new Latencies();
    this.#ownLatencies = new Latencies();
    const before = this.#duels.map(({ moves }) => moves);
    const cpu = await cpuDuring(this.contender.pid, async () => {
      this.#running = true;
      for (const duel of this.#duels) this.#move(duel);
      await sleep(durationMs);
      this.#running = false;
      await until(SETTLE_TIMEOUT_MS, "the last moves", () => !this.#underWay || !!this.#failure);
    });
    if (this.#failure) throw new Error(`${this.contender.name}: ${this.#failure}`);
    const made = this.#duels.map(({ moves }, room) => moves - before[room]);
    return {
      ...cpu,
      cpuPerMoveUs: 1000 * cpu.serverMs / latencies.count,
      movesPerSecond: 1000 * latencies.count / cpu.wallMs,
      p50Ms: latencies.percentile(50) ?? NaN,
      p99Ms: latencies.percentile(99) ?? NaN,
      worstMs: latencies.worstMs,
      ownP50Ms: this.#ownLatencies.percentile(50) ?? NaN,
      slowestShare: Math.min(...made) / median(made),
      stalledRooms: made.filter((moves) => moves <= 1).length,
    };
  }

  #receive(duel: Duel, seat: number, message: string): void {
    const meaning = this.contender.read(message);
    if (meaning === 1 - seat) this.#seenOwn(duel, seat);
    else if (meaning === "error") this.#failure ??= message;
    else if (meaning === "over") {
      this.#arrived(duel);
      duel.turn = null;
      duel.links[seat].send('{"type":"rematch"}');
    } else if (meaning === seat && duel.turn !== seat) {
      this.#arrived(duel);
      duel.turn = seat;
      if (this.#running) this.#move(duel);
    }
  }

  #move(duel: Duel): void {
    if (duel.turn === null) return;
    duel.sentAt = duel.unseenSince[duel.turn] = performance.now();
    duel.links[duel.turn].write(this.#acts[duel.moves % this.#acts.length]);
    this.#underWay++;
  }

  #seenOwn({ unseenSince }: Duel, seat: number): void {
    const since = unseenSince[seat];
    if (since !== null) this.#ownLatencies.add(performance.now() - since);
    unseenSince[seat] = null;
  }

  #arrived(duel: Duel): void {
    if (duel.sentAt === null) return;
    this.#latencies.add(performance.now() - duel.sentAt);
    duel.sentAt = null;
    duel.moves++;
    this.#underWay--;
  }
}
