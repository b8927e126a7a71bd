/** Does work that comes in slices, such as a bot's thought, to its end without a pause. */
export function conclude<Value>(work: Generator<void, Value, void>): Value {
  for (;;) {
    const slice = work.next();
    if (slice.done) return slice.value;
  }
}
