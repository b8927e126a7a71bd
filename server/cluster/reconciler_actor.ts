import { getLogger } from "@logtape/logtape";
import { ESSENTIAL } from "../../actors/failures.ts";
import { LOBBY } from "../../actors/lobby/messages.ts";
import { playerAddress, type PlayerMessage } from "../../actors/player/messages.ts";
import { roomsOn } from "../../actors/room/messages.ts";
import type { Actor, Address, Blueprint, Context } from "../../actors/runtime/mod.ts";
import type { Core } from "../node/core.ts";
import type { Member } from "../store/postgres/membership.ts";
import type { PostgresStore } from "../store/postgres/mod.ts";
import type { RoomRow } from "../store/postgres/ownership.ts";
import type { Lease } from "./lease.ts";
import type { OwnedRooms } from "./owned_rooms.ts";
import type { Carrier } from "./peer.ts";
import type { Router } from "./router.ts";

const log = getLogger(["parlor", "cluster"]);

/** How long a room is left to the nodes that may have its game. */
const ROUNDS_FOR_A_HOST = 3;

export type ReconcilerMessage =
  /** Asks for a round soon. Any number of these that wait lead to one. */
  | { readonly type: "look" }
  /** The answer says whether the round went through. */
  | { readonly type: "round"; readonly replyTo?: Address<boolean> };

/** What the node is to do, which outlasts a restart of its reconciler. */
export interface Orders {
  /** `leave` gives everything up even if no other node is there to take it. */
  course: "serve" | "drain" | "leave";
  /** Messages were lost, so word of a ban or of a player's newer connection may have been. */
  missedNews: boolean;
  /** How many rounds in a row have failed. */
  failedRounds: number;
}

export interface ReconcilerParts {
  readonly core: Core;
  readonly store: PostgresStore;
  readonly lease: Lease;
  readonly ownedRooms: OwnedRooms;
  readonly router: Router;
  readonly carrier: Carrier;
  readonly orders: Orders;
}

export function reconcilerActor(parts: ReconcilerParts): Blueprint<ReconcilerMessage> {
  return {
    kind: "reconciler",
    ...ESSENTIAL,
    create: (context) => new Reconciler(context, parts),
  };
}

/**
 * Keeps a node in step with the database. Each round reads who is there and what has no owner, and
 * does this node's part. Nothing is agreed between nodes: a round that fails is made up by the next.
 */
class Reconciler implements Actor<ReconcilerMessage> {
  #roundQueued = false;
  /** The nodes that took rooms in the last round. */
  #takers = new Set<string>();
  /** When each room that has no owner was first seen so, by id. */
  #orphanedAt = new Map<string, number>();
  /** Since when this node has been without NATS while others have had it. */
  #isolatedAt: number | null = null;

  constructor(
    private readonly context: Context<ReconcilerMessage>,
    private readonly parts: ReconcilerParts,
  ) {}

  started(): void {
    this.context.setTimer("look", this.parts.lease.renewalMs, { type: "look" });
  }

