import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useEffect, useMemo, useReducer, useState } from "preact/hooks";
import type { Translate } from "../../contract/strings.ts";
import { clockFace } from "../clock_face.ts";

const TICK_MS = 100;

/** How many milliseconds a message from the server is on its way. */
export const LagContext = createContext(0);

/** Counts down from `msLeft`, as of when the server said so, for as long as `running` holds. */
export function useCountdown(msLeft: number, running: boolean): number {
  const lagMs = useContext(LagContext);
  const clock = useMemo(
    () => ({
      msLeft: Math.max(0, msLeft - (running ? lagMs : 0)),
      at: performance.now(),
      runs: running,
    }),
    [msLeft],
  );
  const [, redraw] = useReducer((ticks: number, _: void) => ticks + 1, 0);
  useEffect(() => {
    if (!running) return;
    // The time that it stood still is not taken off.
    if (!clock.runs) clock.at = performance.now();
    clock.runs = true;
    const timer = setInterval(() => {
      const now = performance.now();
      clock.msLeft = Math.max(0, clock.msLeft - (now - clock.at));
      clock.at = now;
      if (clock.msLeft === 0) clearInterval(timer);
      redraw();
    }, TICK_MS);
    return () => clearInterval(timer);
  }, [clock, running]);
  if (!running) clock.runs = false;
  return clock.msLeft;
}

interface MatchClockProps {
  readonly msLeft: number;
  readonly running: boolean;
  readonly t: Translate;
}

export function MatchClock({ msLeft, running, t }: MatchClockProps): VNode {
  const left = useCountdown(msLeft, running);
  return (
    <p class="match-clock" role="timer">
      <span>{t("kit.time_left")}</span> <b>{clockFace(left)}</b>
    </p>
  );
}

/** Shows something for a moment. With reduced motion it simply comes and goes. */
export function Briefly(
  { ms, children }: { readonly ms: number; readonly children: ComponentChildren },
): ComponentChildren {
  const [shown, setShown] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setShown(false), ms);
    return () => clearTimeout(timer);
  }, []);
  return shown ? children : null;
}
