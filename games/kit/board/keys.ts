import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Direction } from "../grid.ts";

export const ARROWS: Readonly<Record<string, Direction | undefined>> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};

/** By position, so that they form a cross on any keyboard layout. */
export const WASD: Readonly<Record<string, Direction | undefined>> = {
  KeyW: "up",
  KeyS: "down",
  KeyA: "left",
  KeyD: "right",
};

/** A press must last this long to repeat, so that a tap is one step. */
const HOLD_MS = 190;
/** Well within a server's rate limit. */
const SHORTEST_REPEAT_MS = 70;

/** A tap that would take effect later than this is dropped: it would come as a surprise. */
const LONGEST_WAIT_MS = 400;

/** Directions that are held down, by key or by finger. The latest one counts. */
export interface Holding {
  press(direction: Direction): void;
  release(direction: Direction): void;
  releaseAll(): void;
}

/**
 * Calls `go` when a direction is pressed, and again every `repeatMs` while it is held. It keeps the
 * rules' pace: a press that comes too early waits for its moment, so what is foreseen is what the
 * server does. `go` returns false if there was nothing to do, as against a wall.
 */
export function useHolding(
  repeatMs: number,
  go: (direction: Direction, repeated: boolean) => unknown,
): Holding {
  const latest = useRef({ go, repeatMs });
  latest.current = { go, repeatMs };
  const holding = useMemo((): Holding => {
    let held: Direction[] = [];
    let early: Direction | undefined;
    let nextAt = 0;
    let timer: ReturnType<typeof setTimeout> | undefined;
    function goOn(): void {
      const { go, repeatMs } = latest.current;
      const [direction, repeated] = [early ?? held.at(-1), !early];
      early = undefined;
      if (!direction) return;
      timer = setTimeout(goOn, Math.max(repeatMs, repeated ? SHORTEST_REPEAT_MS : HOLD_MS));
      if (go(direction, repeated) !== false) nextAt = performance.now() + repeatMs;
    }
    return {
      press(direction) {
        held = [...held.filter((other) => other !== direction), direction];
        const waitMs = nextAt - performance.now();
        early = waitMs <= LONGEST_WAIT_MS ? direction : undefined;
        clearTimeout(timer);
        if (waitMs > 0) timer = setTimeout(goOn, waitMs);
        else goOn();
      },
      release: (direction) => held = held.filter((other) => other !== direction),
      releaseAll() {
        [held, early] = [[], undefined];
        clearTimeout(timer);
      },
    };
  }, []);
  useEffect(() => holding.releaseAll, []);
  return holding;
}

export interface GameKeys {
  /** Tables of `KeyboardEvent.code`, each with what it holds down. */
  readonly held: readonly { readonly keys: typeof WASD; readonly holding: Holding }[];
  /** By code, keys that act once. */
  readonly tapped?: Readonly<Record<string, (() => void) | undefined>>;
}

/** Listens to the whole page, except while someone types or a dialog is open. */
export function useGameKeys(bindings: GameKeys): void {
  const latest = useRef(bindings);
  latest.current = bindings;
  useEffect(() => {
    function down(event: KeyboardEvent): void {
      const busy = (event.target as Element).closest?.("input, textarea, select, dialog");
      if (busy || event.ctrlKey || event.metaKey || event.altKey) return;
      const { held, tapped } = latest.current;
      const pad = held.find(({ keys }) => keys[event.code]);
      const tap = tapped?.[event.code];
      if (pad || tap) event.preventDefault();
      if (event.repeat) return;
      pad?.holding.press(pad.keys[event.code]!);
      tap?.();
    }
    function up({ code }: KeyboardEvent): void {
      for (const { keys, holding } of latest.current.held) {
        if (keys[code]) holding.release(keys[code]);
      }
    }
    function releaseAll(): void {
      for (const { holding } of latest.current.held) holding.releaseAll();
    }
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("keydown", down, { signal });
    addEventListener("keyup", up, { signal });
    addEventListener("blur", releaseAll, { signal });
    return () => {
      listening.abort();
      releaseAll();
    };
  }, []);
}
