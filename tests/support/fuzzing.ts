/** A property's seed and number of runs: these in the suite, and others under `deno task fuzz`. */
export function fuzzing(seed: number, numRuns: number) {
  const round = Deno.env.get("FUZZ_SEED");
  return round ? { seed: Number(round), numRuns: 5 * numRuns } : { seed, numRuns };
}
