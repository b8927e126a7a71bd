/**
 * A flow of several steps that reads from top to bottom, while its actor goes on taking mail. Each
 * step is handled as a message is: alone, under supervision, and not at all once the life is over.
 */
export type Task<Result = void> = Generator<Promise<unknown>, Result, unknown>;

/** A task's `await`: `const row = yield* wait(store.find(key))`. */
export function* wait<Value>(promise: Promise<Value>): Task<Value> {
  return (yield promise) as Value;
}
