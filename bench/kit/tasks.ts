import { setTimeout as sleep } from "node:timers/promises";

export { sleep };

/** Few enough at once that no listener's backlog overflows. */
const AT_ONCE = 64;

/** Runs `task` for each index below `count`, some at a time, and returns the results in order. */
export async function times<Value>(
  count: number,
  task: (index: number) => Promise<Value>,
): Promise<Value[]> {
  const values: Value[] = [];
  let next = 0;
  await Promise.all(Array.from({ length: Math.min(count, AT_ONCE) }, async () => {
    for (let index = next++; index < count; index = next++) values[index] = await task(index);
  }));
  return values;
}

/** Rejects if `promise` takes too long, so that a server that hangs cannot hang its benchmark. */
export function within<Value>(ms: number, what: string, promise: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`Waited ${ms} ms for ${what}`)), ms);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Resolves once `holds`, at which it looks every millisecond. */
export async function until(ms: number, what: string, holds: () => boolean): Promise<void> {
  for (const deadline = performance.now() + ms; !holds(); await sleep(1)) {
    if (performance.now() > deadline) throw new Error(`Waited ${ms} ms for ${what}`);
  }
}

/** Runs `task` again and again, until the time is up. */
export async function repeatFor(ms: number, task: () => Promise<unknown>): Promise<void> {
  for (const deadline = performance.now() + ms; performance.now() < deadline;) await task();
}

/** How many milliseconds `task` takes. */
export async function timed(task: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await task();
  return performance.now() - began;
}

/** A folder that goes at the end of its scope, or of an interrupted run. */
export function scratchFolder(): { readonly path: string } & Disposable {
  const path = Deno.makeTempDirSync({ prefix: "parlor-bench-" });
  function remove(): void {
    removeEventListener("unload", remove);
    Deno.removeSync(path, { recursive: true });
  }
  addEventListener("unload", remove);
  return { path, [Symbol.dispose]: remove };
}
