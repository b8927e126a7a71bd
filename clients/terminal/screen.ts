import type { Key } from "../../terminal/keys.ts";
import { ignoreRefusal } from "../refusal.ts";
import type { Timers } from "../sdk/mod.ts";
import type { App } from "./app.ts";

export interface Size {
  readonly columns: number;
  readonly rows: number;
}

/** Keys, and what they do. */
export interface Binding {
  readonly keys: readonly Key[];
  /** The legend's entry, as the keys' name and a string. Without it the keys are not listed. */
  readonly legend?: readonly [keys: string, label: string];
  /** If it returns a promise, the reason that it may be refused with is shown. */
  run(key: Key): unknown;
}

/** A question on the input line. */
export interface Prompt {
  /** The key of a string. */
  readonly label: string;
  readonly text?: string;
  /** Shown as stars. */
  readonly secret?: boolean;
  /** Stands in place of the screen while the prompt is open. */
  help?(columns: number): readonly string[];
  /** It stays closed after a refusal, since the keys are needed for play. */
  readonly once?: boolean;
  /** If it is refused, the prompt opens again with its text. */
  submit(text: string): unknown;
}

/** One place to be: the name prompt, the lobby or a room. */
export interface Screen {
  /** The server's by default. */
  title?(): string;
  /** `size` is what there is room for, if the chat is to keep its least. */
  draw(size: Size): readonly string[];
  /** What the keys do now. The first binding of a key wins. */
  bindings(): readonly Binding[];
  /** Legend entries that are worded already. */
  legend?(): readonly string[];
  close?(): void;
}

/** What a screen may use of the application. */
export type Shell = Omit<App, "press" | "frame" | "speech" | "close">;

/** A binding of one key or several, which is listed under the name of the first. */
export function bind(given: Key | readonly Key[], label: string, run: Binding["run"]): Binding {
  const keys = [given].flat();
  const [key] = keys;
  const name = key.length > 1 ? key[0].toUpperCase() + key.slice(1) : key;
  return { keys, legend: [key === "escape" ? "Esc" : name, `key:${label}`], run };
}

/** Calls `task` again and again, each time `gapMs` after the last has ended, until stopped. */
export function poll(clock: Timers, gapMs: number, task: () => Promise<unknown>): () => void {
  let stopped = false;
  let cancel = (): void => {};
  const again = (): void => {
    // What was refused is asked again next time, and the connection's state is shown elsewhere.
    if (!stopped) cancel = clock.after(gapMs, () => void task().catch(ignoreRefusal).then(again));
  };
  again();
  return () => {
    stopped = true;
    cancel();
  };
}
