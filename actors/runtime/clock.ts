import { setImmediate } from "node:timers";

/** All the time that actors know. Tests and the simulator put a fake one in its place. */
export interface Clock {
  /** Milliseconds from an arbitrary start. It never goes back. */
  now(): number;
  /** Milliseconds since 1970, for records. */
  date(): number;
  /** Runs `task` after a delay, unless the returned function is called first. */
  after(delayMs: number, task: () => void): () => void;
  /** Runs `task` in the next turn of the event loop, once sockets have had theirs. */
  nextTurn(task: () => void): void;
}

/** `setTimeout` fires at once if it is given more: about 25 days. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** The machine's own time. */
export const systemClock: Clock = {
  now: () => performance.now(),
  date: () => Date.now(),
  after(delayMs, task) {
    if (delayMs > LONGEST_TIMEOUT_MS) return inParts(delayMs, task);
    const timer = setTimeout(task, Math.max(0, Math.ceil(delayMs)));
    return () => clearTimeout(timer);
  },
  // `setTimeout(0)` would add a millisecond or two to every move.
  nextTurn: (task) => void setImmediate(task),
};

function inParts(delayMs: number, task: () => void): () => void {
  let cancel = systemClock.after(LONGEST_TIMEOUT_MS, () => {
    cancel = systemClock.after(delayMs - LONGEST_TIMEOUT_MS, task);
  });
  return () => cancel();
}
