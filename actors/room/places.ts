import type { Game } from "../../games/contract/game.ts";
import type { Claim } from "../../games/engine/claims.ts";
import type { Address, Context } from "../runtime/mod.ts";
import type { Room } from "./decide/mod.ts";
import { whenAt } from "./decide/room.ts";
import { placeActor, type PlaceMessage, type Verdict } from "./place_actor.ts";

/**
 * Keeps a match's place actors in step with its claims. Since it works from the claims alone,
 * rebuilding the places after a restart or a rollback is the same work as following a move.
 */
export class Places {
  readonly #kind: string;
  /** By place. */
  #actors: Map<string, Address<PlaceMessage>> | null = null;
  /** The claims that the actors have been told of. */
  #told: readonly Claim[] = [];
  #clock: Room["clock"] | null = null;

  constructor(private readonly context: Context<Verdict>, { placeKind = "place" }: Game) {
    this.#kind = placeKind;
  }

  has(address: Address): boolean {
    return this.#actors?.values().some((own) => own === address) ?? false;
  }

  /** A verdict counts only if its actor is still one of these. */
  accept({ from }: Verdict): boolean {
    return this.has(from);
  }

  /** Leases run with the match's clock, so the places last from one start of it to its next stop. */
  follow({ clock, stored: { match } }: Room, time: { now(): number }): void {
    if (clock !== this.#clock) this.reset();
    this.#clock = clock;
    if (clock.since === null || match!.claims === this.#told) return;
    const [told, { claims }] = [this.#told, match!];
    this.#told = claims;
    for (const { place, ticket } of missing(told, claims)) {
      this.#tell(place, { type: "release", ticket });
    }
    for (const { place, ticket, waits, heldUntil, leaseMs: whole } of missing(claims, told)) {
      const restored = heldUntil !== null;
      const leaseMs = restored ? whenAt(clock, heldUntil) - time.now() : whole;
      this.#tell(place, { type: "claim", ticket, leaseMs, waits, restored });
    }
  }

  /** Stops the actors. The next `follow` builds them anew. */
  reset(): void {
    for (const address of this.#actors?.values() ?? []) {
      this.context.unwatch(address);
      this.context.system.stop(address);
    }
    this.#actors = null;
    this.#told = [];
  }

  #tell(place: string, message: PlaceMessage): void {
    const { context } = this;
    const address = (this.#actors ??= new Map()).getOrInsertComputed(place, () => {
      const fresh = context.system.freshAddress<PlaceMessage>(`${this.#kind}/${place}`);
      context.watch(context.spawn(fresh, placeActor(this.#kind, context.self)));
      return fresh;
    });
    context.system.send(address, message);
  }
}

/** Those of `claims` that are not among `others`. */
function missing(claims: readonly Claim[], others: readonly Claim[]): Claim[] {
  return claims.filter(({ ticket }) => !others.some((other) => other.ticket === ticket));
}
