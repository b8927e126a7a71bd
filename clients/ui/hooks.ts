import { useEffect, useRef, useState } from "preact/hooks";

type Task = () => Promise<unknown>;

/**
 * Runs `task`, if there is one, whenever `inputs` change. Only one runs at a time, and of those
 * that come up meanwhile only the latest is run.
 */
export function useLatestTask(task: Task | null, inputs: readonly unknown[]): void {
  const work = useRef({ next: null as Task | null, busy: false }).current;

  async function drain(): Promise<void> {
    work.busy = true;
    while (work.next) {
      const running = work.next();
      work.next = null;
      await running;
    }
    work.busy = false;
  }

  useEffect(() => {
    work.next = task;
    if (!work.busy) drain();
    return () => void (work.next = null);
  }, inputs);
}

/** Calls `task` every `everyMs`, if that is given. A newer `task` counts only once that changes. */
export function useInterval(task: () => void, everyMs?: number): void {
  useEffect(() => {
    if (!everyMs) return;
    const timer = setInterval(task, everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
}

/** How often the returned function has been called. Each call draws the component again. */
export function useCounter(): [count: number, raise: () => void] {
  const [count, setCount] = useState(0);
  return [count, () => setCount((count) => count + 1)];
}

/** Draws again every so often, for as long as a clock on the screen runs. */
export function useTicks(running: boolean, everyMs = 100): void {
  const [, redraw] = useCounter();
  useInterval(redraw, running ? everyMs : undefined);
}

/** Whether the tab is in sight. */
export function useVisible(): boolean {
  const [visible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const note = (): void => setVisible(!document.hidden);
    document.addEventListener("visibilitychange", note);
    return () => document.removeEventListener("visibilitychange", note);
  }, []);
  return visible;
}
