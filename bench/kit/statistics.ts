/** The least value that `percent` of all do not exceed. NaN if there are none. */
export function percentile(values: readonly number[], percent: number): number {
  const rank = Math.max(1, Math.ceil(values.length * percent / 100));
  return Float64Array.from(values).sort()[rank - 1] ?? NaN;
}

/** The middle value, or the mean of the middle two. NaN if there are none. */
export function median(values: readonly number[]): number {
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export function largest(values: readonly number[]): number {
  return percentile(values, 100);
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
