/** Rooms whose players act on time, spread evenly, whether or not the server keeps up. */
import type { Buffer } from "node:buffer";
import { Latencies } from "../../clients/robot/latencies.ts";
import type { Link } from "../kit/link.ts";
import { cpuDuring, type CpuUse } from "../kit/proc.ts";
import { repeatFor, sleep, times, until } from "../kit/tasks.ts";
import type { Action, Workload } from "./workloads.ts";

const ACTIONS_PER_SECOND = 5;
const SETTLE_TIMEOUT_MS = 30_000;
/** With more actions under way than this, there is no telling which of them the bytes were for. */
const MAX_BACKLOG = 250;

export interface Seat {
  readonly link: Link;
  readonly atTop: boolean;
}

/** A message shows a seat's next action, or with a `count` all up to that one, modulo 256. */
export type Shown = (seat: number, count?: number) => void;

/** A server that hosts real-time rooms, and how to talk to it. */
export interface Host extends AsyncDisposable {
  readonly name: string;
  readonly pid: number;
  /** A new room whose match has begun. */
  openRoom(workload: Workload): Promise<Seat[]>;
  act(action: Action, id: number): string;
  /** False for a refusal. It only searches, since parsing would make the load the limit. */
  read(message: string, shown: Shown): boolean;
  allocatedBytes?(): number;
}

/** The totals at the moment of a garbage collection, the only one at which the bytes are known. */
export interface Collection {
  readonly allocatedBytes: number;
  readonly actions: number;
}

export interface Round extends CpuUse {
  readonly actions: number;
  /** From sending an action to its update, at each other player of the room. */
  readonly p50Ms: number;
  readonly p99Ms: number;
  readonly worstMs: number;
  readonly collections: readonly Collection[];
}

interface Player {
  readonly link: Link;
  readonly routine: readonly Buffer[];
  /** Of each of its actions so far. */
  readonly sentAt: number[];
}

export class OpenLoop {
  readonly #host: Host;
  readonly #workload: Workload;
  /** In the order in which they act: a seat of each room, and then the next seat. */
  readonly #players: readonly Player[];
  #latencies = new Latencies();
  #sent = 0;
  #failure: string | null = null;

  static async open(host: Host, workload: Workload): Promise<OpenLoop> {
    const rooms = await times(workload.rooms, () => host.openRoom(workload));
    return new OpenLoop(host, workload, rooms);
  }

  private constructor(host: Host, workload: Workload, rooms: readonly Seat[][]) {
    this.#host = host;
    this.#workload = workload;
    const seated = rooms.map((seats, room) =>
      seats.map(({ link, atTop }): Player => {
        const acts = workload.routine(atTop, room).map((action, id) => host.act(action, id));
        return { link, routine: acts.map((act) => link.framing.encode(act)), sentAt: [] };
      })
    );
    for (const players of seated) players.forEach((_, viewer) => this.#listen(players, viewer));
    this.#players = seated[0].flatMap((_, seat) => seated.map((players) => players[seat]));
  }

  /** Plays for a while, and then lets every update arrive and every bomb go off. */
  async run(durationMs: number): Promise<Round> {
    const host = this.#host;
    const viewers = this.#workload.seats - 1;
    const latencies = this.#latencies = new Latencies();
    const before = this.#sent;
    const collections: Collection[] = [];
    let known = host.allocatedBytes?.();
    const noteCollection = (): void => {
      const allocatedBytes = host.allocatedBytes?.();
      if (allocatedBytes === undefined || allocatedBytes === known) return;
      known = allocatedBytes;
      const actions = before + latencies.count / viewers;
      if (this.#sent - actions <= MAX_BACKLOG) collections.push({ allocatedBytes, actions });
    };
    const cpu = await cpuDuring(host.pid, async () => {
      await this.#play(durationMs, noteCollection);
      const updates = (this.#sent - before) * viewers;
      const settled = (): boolean => latencies.count === updates || !!this.#failure;
      await until(SETTLE_TIMEOUT_MS, `the last updates of ${host.name}`, settled);
      await sleep(this.#workload.tailMs);
    });
    if (this.#failure) throw new Error(`${host.name}: ${this.#failure}`);
    return {
      ...cpu,
      actions: this.#sent - before,
      p50Ms: latencies.percentile(50) ?? NaN,
      p99Ms: latencies.percentile(99) ?? NaN,
      worstMs: latencies.worstMs,
      collections,
    };
  }

  #play(durationMs: number, eachTick: () => void): Promise<void> {
    const gapMs = 1000 / (this.#players.length * ACTIONS_PER_SECOND);
    const [began, first] = [performance.now(), this.#sent];
    return repeatFor(durationMs, () => {
      for (const due = first + (performance.now() - began) / gapMs; this.#sent < due;) {
        const { link, routine, sentAt } = this.#players[this.#sent++ % this.#players.length];
        const act = routine[sentAt.length % routine.length];
        sentAt.push(performance.now());
        link.write(act);
      }
      eachTick();
      return sleep(1);
    });
  }

  #listen(players: readonly Player[], viewer: number): void {
    /** By seat, how many of its actions the viewer has been shown. */
    const seen = players.map(() => 0);
    const shown: Shown = (seat, count = seen[seat] + 1) => {
      if (seat === viewer) return;
      const now = performance.now();
      for (let fresh = (count - seen[seat]) & 0xff; fresh > 0; fresh--) {
        const sentAt = players[seat].sentAt[seen[seat]++];
        if (sentAt === undefined) this.#failure ??= "it showed an action that was never sent";
        else this.#latencies.add(now - sentAt);
      }
    };
    const { link } = players[viewer];
    link.onMessage = (message) => {
      if (!this.#host.read(message, shown)) this.#failure ??= message;
    };
    link.onClose = (why) => this.#failure ??= why;
  }
}
