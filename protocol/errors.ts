/** The core's error codes. A game may add its own, through the `refuse` of its contract. */
import { isRefusal, type Refusal } from "../games/contract/game.ts";
import type { Values } from "../games/contract/strings.ts";
import type { en, errors } from "./strings/en.ts";

export type ErrorCode = keyof typeof errors;

/** The key of closer words than a code's own. */
export type Why = keyof typeof en;

/** Makes a refusal. A code or a reason that has no words does not compile. */
export function refuse(code: ErrorCode, why?: Why, values?: Values): Refusal {
  return { refused: code, why, values };
}

/** Whether the outcome is a refusal with one of these codes. */
export function isRefused(outcome: object, ...codes: ErrorCode[]): boolean {
  return isRefusal(outcome) && codes.includes(outcome.refused as ErrorCode);
}

export { isRefusal, type Refusal };
