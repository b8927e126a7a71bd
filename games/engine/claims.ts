import type { Effect } from "../contract/game.ts";

/**
 * A seat's hold on an exclusive place, or its wish for one. A match only keeps note of claims, so
 * that its places can be rebuilt; who is let in is decided by the place's actor.
 */
export interface Claim {
  /** Tells this claim from an earlier one of the same seat, whose decision may be on its way. */
  readonly ticket: number;
  readonly place: string;
  readonly seat: number;
  readonly leaseMs: number;
  /** Whether it waits in line if the place is taken. */
  readonly waits: boolean;
  /** When the lease ends, or null until it is granted. */
  readonly heldUntil: number | null;
}

export type PlaceEffect = Extract<Effect, { place: string }>;

/** The claims, oldest first, after an effect. A seat has at most one on each place. */
export function claimsAfter(
  claims: readonly Claim[],
  effect: PlaceEffect,
  ticket: number,
): readonly Claim[] {
  const { place, seat } = effect;
  const own = claims.find((claim) => claim.place === place && claim.seat === seat);
  if (effect.type === "releasePlace") return own ? claims.filter((c) => c !== own) : claims;
  if (own) return claims;
  const waits = effect.type === "queuePlace";
  return [...claims, { ticket, place, seat, leaseMs: effect.leaseMs, waits, heldUntil: null }];
}
