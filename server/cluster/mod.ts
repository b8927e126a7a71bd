/** Makes a process one node of a server: PostgreSQL holds the truth, and NATS carries messages. */
import { getLogger } from "@logtape/logtape";
import { orElse } from "../../actors/failures.ts";
import { type Address, call, type Clock } from "../../actors/runtime/mod.ts";
import type { Core, Membership, NodeInfo } from "../node/core.ts";
import { randomText } from "../../actors/random_text.ts";
import { openPostgresStore, type PostgresStore } from "../store/postgres/mod.ts";
import { Bus } from "./bus.ts";
import { OwnedRooms } from "./owned_rooms.ts";
import { type Orders, reconcilerActor, type ReconcilerMessage } from "./reconciler_actor.ts";
import { Lease } from "./lease.ts";
import { connectToNats } from "./nats.ts";
import { Router } from "./router.ts";
import { waitUntil } from "./wait.ts";

const log = getLogger(["parlor", "cluster"]);

const NODE_ID_LENGTH = 8;
const ROUND_TIMEOUT_MS = 60_000;
/** How long a stop waits for its handover, and then for the last messages to be acknowledged. */
const LEAVE_TIMEOUT_MS = 20_000;
const LAST_WORDS_MS = 1000;
/** A node whose rounds keep failing takes over nothing, the lobby included, and is not ready. */
const MAX_FAILED_ROUNDS = 3;

export interface ClusterOptions {
  readonly database: string;
  readonly nats: string;
  readonly leaseMs: number;
  readonly clock: Clock;
}

/** A node's place in a cluster. The core is made with its `node`, `store` and `clock`. */
export class Cluster implements Membership {
  readonly node: string;
  readonly clock: Clock;
  readonly #lease: Lease;
  readonly #reconciler: Address<ReconcilerMessage>;
  readonly #orders: Orders = { course: "serve", missedNews: false, failedRounds: 0 };
  #running:
    | { readonly core: Core; readonly router: Router; readonly ownedRooms: OwnedRooms }
    | null = null;

  private constructor(
    readonly store: PostgresStore,
    private readonly bus: Bus,
    { leaseMs, clock }: ClusterOptions,
  ) {
    this.node = store.membership.node;
    this.#lease = new Lease(store.membership, leaseMs);
    this.clock = this.#lease.guard(clock);
    this.#reconciler = `reconciler@${this.node}`;
  }

  /** Connects to both servers and joins the other nodes. A failure is a `UserError`. */
  static async join(options: ClusterOptions): Promise<Cluster> {
    const { database, nats, leaseMs, clock } = options;
    const node = randomText(NODE_ID_LENGTH);
    await using opened = new AsyncDisposableStack();
    const bus = opened.use(new Bus(await connectToNats(nats), node, clock));
    await bus.open();
    const store = await openPostgresStore(database, { node, leaseMs, clock });
    opened.move();
    return new Cluster(store, bus, options);
  }

  /** Ties the core to the other nodes, and takes on what has no owner. Returns how many rooms. */
  async start(core: Core): Promise<number> {
    const { store, bus } = this;
    const [lease, orders] = [this.#lease, this.#orders];
    const { system } = core;
    const look = (): void => system.send(this.#reconciler, { type: "look" });
    const catchUp = (): void => {
      orders.missedNews = true;
      look();
    };
    const ownedRooms = new OwnedRooms(core, store, lease, () => router.announceChange());
    const router: Router = new Router(system, {
      carrier: bus,
      owners: (keys) => store.ownership.owners(keys),
      cutOff: () => lease.failing && !store.membership.leased,
      patienceMs: lease.leaseMs,
      onChange: look,
      onLoss: catchUp,
      onDeparture: () => ownedRooms.inDoubt = true,
    });
    bus.listener = {
      receive: (from, packet) => router.receive(from, packet),
      changed(): void {
        router.locator.review();
        look();
      },
    };
    lease.listener = {
      lapsed(): void {
        log.error("This node's lease has lapsed, so its rooms stop until it has a new one");
        ownedRooms.evict();
      },
      regained: catchUp,
    };
    this.#running = { core, router, ownedRooms };
    system.remote = router;
    core.cluster = this;

    system.spawn(`lease@${this.node}`, lease.renewer());
    await core.resumeUptime();
    const parts = { core, store, lease, ownedRooms, router, carrier: bus, orders };
    system.spawn(this.#reconciler, reconcilerActor(parts));
    core.services.sanctions.replace(await store.sanctions());
    await this.#round(ROUND_TIMEOUT_MS);
    return ownedRooms.rooms.length;
  }

  async nodes(): Promise<readonly NodeInfo[]> {
    const members = await this.store.ownership.census();
    return members.map(({ linked: _, ...member }) => ({
      ...member,
      self: member.id === this.node,
    }));
  }

  health(): ReturnType<Membership["health"]> {
    const database = this.#lease.check() && !this.#lease.failing &&
      this.#orders.failedRounds < MAX_FAILED_ROUNDS;
    const draining = this.#orders.course !== "serve";
    return { draining, cluster: { database, nats: this.bus.connected } };
  }

  async drain(): Promise<void> {
    if (this.#orders.course === "serve") this.#orders.course = "drain";
    if (await this.#round(ROUND_TIMEOUT_MS)) return;
    throw new Error("the rooms could not be handed over yet; the node keeps trying");
  }

  /** Before the core stops: gives up the rooms, and lets its players' last requests be answered. */
  async leave(): Promise<void> {
    if (!this.#running) return;
    const { core, router, ownedRooms } = this.#running;
    this.#orders.course = "leave";
    await this.#round(LEAVE_TIMEOUT_MS);
    core.gate.shut();
    // Once its players are back in their rooms, their going is a drop, which pauses nobody.
    const settled = (): boolean => core.system.idle && router.locator.settled && router.settled;
    await waitUntil(this.clock, () => router.alone || settled(), LAST_WORDS_MS);
    this.#lease.listener = null;
    ownedRooms.evict();
  }

  /** After the core has stopped. */
  async close(): Promise<void> {
    const router = this.#running?.router;
    router?.locator.close();
    await this.store.close();
    router?.announceChange();
    await waitUntil(
      this.clock,
      () => !this.bus.connected || !!router?.settled,
      router ? LAST_WORDS_MS : 0,
    );
    router?.close();
    await this.bus[Symbol.asyncDispose]();
  }

  #round(timeoutMs: number): Promise<boolean> {
    const { system } = this.#running!.core;
    return call(system, this.#reconciler, { type: "round" }, timeoutMs).catch(orElse(false));
  }
}
