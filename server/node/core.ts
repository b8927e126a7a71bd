import { getLogger } from "@logtape/logtape";
import { Gate, type GateRules } from "../../actors/connection/gate.ts";
import { DEFAULT_SESSION_MINUTES, reporterOn } from "../../actors/embedding/contract.ts";
import { reporterActor } from "../../actors/embedding/reporter_actor.ts";
import { orElse } from "../../actors/failures.ts";
import { janitorActor } from "../../actors/journal/janitor_actor.ts";
import { journalActor } from "../../actors/journal/journal_actor.ts";
import { DEFAULT_LIMITS, type Limits, Quota } from "../../actors/limits.ts";
import { Load } from "../../actors/load.ts";
import { lobbyActor } from "../../actors/lobby/lobby_actor.ts";
import { LOBBY } from "../../actors/lobby/messages.ts";
import { passwordsActor } from "../../actors/player/passwords_actor.ts";
import { refusalsActor, refusalsOn } from "../../actors/player/refusals_actor.ts";
import { Sanctions } from "../../actors/player/sanctions.ts";
import { playerSupervisor } from "../../actors/player/supervisor_actor.ts";
import { randomText } from "../../actors/random_text.ts";
import { Recaps } from "../../actors/replay/recaps.ts";
import { Replays } from "../../actors/replay/replays.ts";
import type { SupervisorStatus } from "../../actors/room/messages.ts";
import { alarmActor } from "../../actors/room/sleep/alarm_actor.ts";
import { Uptime } from "../../actors/room/sleep/uptime.ts";
import { roomSupervisor } from "../../actors/room/supervisor_actor.ts";
import {
  ActorSystem,
  call,
  type Clock,
  RunningClock,
  systemClock,
} from "../../actors/runtime/mod.ts";
import { nodeActors, type PasswordHasher, type Services } from "../../actors/services.ts";
import { nextDraws } from "../../actors/tournament/formats/mod.ts";
import type { FinishedMatch } from "../../actors/store.ts";
import type { Node } from "../../protocol/admin.ts";
import { Metrics } from "./metrics.ts";

const log = getLogger(["parlor", "actors"]);

const HEALTH_TIMEOUT_MS = 2000;
const RECOVERY_TIMEOUT_MS = 120_000;
/** How many turns of the event loop a stop gives to what is still in the mailboxes. */
const LAST_TURNS = 200;

type Passed =
  | "catalog"
  | "store"
  | "authenticate"
  | "accountsOnly"
  | "title"
  | "holdMs"
  | "botAfterMs";

export interface CoreOptions extends GateRules, Pick<Services, Passed> {
  readonly hasher: PasswordHasher;
  /** Gets each finished match, at least once. */
  readonly onResult?: (match: FinishedMatch) => unknown;
  readonly appSessionMs?: number;
  readonly retentionMs: number;
  readonly limits?: Partial<Limits>;
  /** Its name in a cluster. */
  readonly node?: string;
  /** An actor that the node cannot do without keeps failing. */
  readonly onEscalation?: (address: string, error: unknown) => void;
  /** For how long this thread has computed. Without it, the node never counts as busy. */
  readonly cpuMs?: () => number;
  /** Without it, rounds are paired on the event loop. */
  readonly nextDraws?: Services["nextDraws"];
  /** The rest is what a test puts a fake in place of. */
  readonly clock?: Clock;
  /** A jump of the clock is then time that has passed. */
  readonly ignoresPauses?: boolean;
  readonly randomText?: (length: number) => string;
  readonly onCrash?: (address: string, error: unknown) => void;
}

export interface Health {
  /** The store takes commits. */
  readonly storage: boolean;
  readonly draining: boolean;
  /** In a cluster: whether this node holds its lease in PostgreSQL, and reaches NATS. */
  readonly cluster?: { readonly database: boolean; readonly nats: boolean };
}

/** One process of a server. */
export type NodeInfo = { readonly id: string } & Omit<Node, "node" | "figures">;

/** What a cluster answers in a single node's place. */
export interface Membership {
  nodes(): Promise<readonly NodeInfo[]>;
  drain(): Promise<void>;
  health(): Required<Pick<Health, "draining" | "cluster">>;
}

/** The actors of one node and the gate to them: a whole server, but for its sockets. */
export class Core {
  readonly system: ActorSystem;
  readonly services: Services;
  readonly gate: Gate;
  readonly metrics: Metrics = new Metrics();
  /** Null for a server of one node. */
  cluster: Membership | null = null;
  readonly #clock: RunningClock;
  readonly #startedAt: number;

