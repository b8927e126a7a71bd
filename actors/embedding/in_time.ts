import type { Clock } from "../runtime/mod.ts";

/** Calls the app's code, and rejects if that throws or does not answer. */
export function inTime<Value>(
  clock: Clock,
  limitMs: number,
  work: () => Value | Promise<Value>,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    const cancel = clock.after(limitMs, () => reject(new Error(`No answer in ${limitMs} ms`)));
    Promise.try(work).then(resolve, reject).finally(cancel);
  });
}
