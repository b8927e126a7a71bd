import type { Game } from "../contract/game.ts";
import { messageOf } from "./fault.ts";
import { origin } from "./guard.ts";
import { guardOf } from "./guarded.ts";
import { lineOf } from "./lines.ts";

/**
 * Keeps the process alive when what a game left behind fails later: a promise, or a `setTimeout`.
 * Any other uncaught error still ends it. `games` gives those that are hosted at the moment.
 */
export function containStrays(games: () => readonly Game[]): Disposable {
  const stop = new AbortController();
  function contain(event: Event, error: unknown, what: string): void {
    const line = lineOf(error);
    // A timer's error has lost its origin, so its game is known only by its file.
    const { guard, room } = origin.getStore() ?? {
      room: null,
      guard: games().map(guardOf).find((guard) => {
        const source = guard?.options.source;
        return source && error instanceof Error && error.stack?.includes(source);
      }),
    };
    if (!guard) return;
    event.preventDefault();
    guard.report("fault", `${what}: ${messageOf(error)}`, line, room);
  }
  addEventListener(
    "unhandledrejection",
    (event) => contain(event, event.reason, "it left a promise that was rejected"),
    stop,
  );
  addEventListener(
    "error",
    (event) => contain(event, event.error, "it left a callback that threw"),
    stop,
  );
  return { [Symbol.dispose]: () => stop.abort() };
}
