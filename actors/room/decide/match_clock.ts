/** Milliseconds of play. They stand still while a match is paused, over, or cannot be saved. */
export interface MatchClock {
  readonly playedMs: number;
  /** Since when it has run on from there, on the server's clock. Null while it stands. */
  readonly since: number | null;
}

export function stoppedAt(playedMs: number): MatchClock {
  return { playedMs, since: null };
}

export function readClock({ playedMs, since }: MatchClock, nowMs: number): number {
  return since === null ? playedMs : playedMs + Math.floor(nowMs - since);
}

/** When, on the server's clock, it will show `atMs`. */
export function whenAt({ playedMs, since }: MatchClock, atMs: number): number {
  return since === null ? Infinity : since + atMs - playedMs;
}
