/** Notices when rules read what a replay cannot read again. */
import { lineOf } from "./lines.ts";

export interface Impurity {
  readonly what: string;
  readonly line: string | null;
}

const SOURCES: readonly [owner: object, key: string, advice: string][] = [
  [Math, "random", "calls Math.random, where it should use its argument `random`"],
  [Date, "now", "calls Date.now, where it should use its argument `now`"],
  [globalThis, "Date", "reads the date, where it should use its argument `now`"],
];

let first: Impurity | null = null;
let restore: (() => unknown)[] = [];

/** Until {@link stopSpying}, the first use of chance or of the clock is noted. */
export function startSpying(): void {
  first = null;
  restore = SOURCES.map(([owner, key, what]) => {
    const real = Reflect.get(owner, key);
    const note = ({ length }: unknown[]): unknown =>
      length > 0 || (first ??= { what, line: lineOf(new Error()) });
    const spy = new Proxy(real, {
      apply: (real, self, args) => (note(args), Reflect.apply(real, self, args)),
      construct: (real, args) => (note(args), Reflect.construct(real, args)),
    });
    Reflect.set(owner, key, spy);
    return () => Reflect.set(owner, key, real);
  });
}

/** Puts the real functions back, and returns what was noted. It may be called at any time. */
export function stopSpying(): Impurity | null {
  for (const putBack of restore.splice(0)) putBack();
  return first;
}

/** Whether this is what a write to a frozen value throws. */
export function isFrozenError(error: unknown): boolean {
  return error instanceof TypeError && /read.only|not extensible|Cannot delete/.test(error.message);
}
