import { createContext, Script } from "node:vm";

export const INTERRUPTED: unique symbol = Symbol("interrupted");

const script = new Script("work()");
/** Made on first use, so that a server with no added game has none. */
let context: { work?: () => unknown } | undefined;

/**
 * Runs `work`, and stops it once its time is up. None of its `catch` or `finally` blocks then run,
 * so it must change nothing that outlasts it. Calls must not be nested. Each costs about 25 µs.
 */
export function within<Value>(limitMs: number, work: () => Value): Value | typeof INTERRUPTED {
  context ??= createContext({});
  context.work = work;
  try {
    return script.runInContext(context, { timeout: limitMs, displayErrors: false });
  } catch (error) {
    if (Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return INTERRUPTED;
    throw error;
  } finally {
    context.work = undefined;
  }
}
