import type { Game } from "../contract/game.ts";
import { messageOf } from "./fault.ts";
import { origin } from "./guard.ts";
import { guardOf } from "./guarded.ts";
import { lineOf } from "./lines.ts";

const TIMERS = ["setTimeout", "setInterval", "setImmediate"] as const;

let containers = 0;
let putBack: (() => unknown)[] = [];

/**
 * Keeps the process alive when what a game left behind fails later: a promise, or a `setTimeout`.
 * Any other uncaught error still ends it. `games` gives those that are hosted at the moment.
 */
export function containStrays(games: () => readonly Game[]): Disposable {
  const stop = new AbortController();
  function contain(event: Event, error: unknown, what: string): void {
    const from = origin.getStore();
    // With no origin, a game is known by its file. Parlor itself throws nothing but errors.
    const guard = from?.guard ?? games().map(guardOf).find((guard) => {
      const source = guard?.options.source;
      return source && (!(error instanceof Error) || error.stack?.includes(source));
    });
    if (!guard) return;
    event.preventDefault();
    const who = from || error instanceof Error ? "it" : "it, or another added game,";
    guard.report("fault", `${who} ${what}: ${messageOf(error)}`, lineOf(error), from?.room ?? null);
  }
  addEventListener(
    "unhandledrejection",
    (event) => contain(event, event.reason, "left a promise that was rejected"),
    stop,
  );
  addEventListener(
    "error",
    (event) => contain(event, event.error, "left a callback that threw"),
    stop,
  );
  if (containers++ === 0) putBack = TIMERS.map(guardTimer);
  return {
    [Symbol.dispose](): void {
      stop.abort();
      if (--containers === 0) putBack.forEach((restore) => restore());
    },
  };
}

/** The callback of a timer that a game sets runs under its guard. Anyone else's is left as it is. */
function guardTimer(key: typeof TIMERS[number]): () => unknown {
  const real = Reflect.get(globalThis, key);
  const guarded = new Proxy(real, {
    apply(_, self, args: unknown[]): unknown {
      const [from, [callback, ...rest]] = [origin.getStore(), args];
      if (!from || typeof callback !== "function") return Reflect.apply(real, self, args);
      const timer: number = Reflect.apply(real, self, [(...given: unknown[]): void => {
        const worked = from.guard.callback(from.room, () => callback(...given));
        if (!worked && key === "setInterval") clearInterval(timer);
      }, ...rest]);
      return timer;
    },
  });
  Reflect.set(globalThis, key, guarded);
  return () => Reflect.get(globalThis, key) === guarded && Reflect.set(globalThis, key, real);
}
