import type { Result } from "../contract/game.ts";

/** The result of a match of many seats, with those who are `out` behind all who stayed. */
export function withQuittersLast(result: Result, out: readonly number[]): Result {
  const stayed = (seat: number): boolean => !out.includes(seat);
  const winners = result.winners.filter(stayed);
  if (!result.ranking) return { ...result, winners };
  const [ahead, behind] = [true, false].map((wanted) =>
    result.ranking!.filter(({ seat }) => stayed(seat) === wanted)
  );
  const placed = (group: typeof ahead, first: number): typeof ahead =>
    group.map((row) => ({
      ...row,
      place: first + group.filter(({ place }) => place < row.place).length,
    }));
  const leading = placed(ahead, 1);
  const inherited = result.winners.length > 0 && winners.length === 0;
  return {
    ...result,
    winners: inherited
      ? leading.filter(({ place }) => place === 1).map(({ seat }) => seat)
      : winners,
    ranking: [...leading, ...placed(behind, ahead.length + 1)],
  };
}
