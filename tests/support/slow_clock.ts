import { systemClock } from "../../actors/runtime/mod.ts";

/** Each turn waits for the disk, so that sockets get ahead. No turn outlasts its disposal. */
export function slowClock() {
  const turns: Promise<void>[] = [];
  let stopped = false;
  return {
    ...systemClock,
    nextTurn(task: () => void) {
      if (!stopped) turns.push(Deno.stat(".").then(task));
    },
    async [Symbol.asyncDispose]() {
      stopped = true;
      await Promise.all(turns);
    },
  };
}
