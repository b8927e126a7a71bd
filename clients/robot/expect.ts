import { isDeepStrictEqual } from "node:util";
import type { Result } from "../../games/contract/game.ts";
import type { Client } from "../sdk/mod.ts";
import { outcomeOf, type Robot } from "./robot.ts";

/** Throws if the server breaks a rule. Its expected values are its own, never a game's code. */
export type Check = (robot: Robot) => Promise<void>;

/** Checks that belong together, and run one after another, by the words of their rules. */
export type Checks = Readonly<Record<string, Check>>;

export type Subjects = Readonly<Record<string, Checks>>;

export function expectEqual(what: string, actual: unknown, expected: unknown): void {
  if (isDeepStrictEqual(actual, expected)) return;
  throw new Error(`${what}: expected ${JSON.stringify(expected)}, got ${JSON.stringify(actual)}`);
}

export function expectBetween(what: string, actual: number, least: number, most: number): void {
  if (actual >= least && actual <= most) return;
  throw new Error(`${what}: expected ${least} to ${most}, got ${Math.round(actual)}`);
}

export async function expectRefusal(
  what: string,
  request: Promise<unknown>,
  code: string,
): Promise<void> {
  expectEqual(what, await outcomeOf(request), code);
}

export function expectIllegal(what: string, action: Promise<unknown>): Promise<void> {
  return expectRefusal(what, action, "illegal_action");
}

export async function expectWinners(player: Client, winners: number[]): Promise<void> {
  expectEqual("the winners", (await resultOf(player)).winners, winners);
}

/** The view as the server has it now. */
export async function look<View>(player: Client): Promise<View> {
  return (await player.request("look")).state.view as View;
}

/** The result, of a match that must be over by now. */
export async function resultOf(player: Client): Promise<Result> {
  const { state } = await player.request("look");
  expectEqual("the match's status", state.status, "over");
  return state.result!;
}

/** How often each value occurs. */
export function tally(values: readonly string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const value of values) counts[value] = (counts[value] ?? 0) + 1;
  return counts;
}
