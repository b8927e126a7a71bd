import { distance } from "fastest-levenshtein";

const LONGEST_WORD = 40;

/** The word that was probably meant: one that it begins, or that is a slip or two away. */
export function nearest(typed: string, words: readonly string[]): string | undefined {
  const wanted = typed.toLowerCase();
  if (wanted.length < 2 || wanted.length > LONGEST_WORD) return undefined;
  let best: string | undefined;
  let fewest = wanted.length > 4 ? 3 : 2;
  for (const word of words) {
    const slips = slipsBetween(wanted, word.toLowerCase());
    if (slips < fewest) [best, fewest] = [word, slips];
  }
  return best;
}

function slipsBetween(typed: string, word: string): number {
  const edits = distance(typed, word);
  // Two letters swapped are two edits, but one slip of the fingers.
  const swapped = edits === 2 && [...typed].sort().join() === [...word].sort().join();
  return swapped || (typed.length > 2 && word.startsWith(typed)) ? Math.min(edits, 1) : edits;
}
