/** A node's right to run what it owns. */
import { getLogger } from "@logtape/logtape";
import { ESSENTIAL } from "../../actors/failures.ts";
import type { Blueprint, Clock } from "../../actors/runtime/mod.ts";
import type { Membership } from "../store/postgres/membership.ts";

const log = getLogger(["parlor", "cluster"]);

const RENEWALS_PER_LEASE = 5;

export interface LeaseListener {
  /** Others may now take what this node owns. No actor handles a message before this is called. */
  lapsed(): void;
  /** The database answers again, after a lapse or a failure. */
  regained(): void;
}

export class Lease {
  /** How often it has lapsed. What was read in an earlier term may be out of date. */
  term = 0;
  /** The last renewal failed. */
  failing = false;
  listener: LeaseListener | null = null;
  readonly renewalMs: number;
  #lapsed = false;

  constructor(private readonly membership: Membership, readonly leaseMs: number) {
    this.renewalMs = leaseMs / RENEWALS_PER_LEASE;
  }

  /** Whether it holds. Asking is what notices a lapse. */
  check(): boolean {
    if (!this.membership.leased) this.#lapse();
    return !this.#lapsed;
  }

  /**
   * A clock that checks the lease before each turn of the actors. No timer could do that: when a
   * paused process goes on, its sockets may well be read first.
   */
  guard(clock: Clock): Clock {
    return {
      now: () => clock.now(),
      date: () => clock.date(),
      after: (delayMs, task) => clock.after(delayMs, task),
      nextTurn: (task) =>
        clock.nextTurn(() => {
          this.check();
          task();
        }),
    };
  }

  /** The actor that renews it. */
  renewer(): Blueprint<"renew"> {
    return {
      kind: "lease",
      ...ESSENTIAL,
      create: (context) => {
        const renew = async (): Promise<void> => {
          context.setTimer("renew", this.renewalMs, "renew");
          await this.#renew(() => context.alive);
        };
        return { started: renew, receive: renew };
      },
    };
  }

  async #renew(wanted: () => boolean): Promise<void> {
    try {
      if (!await this.membership.renew() && wanted()) {
        this.#lapse();
        log.warn("The other nodes took this one for dead, so it joins them anew");
        await this.membership.join();
      }
    } catch (error) {
      if (!this.failing && wanted()) log.error("PostgreSQL is away: {error}", { error });
      this.failing = true;
      return;
    }
    if (!this.membership.leased || !this.failing && !this.#lapsed) return;
    this.failing = this.#lapsed = false;
    log.info("This node is in touch with PostgreSQL again");
    this.listener?.regained();
  }

  #lapse(): void {
    if (this.#lapsed) return;
    this.#lapsed = true;
    this.term++;
    this.listener?.lapsed();
  }
}
