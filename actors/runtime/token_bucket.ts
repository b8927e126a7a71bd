/** Allows a burst, and after it a steady rate. It needs no timer. */
export class TokenBucket {
  readonly #msPerToken: number;
  /** When the bucket will be full again. */
  #fullAt = -Infinity;

  constructor(private readonly burst: number, perSecond: number) {
    this.#msPerToken = 1000 / perSecond;
  }

  /** How long until there is a token. */
  waitMs(now: number): number {
    return Math.max(0, this.#fullAt - now - (this.burst - 1) * this.#msPerToken);
  }

  /** Takes a token, on credit if there is none. */
  borrow(now: number): void {
    this.#fullAt = Math.max(this.#fullAt, now) + this.#msPerToken;
  }

  /** Takes a token if there is one. */
  take(now: number): boolean {
    if (this.waitMs(now) > 0) return false;
    this.borrow(now);
    return true;
  }
}
