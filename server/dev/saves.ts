import { type FSWatcher, watch } from "node:fs";
import { dirname } from "node:path";

/** An editor's save is several events in a row. */
const SETTLE_MS = 30;
/** A new file of these kinds may be what a failed import was missing. */
const SOURCE = /\.(m?[jt]sx?|json|css|svg)$/;

/** Notices saves. It watches folders, since editors often replace a file instead of writing to it. */
export class Saves implements Disposable {
  readonly #watchers = new Map<string, FSWatcher>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly onSave: () => void) {}

  /** Adds the folders of these files. */
  follow(paths: Iterable<string>): void {
    for (const folder of new Set([...paths].map((path) => dirname(path)))) {
      if (this.#watchers.has(folder)) continue;
      try {
        this.#watchers.set(folder, watch(folder, (_, name) => this.#changed(name ?? "")));
      } catch (error) {
        // A mistyped import names a folder that is not there, and is reported as such.
        if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      }
    }
  }

  #changed(name: string): void {
    if (!SOURCE.test(name)) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.onSave, SETTLE_MS);
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    for (const watcher of this.#watchers.values()) watcher.close();
  }
}
