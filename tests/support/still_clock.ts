import { FakeClock } from "./fake_clock.ts";

/** For a server on real sockets: actors run, but time stands still, so no timer fires. */
export function stillClock() {
  return Object.assign(new FakeClock(), {
    nextTurn: (task: () => void) => void setImmediate(task),
  });
}
