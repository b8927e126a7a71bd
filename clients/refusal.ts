import { ParlorError } from "./sdk/mod.ts";

/** For a `catch` that can do without an answer. It lets a programming error through. */
export function ignoreRefusal(error: unknown): void {
  if (!(error instanceof ParlorError)) throw error;
}
