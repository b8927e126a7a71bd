import { statSync } from "node:fs";
import { resolve } from "node:path";

/** A look costs as much as a commit, so those that follow closely share one. */
const LOOK_EVERY_MS = 250;

/**
 * Returns a check that throws once a database or its log is no longer at its path. The system lets
 * a process write on to a file that was deleted or replaced, and no restart would find any of it.
 */
export function watchPresence(database: string): () => void {
  const paths = [database, `${database}-wal`].map((path) => resolve(path));
  const opened = paths.map(identityOf);
  let lookedAt = -Infinity;
  let gone: string | undefined;
  return () => {
    if (performance.now() - lookedAt >= LOOK_EVERY_MS) {
      gone = paths.find((path, index) => identityOf(path) !== opened[index]);
      lookedAt = performance.now();
    }
    if (gone) throw new Error(`${gone} was deleted, moved or replaced while the server ran`);
  };
}

function identityOf(path: string): string | undefined {
  const file = statSync(path, { bigint: true, throwIfNoEntry: false });
  return file && `${file.dev}:${file.ino}`;
}
