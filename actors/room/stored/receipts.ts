/**
 * Which of a seat's latest requests were played. After a restart a player actor sends its
 * unanswered requests again, and each must be answered truly and none played twice.
 */
export interface Receipts {
  /** The highest `ref` played. */
  readonly last: number;
  /** Bit `i` is set if `last - i` was played. */
  readonly bits: number;
}

/** How far apart the refs of a player's unanswered requests may lie. */
export const REQUEST_WINDOW = 30;

export const NO_RECEIPTS: Receipts = { last: 0, bits: 0 };

export function withReceipt({ last, bits }: Receipts, ref: number): Receipts {
  const kept = ref - last < REQUEST_WINDOW ? bits << (ref - last) : 0;
  return { last: ref, bits: (kept | 1) & (2 ** REQUEST_WINDOW - 1) };
}

export function wasPlayed({ last, bits }: Receipts, ref: number): boolean {
  return ref <= last && last - ref < REQUEST_WINDOW && (bits >> (last - ref) & 1) === 1;
}