  constructor(options: CoreOptions) {
    const { catalog, store, holdMs, botAfterMs, onCrash = logCrash } = options;
    const clock = this.#clock = new RunningClock(options.clock ?? systemClock);
    if (options.ignoresPauses) clock.close();
    clock.onPause((ms) =>
      log.warn("The server did not run for {s} s", { s: Math.round(ms / 1000) })
    );
    const { onEscalation } = options;
    const limits = { ...DEFAULT_LIMITS, ...options.limits };
    const random = options.randomText ?? randomText;
    // A new name at each start, so that no stored address of an earlier run means anything now.
    const node = options.node ?? random(6);
    const system = this.system = new ActorSystem({ clock, node, onCrash, onEscalation });
    const services = this.services = {
      ...nodeActors(system.node),
      catalog,
      store,
      meter: this.metrics,
      limits,
      load: new Load(system, options.cpuMs ?? (() => 0)),
      bots: new Quota([limits.maxBots, limits.maxBotsPerAddress], ["many_bots", "address_bots"]),
      pauses: clock,
      uptime: new Uptime(store, clock, options.ignoresPauses),
      nextDraws: options.nextDraws ?? nextDraws,
      sanctions: new Sanctions(clock),
      replays: new Replays(store, catalog, system, limits),
      recaps: new Recaps(store, catalog, system, limits),
      authenticate: options.authenticate,
      appSessionMs: options.appSessionMs ?? DEFAULT_SESSION_MINUTES * 60_000,
      reportsResults: options.onResult !== undefined,
      randomText: random,
      title: options.title,
      accountsOnly: options.accountsOnly,
      holdMs,
      botAfterMs,
    };
    this.#startedAt = clock.date();
    this.gate = new Gate(system, services, options);
    system.spawn(services.journal, journalActor(services));
    system.spawn(services.rooms, roomSupervisor(services));
    system.spawn(services.alarm, alarmActor(services));
    system.spawn(services.players, playerSupervisor(services));
    system.spawn(services.passwords, passwordsActor(options.hasher, store));
    system.spawn(refusalsOn(system.node), refusalsActor(store));
    system.spawn(
      `janitor@${system.node}`,
      janitorActor(store, options.retentionMs, services.reportsResults),
    );
    if (options.onResult) {
      system.spawn(reporterOn(system.node), reporterActor(store, options.onResult));
    }
  }

  /** Runs the lobby here. Of all the nodes of a server, one does. */
  openLobby(): void {
    this.system.spawn(LOBBY, lobbyActor(this.services));
  }

  /** Takes the time since the server last ran for downtime. No room may run before this. */
  async resumeUptime(): Promise<void> {
    const { uptime, alarm } = this.services;
    await uptime.beat(true);
    this.system.send(alarm, { type: "round" });
  }

  /** Makes the rooms that are awake available, and returns how many there are. */
  async recover(): Promise<number> {
    const { store, sanctions, rooms } = this.services;
    sanctions.replace(await store.sanctions());
    const awake = await store.openRooms();
    await this.resumeUptime();
    this.system.send(rooms, { type: "recover", rooms: awake });
    return (await this.#roomsStatus(RECOVERY_TIMEOUT_MS)).rooms;
  }

  /** Brings back, in the background, the rooms that nobody has asked for yet. */
  recoverRest(): void {
    this.system.send(this.services.rooms, { type: "recoverRest" });
  }

  async health(): Promise<Health> {
    const [storage, { draining }] = await Promise.all([
      this.#journalHealth(),
      this.#roomsStatus(HEALTH_TIMEOUT_MS),
    ]);
    return { storage, draining, ...this.cluster?.health() };
  }

  /** Every live node of the server. */
  async nodes(): Promise<readonly NodeInfo[]> {
    if (this.cluster) return await this.cluster.nodes();
    const { node: id, clock } = this.system;
    const status = await this.#roomsStatus(HEALTH_TIMEOUT_MS);
    return [{ id, self: true, startedAt: this.#startedAt, lastSeenAt: clock.date(), ...status }];
  }

  /** Prepares for a stop: alone, no new match begins; in a cluster, the rooms go to other nodes. */
  async drain(): Promise<void> {
    if (this.cluster) await this.cluster.drain();
    else this.system.send(this.services.rooms, { type: "drain" });
  }

  /**
   * Takes no more input, lets what was sent be committed and answered, and says goodbye. All actors
   * then stop in one step, so that no room sees its players go: a restart is not a drop.
   */
  async stop(): Promise<void> {
    this.gate.shut();
    await this.services.load.stop();
    this.system.send(this.services.rooms, { type: "stopping" });
    // An action that asks for a place is answered only after a second commit.
    for (let commits = 0; commits < 2; commits++) {
      await this.#quiet().then(() => this.#journalHealth());
    }
    await this.#quiet();
    this.gate.dismissAll();
    this.system.shutdown();
    this.#clock.close();
    // Without it, the time since the last heartbeat counts as downtime.
    if (this.services.uptime.counted) await this.services.uptime.beat().catch(orElse(null));
  }

  async #quiet(): Promise<void> {
    for (let turn = 0; turn < LAST_TURNS && !this.system.idle; turn++) {
      await new Promise<void>((resolve) => this.system.clock.nextTurn(resolve));
    }
  }

  #journalHealth(): Promise<boolean> {
    return call(this.system, this.services.journal, { type: "health" }, HEALTH_TIMEOUT_MS).catch(
      orElse(false),
    );
  }

  #roomsStatus(timeoutMs: number): Promise<SupervisorStatus> {
    return call(this.system, this.services.rooms, { type: "status" }, timeoutMs);
  }
}

function logCrash(address: string, error: unknown): void {
  log.error("The actor {address} failed: {error}", { address, error, stack: true });
}
