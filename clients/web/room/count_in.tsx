import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { GameInfo } from "../../sdk/mod.ts";
import { playSound } from "../sound.ts";

/** The option that asks for a 3-2-1, in a game that has it. */
export function countIn({ options }: GameInfo): { countInMs?: number } {
  return options.some(({ name }) => name === "countInMs") ? { countInMs: 3000 } : {};
}

/** The 3-2-1, over the board. */
export function CountIn({ msLeft }: { readonly msLeft: number }): VNode {
  const seconds = Math.ceil(msLeft / 1000);
  useEffect(() => playSound("count"), [seconds]);
  useEffect(() => () => playSound("go"), []);
  return (
    <p class="count-in" role="timer" aria-live="assertive">
      <b key={seconds}>{seconds}</b>
    </p>
  );
}