  async receive(message: ReconcilerMessage): Promise<void> {
    const { system, self } = this.context;
    if (message.type === "look") {
      if (!this.#roundQueued) system.send(self, { type: "round" });
      this.#roundQueued = true;
      return;
    }
    this.#roundQueued = false;
    const worked = await this.#round().then(() => true, (error) => {
      // An outage has been reported by the lease.
      const level = this.parts.lease.failing || !this.context.alive ? "debug" : "warn";
      log[level]("A round of the reconciler failed, and will be made again: {error}", { error });
      return false;
    });
    const { orders } = this.parts;
    orders.failedRounds = worked ? 0 : orders.failedRounds + 1;
    if (message.replyTo) system.send(message.replyTo, worked);
    this.started();
  }

  async #round(): Promise<void> {
    const { store, lease, ownedRooms, router, carrier, orders } = this.parts;
    const { system, clock } = this.context;
    const asOf = clock.now();
    const members = await store.ownership.survey();
    const others = members.filter(({ id }) => id !== system.node);
    router.setMembers(new Map(others.map(({ id, linked }) => [id, linked])), asOf);
    const stored = members.find(({ id }) => id === system.node);
    if (!stored || !lease.check() || !this.context.alive) throw new Error("it has no lease");

    const me = { ...stored, draining: orders.course !== "serve", linked: carrier.connected };
    if (me.draining !== stored.draining || me.linked !== stored.linked) {
      await store.membership.report(me);
      router.announceChange();
    }
    const takers = fittest(members.map((member) => member === stored ? me : member));
    const hasHeirs = this.#steer(me, takers);
    const leaving = hasHeirs || orders.course === "leave";
    const peers = takers.filter(({ id }) => id !== system.node);
    if (peers.length > 0) {
      await ownedRooms.offerSuspended(peers.some(({ id }) => !this.#takers.has(id)));
    }
    this.#takers = new Set(takers.map(({ id }) => id));
    if (ownedRooms.inDoubt) await ownedRooms.settleDoubt();
    const lobbyFree = !members.some(({ lobby }) => lobby) && takers.includes(me) && !leaving;
    if ((me.lobby || lobbyFree) && !system.has(LOBBY)) await ownedRooms.takeLobby();
    if (leaving) await ownedRooms.handOver(hasHeirs);
    else if (takers.includes(me)) await this.#takeOrphans(takers.indexOf(me), takers.length);
    if (orders.missedNews) await this.#catchUp();
  }

  /** Tells the supervisor where new rooms go. Returns whether others are to take what this node owns. */
  #steer(me: Member, takers: readonly Member[]): boolean {
    const { core: { services: { rooms } }, lease: { leaseMs } } = this.parts;
    const { system, clock } = this.context;
    const passedOver = !takers.includes(me);
    this.#isolatedAt = passedOver && !me.linked ? this.#isolatedAt ?? clock.now() : null;
    const isolated = this.#isolatedAt !== null && clock.now() - this.#isolatedAt > leaseMs;
    const hasHeirs = passedOver && (me.draining || isolated);
    const heir = takers[Math.floor(Math.random() * takers.length)];
    system.send(rooms, { type: "redirect", to: hasHeirs ? roomsOn(heir.id) : null });
    if (me.draining && !hasHeirs) system.send(rooms, { type: "drain" });
    return hasHeirs;
  }

  /**
   * Takes this node's share, and any room that the node whose share it is has left for a round. One
   * whose game no node seems to have is taken too, and suspended, so that somebody answers for it.
   */
  async #takeOrphans(place: number, takers: number): Promise<void> {
    const { core: { services: { catalog } }, store, lease, ownedRooms } = this.parts;
    const now = this.context.clock.now();
    const orphans = await store.ownership.orphans();
    const seen = new Map(orphans.map(({ id }) => [id, this.#orphanedAt.get(id) ?? now]));
    this.#orphanedAt = seen;
    const due = orphans.filter((room) =>
      catalog.version(room.game, room.version) && !ownedRooms.hasOffered(room.key)
        ? lotOf(room) % takers === place || now - seen.get(room.id)! >= lease.renewalMs
        : now - seen.get(room.id)! >= ROUNDS_FOR_A_HOST * lease.renewalMs
    );
    await ownedRooms.take(due);
    // If the next round offers one to a newcomer, the wait for that node begins afresh.
    for (const { id } of due) seen.delete(id);
  }

  async #catchUp(): Promise<void> {
    const { core: { services: { sanctions, players } }, store, orders } = this.parts;
    const { system } = this.context;
    orders.missedNews = false;
    try {
      const bans = await store.sanctions();
      sanctions.replace(bans);
      const owned = new Set(
        (await store.ownedPlayers()).map((id) => playerAddress(id, system.node)),
      );
      for (const { address, parent } of system.actors()) {
        if (parent !== players) continue;
        const player: Address<PlayerMessage> = address;
        if (!owned.has(player)) system.send(player, { type: "checkOwner" });
        if (bans.length > 0) system.send(player, { type: "checkBans" });
      }
    } catch (error) {
      orders.missedNews = true;
      throw error;
    }
  }
}

/** The nodes that are best placed to run rooms. */
function fittest(members: readonly Member[]): readonly Member[] {
  const staying = members.filter(({ draining }) => !draining);
  const linked = staying.filter(({ linked }) => linked);
  return [linked, staying].find(({ length }) => length > 0) ?? members;
}

/** Ids are random, so this deals rooms out evenly, and alike on every node. */
function lotOf({ id }: RoomRow): number {
  return [...id].reduce((sum, character) => sum + character.charCodeAt(0), 0);
}
