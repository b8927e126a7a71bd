import type { Claim } from "../../games/engine/claims.ts";
import type { Address, Context } from "../runtime/mod.ts";
import type { RoomMessage } from "./messages.ts";
import { type Decision, placeActor, type PlaceMessage } from "./place_actor.ts";

const TIMELINE_LENGTH = 500;

/** A line of the timeline that operators watch. */
export interface PlaceEvent {
  /** Milliseconds of play. */
  readonly at: number;
  readonly place: string;
  readonly seat: number;
  readonly what: "asked" | "queued" | "granted" | "refused" | "lapsed" | "released";
}

/**
 * Keeps a match's place actors in step with its claims. Since it works from the claims alone,
 * rebuilding the places after a restart is the same work as following a move.
 */
export class Places {
  readonly timeline: PlaceEvent[] = [];
  readonly #context: Context<RoomMessage>;
  readonly #kind: string;
  readonly #actors = new Map<string, Address<PlaceMessage>>();
  /** The claims that the actors have been told of, by ticket. */
  readonly #told = new Map<number, Claim>();
  #lastClaims: readonly Claim[] | null = null;
  #resets = 0;

  constructor(context: Context<RoomMessage>, kind: string) {
    this.#context = context;
    this.#kind = kind;
  }

  get #incarnation(): string {
    return `${this.#context.restarts}.${this.#resets}`;
  }

  has(address: Address): boolean {
    return this.#actors.values().some((own) => own === address);
  }

  follow(claims: readonly Claim[], now: number): void {
    if (claims === this.#lastClaims) return;
    this.#lastClaims = claims;
    const { system } = this.#context;
    const tickets = new Set(claims.map(({ ticket }) => ticket));
    for (const [ticket, claim] of this.#told) {
      if (tickets.has(ticket)) continue;
      this.#told.delete(ticket);
      system.send(this.#actorOf(claim.place), { type: "release", ticket });
      this.#note(claim, "released", now);
    }
    for (const claim of claims.filter(({ ticket }) => !this.#told.has(ticket))) {
      const { ticket, waits, heldUntil } = claim;
      const restored = heldUntil !== null;
      const leaseMs = restored ? heldUntil - now : claim.leaseMs;
      this.#told.set(ticket, claim);
      system.send(this.#actorOf(claim.place), { type: "claim", ticket, leaseMs, waits, restored });
      this.#note(claim, restored ? "granted" : waits ? "queued" : "asked", now);
    }
  }

  /** Whether a decision still stands: it is of this incarnation, about a claim not given up. */
  accept({ incarnation, ticket, outcome }: Decision, now: number): boolean {
    const claim = incarnation === this.#incarnation ? this.#told.get(ticket) : undefined;
    if (!claim) return false;
    if (outcome !== "granted") this.#told.delete(ticket);
    this.#note(claim, outcome, now);
    return true;
  }

  /** Stops the actors. The next `follow` builds them anew. */
  reset(now: number): void {
    for (const claim of this.#told.values()) this.#note(claim, "released", now);
    for (const address of this.#actors.values()) {
      this.#context.unwatch(address);
      this.#context.system.stop(address);
    }
    this.#actors.clear();
    this.#told.clear();
    this.#lastClaims = null;
    this.#resets++;
  }

  #actorOf(place: string): Address<PlaceMessage> {
    let address = this.#actors.get(place);
    if (!address) {
      const { self, system } = this.#context;
      address = system.freshAddress(`${this.#kind}/${place}`);
      this.#context.spawn(address, placeActor(this.#kind, self, this.#incarnation));
      this.#context.watch(address);
      this.#actors.set(place, address);
    }
    return address;
  }

  #note({ place, seat }: Claim, what: PlaceEvent["what"], at: number): void {
    if (this.timeline.push({ at, place, seat, what }) > TIMELINE_LENGTH) this.timeline.shift();
  }
}
