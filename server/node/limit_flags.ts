/** The settings that bound what clients and added games can make a server hold or do. */
import type { z } from "zod";
import { DEFAULT_LIMITS, type Limits } from "../../actors/limits.ts";
import { GUARD_LIMITS } from "../../games/guard/mod.ts";

/** Limits on rooms, bots, spectators, replays and added games. Unless said otherwise, 0 is none. */
export interface LimitSettings extends Omit<Limits, "maxRoomsPerAddress" | "maxBotsPerAddress"> {
  /** Open rooms that one address has made. By default ten times `maxPerAddress`. */
  readonly maxRoomsPerAddress?: number;
  /** Bots that one address has seated on one node. By default five times `maxPerAddress`. */
  readonly maxBotsPerAddress?: number;
  /** How long one call of an added game may take. It cannot be 0. */
  readonly maxGameMs: number;
  /** How long an added game's state or view may be, as JSON. It cannot be 0. */
  readonly maxStateBytes: number;
}

type Flags = { [Name in keyof LimitSettings]-?: z.ZodType<LimitSettings[Name]> };

export function limitFlags(numberFlag: (min: number, max: number) => z.ZodType<number>): Flags {
  const count = numberFlag(0, 1_000_000_000);
  const limit = (name: keyof Limits, about: string): z.ZodType<number> =>
    count.default(DEFAULT_LIMITS[name]).describe(`${about}; 0 is off`);
  return {
    maxRooms: limit("maxRooms", "Open rooms that players have made"),
    maxRoomsPerAddress: count.optional()
      .describe("Of those, from one address; 10 times --max-per-address if not given"),
    maxBots: limit("maxBots", "Bots on this node"),
    maxBotsPerAddress: count.optional()
      .describe("Of those, for one address; 5 times --max-per-address if not given"),
    maxSpectators: limit("maxSpectators", "Spectators in one room"),
    maxReplays: limit("maxReplays", "Replay requests in progress at once"),
    replayCacheBytes: limit("replayCacheBytes", "Finished matches kept in memory for replays"),
    maxTimers: limit("maxTimers", "Timers of an added game's match, set or fired in a second"),
    maxGameMs: numberFlag(10, 60_000).default(GUARD_LIMITS.maxCallMs)
      .describe("Milliseconds for one call of an added game"),
    maxStateBytes: numberFlag(1024, 2 ** 28).default(GUARD_LIMITS.maxBytes)
      .describe("An added game's state or view, as JSON"),
  };
}

/** An address that may have more connections, or any number, may have as many more rooms and bots. */
export function limitsOf(settings: LimitSettings & { readonly maxPerAddress: number }): Limits {
  return {
    ...settings,
    maxRoomsPerAddress: settings.maxRoomsPerAddress ?? 10 * settings.maxPerAddress,
    maxBotsPerAddress: settings.maxBotsPerAddress ?? 5 * settings.maxPerAddress,
  };
}
