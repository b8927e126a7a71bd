/**
 * Which of each connection's latest requests took effect. When a room restarts or moves, connections
 * send their unanswered requests again, and each must be answered truly and none carried out twice.
 */

/** Names one request: the connection that it came `by`, and that connection's number for it. */
export interface Receipt {
  readonly by: string;
  readonly ref: number;
}

export interface Receipts {
  readonly by: string;
  /** The highest `ref` that took effect. */
  readonly last: number;
  /** Bit `i` is set if `last - i` did. */
  readonly bits: number;
  /** The room's `seq` then. The stalest make way for new ones. */
  readonly seq: number;
}

/** How far apart the refs of a connection's unanswered requests may lie. */
export const REQUEST_WINDOW = 30;
const WINDOW_BITS = 2 ** REQUEST_WINDOW - 1;
const MAX_CONNECTIONS = 128;

export function receiptsOf(all: readonly Receipts[], by: string): Receipts | undefined {
  return all.find((receipts) => receipts.by === by);
}

export function withReceipt(
  all: readonly Receipts[],
  by: string,
  ref: number,
  seq: number,
): readonly Receipts[] {
  const index = all.findIndex((receipts) => receipts.by === by);
  const own = index < 0 ? null : all[index];
  const kept = own && ref - own.last < REQUEST_WINDOW ? own.bits << (ref - own.last) : 0;
  const next = { by, last: ref, bits: (kept | 1) & WINDOW_BITS, seq };
  if (own) return all.with(index, next);
  return [next, ...all.toSorted((a, b) => b.seq - a.seq).slice(0, MAX_CONNECTIONS - 1)];
}

export function tookEffect({ last, bits }: Receipts, ref: number): boolean {
  return ref <= last && last - ref < REQUEST_WINDOW && (bits >> (last - ref) & 1) === 1;
}
