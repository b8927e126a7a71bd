/** Who is in a room, who is waited for, and until when. None of it is stored. */
import { appended, NONE, orNone } from "../../lists.ts";
import type { Address } from "../../runtime/mod.ts";
import type { Attendee, RoomOutput } from "../messages.ts";
import { people, type RoomState, seatOf } from "../stored/state.ts";

/** After a restart, how long the first player is waited for at the least, and then the rest. */
const WAIT_FOR_FIRST_MS = 15 * 60_000;
const WAIT_FOR_REST_MS = 30_000;

/** A connection or a bot that looks at the room. One member may have several. */
export interface Viewer extends Attendee {
  readonly address: Address<RoomOutput>;
  /** The address in short, for receipts. */
  readonly id: string;
  /** Null for a spectator. */
  readonly seat: number | null;
  /** Its last request that was answered with no receipt, which must not be decided anew either. */
  readonly lastRef: number;
}

export interface Presence {
  readonly viewers: readonly Viewer[];
  /** The ids of those who were connected before a restart, and are not back yet. */
  readonly awaited: readonly string[];
  readonly awaitedUntil: number;
  readonly anyoneBack: boolean;
  /** The seats that wait for a player who has dropped. */
  readonly holds: readonly { readonly player: string; readonly until: number }[];
}

export function afterRestart(stored: RoomState, nowMs: number, holdMs: number): Presence {
  // A slow match never pauses.
  const awaited = people(stored).filter((seat) => seat.connected && !stored.spec.slow).map((seat) =>
    seat.member.id
  );
  const awaitedUntil = nowMs + Math.max(WAIT_FOR_FIRST_MS, holdMs);
  return { viewers: NONE, awaited, awaitedUntil, anyoneBack: false, holds: NONE };
}

export function viewerAt({ viewers }: Presence, address: Address): Viewer | undefined {
  return viewers.find((viewer) => viewer.address === address);
}

export function viewersOf({ viewers }: Presence, player: string): Viewer[] {
  return viewers.filter(({ member }) => member.id === player);
}

export function isOnline({ viewers }: Presence, player: string): boolean {
  return viewers.some(({ member }) => member.id === player);
}

/** Lets a connection in, in place of its member's connections of earlier generations. */
export function withViewer(
  presence: Presence,
  address: Address<RoomOutput>,
  { member, generation, views, network }: Attendee,
  stored: RoomState,
): Presence {
  const others = presence.viewers.filter((other) =>
    other.address !== address && (other.member.id !== member.id || other.generation >= generation)
  );
  const id = address.slice(address.indexOf("/") + 1);
  const lastRef = viewerAt(presence, address)?.lastRef ?? 0;
  const seat = seatOf(stored, member.id);
  return {
    ...presence,
    viewers: appended(others, { address, id, member, generation, views, network, seat, lastRef }),
  };
}

export function changeViewer(presence: Presence, address: Address, to: Partial<Viewer>): Presence {
  const viewers = presence.viewers.map((one) => one.address === address ? { ...one, ...to } : one);
  return { ...presence, viewers };
}

export function without(presence: Presence, gone: (viewer: Viewer) => boolean): Presence {
  return { ...presence, viewers: presence.viewers.filter((viewer) => !gone(viewer)) };
}

/** Gives each viewer the seat that the room has for it. The others stay the same objects. */
export function reseated(presence: Presence, { seats }: RoomState): Presence {
  const byMember = new Map(seats.map((held, seat) => [!held?.left && held?.member.id, seat]));
  const viewers = presence.viewers.map((viewer) => {
    const seat = byMember.get(viewer.member.id) ?? null;
    return seat === viewer.seat ? viewer : { ...viewer, seat };
  });
  return { ...presence, viewers };
}

/** A person has come to their seat. If they are the first, the rest have little time left. */
export function withFirstBack(presence: Presence, nowMs: number): Presence {
  if (presence.anyoneBack) return presence;
  return { ...presence, anyoneBack: true, awaitedUntil: nowMs + WAIT_FOR_REST_MS };
}

/** Holds the seats of just these players. A hold that has begun is never lengthened. */
export function withHolds(presence: Presence, absent: readonly string[], until: number): Presence {
  const holds = (until === Infinity ? [] : absent).map((player) =>
    presence.holds.find((hold) => hold.player === player && hold.until <= until) ??
      { player, until }
  );
  return { ...presence, holds: orNone(holds) };
}

export function nextExpiry({ awaited, awaitedUntil, holds }: Presence): number {
  let first = awaited.length > 0 ? awaitedUntil : Infinity;
  for (const { until } of holds) first = Math.min(first, until);
  return first;
}
