/**
 * Actions that asked for a place and have not got it. A receipt says only that an action was played,
 * and a refused claim leaves no trace in the match, so a repeat finds its answer here.
 */
import { type Refusal, refuse, type Step } from "../../../games/contract/game.ts";
import type { Claim } from "../../../games/engine/claims.ts";
import type { Match } from "../../../games/engine/match.ts";
import type { Entry } from "./entries.ts";

export interface Knock extends Pick<Entry, "by" | "ref" | "n"> {
  readonly seat: number;
  readonly ticket: number;
  /** Absent until the place has decided, and for good if the claim was given up first. */
  readonly refusal?: Refusal;
}

/** Every seat of a full room may knock at once. The oldest make way. */
const MAX_KNOCKS = 128;

/** The claim that a seat has made since that ticket, if its action must wait for the verdict. */
export function undecidedClaim(match: Match, seat: number, afterTicket: number): Claim | undefined {
  return match.claims.find((claim) =>
    claim.seat === seat && claim.ticket > afterTicket && !claim.waits && claim.heldUntil === null
  );
}

export function withKnock(
  knocks: readonly Knock[],
  { by, ref, n }: Entry,
  { seat, ticket }: Claim,
): readonly Knock[] {
  return [...knocks.slice(1 - MAX_KNOCKS), asStored({ by, ref, n, seat, ticket })];
}

export function withVerdict(
  knocks: readonly Knock[],
  ticket: number,
  refusal: Refusal | undefined,
): readonly Knock[] {
  return refusal
    ? knocks.map((knock) => knock.ticket === ticket ? asStored({ ...knock, refusal }) : knock)
    : knocks.filter((knock) => knock.ticket !== ticket);
}

/** How a verdict refuses the action that asked, if it does. */
export function refusalBy(
  verdict: Entry["type"],
  step: Step<unknown, unknown> | null,
): Refusal | undefined {
  return step?.answer ?? (verdict === "refused" ? refuse("occupied") : undefined);
}

/** As a snapshot gives it back. A refusal that cannot be stored throws here, and not in a commit. */
function asStored(knock: Knock): Knock {
  return JSON.parse(JSON.stringify(knock));
}
