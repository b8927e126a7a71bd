/** What follows from a room's terms: who may sit, and how long the absent are waited for. */
import { nameKey } from "../../../protocol/names.ts";
import type { Member } from "../stored/entries.ts";
import { people, type RoomSpec, statusOf } from "../stored/state.ts";
import { isOnline } from "./presence.ts";
import type { Room } from "./room.ts";

const KEPT_MS = 86_400_000;
const SLOW_KEPT_MS = 14 * KEPT_MS;

export function isInvited(spec: RoomSpec, { id, name, bot }: Member): boolean {
  if (!spec.for || bot || id === spec.creator) return true;
  return spec.for.some((invited) => nameKey(invited) === nameKey(name));
}

/** How long a seat waits for a player who is not there. */
export function holdMs({ stored, setting }: Room): number {
  const { keep, slow, fixture } = stored.spec;
  if (fixture) return fixture.holdMs;
  switch (statusOf(stored)) {
    case "waiting":
      return Math.max(setting.holdMs, slow ? SLOW_KEPT_MS : keep ? KEPT_MS : 0);
    case "playing":
      return slow ? Infinity : setting.holdMs;
    case "over":
      return setting.holdMs;
  }
}

/** A kept room may fill while its creator is away, who would then lose without a move. */
export function waitsForAbsent({ stored, presence }: Room): boolean {
  return stored.spec.keep === true && !stored.spec.slow &&
    people(stored).some(({ member }) => !isOnline(presence, member.id));
}
