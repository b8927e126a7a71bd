/** Work that never overlaps itself. Asked for while it runs, it runs once more afterwards. */
export class LatestOnly {
  #done: Promise<void> = Promise.resolve();
  #waiting = false;

  /** `work` must not reject. */
  constructor(private readonly work: () => Promise<void>) {}

  /** Resolves once a run that began after this call has ended. */
  run(): Promise<void> {
    if (this.#waiting) return this.#done;
    this.#waiting = true;
    return this.#done = this.#done.then(() => {
      this.#waiting = false;
      return this.work();
    });
  }

  get idle(): Promise<void> {
    return this.#done;
  }
}
