/** A node's row in the table of nodes: its lease, its epoch, and the others that it finds there. */
import type { Clock } from "../../../actors/runtime/mod.ts";
import type { Query, Values } from "./database.ts";
import { MIGRATIONS } from "./schema.ts";

/** A node stops this much of a lease early, in case its clock runs slower than the database's. */
const DRIFT_ALLOWANCE = 0.1;

export interface NodeStatus {
  readonly draining: boolean;
  /** It reaches NATS. */
  readonly linked: boolean;
}

export interface Member extends NodeStatus {
  readonly id: string;
  readonly startedAt: number;
  readonly lastSeenAt: number;
}

export interface LeaseTerms {
  readonly node: string;
  readonly leaseMs: number;
  readonly clock: Clock;
}

export class Membership {
  readonly node: string;
  /** Rises whenever the commits that this node has sent so far must be kept from landing later. */
  epoch = 0;
  readonly #startedAt: number;
  /** When the last renewal was sent, by both clocks: the steady one stands while a machine sleeps. */
  #renewed = { now: -Infinity, date: -Infinity };

  constructor(private readonly query: Query, private readonly terms: LeaseTerms) {
    this.node = terms.node;
    this.#startedAt = terms.clock.date();
  }

  /** While this holds, no other node can have taken what this one owns. */
  get leased(): boolean {
    const { clock, leaseMs } = this.terms;
    const ageMs = Math.max(clock.now() - this.#renewed.now, clock.date() - this.#renewed.date);
    return ageMs < leaseMs * (1 - DRIFT_ALLOWANCE);
  }

  /** Adds this node: at its start, and again if it was taken for dead. */
  async join(): Promise<void> {
    await this.#lease(
      `INSERT INTO parlor.nodes (id, epoch, started_at, lease, format)
       VALUES ($node, $epoch, to_timestamp($since::float8 / 1000), $ms::float8 * interval '1 ms', $format)
       ON CONFLICT (id) DO UPDATE SET seen_at = now() RETURNING id`,
      {
        epoch: ++this.epoch,
        since: this.#startedAt,
        ms: this.terms.leaseMs,
        format: MIGRATIONS.length,
      },
    );
  }

  /** False if the others have taken this node for dead. */
  renew(): Promise<boolean> {
    return this.#lease(
      `UPDATE parlor.nodes SET seen_at = now(),
         steady_since = CASE WHEN seen_at + lease / 2 < now() THEN now() ELSE steady_since END
       WHERE id = $node RETURNING id`,
    );
  }

  /**
   * Waits for any commit of this node that is under way, and voids any that is yet to arrive. Being
   * a later write, it is confirmed by a standby only once those that went through are.
   */
  async nextEpoch(): Promise<void> {
    const written = await this.query(
      "UPDATE parlor.nodes SET epoch = greatest(epoch, $epoch) WHERE id = $node RETURNING 1",
      { node: this.node, epoch: ++this.epoch },
    );
    if (written.length === 0) throw new Error("this node has yet to join again");
  }

  async report({ draining, linked }: NodeStatus): Promise<void> {
    await this.query(
      "UPDATE parlor.nodes SET draining = $draining, linked = $linked WHERE id = $node",
      { node: this.node, draining, linked },
    );
  }

  /** Removes this node, which leaves what it owns to the others. */
  async leave(): Promise<void> {
    await this.query("DELETE FROM parlor.nodes WHERE id = $node", { node: this.node });
  }

  async #lease(statement: string, values?: Values): Promise<boolean> {
    const { clock } = this.terms;
    const sent = { now: clock.now(), date: clock.date() };
    const granted = (await this.query(statement, { node: this.node, ...values })).length > 0;
    if (granted) this.#renewed = sent;
    return granted;
  }
}
