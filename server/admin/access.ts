import { getLogger } from "@logtape/logtape";
import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import { inTime } from "../../actors/embedding/in_time.ts";
import { randomText } from "../../actors/random_text.ts";
import { type Clock, TokenBucket } from "../../actors/runtime/mod.ts";
import type { OperatorStore } from "../../actors/store.ts";
import { ApiError } from "./errors.ts";

const log = getLogger(["parlor", "admin"]);

export const SESSION_SECONDS = 7 * 86_400;
/** An address may guess wrong this often at once, and then once in so many seconds. */
export const FREE_GUESSES = 10;
export const SECONDS_PER_GUESS = 6;
const STORE_PATIENCE_MS = 1000;
/** The bound on the guessers and on the ended sessions that are remembered. */
const MOST_REMEMBERED = 4096;

/**
 * Decides who is an operator. A session is signed with the token, so it outlasts a restart, holds
 * on every node that has the same token, and ends when the token changes. Only its end is stored.
 */
export class Access {
  /** The wrong guesses that each address has left. */
  readonly #guesses = new Map<string, TokenBucket>();
  readonly #ended = new Set<string>();

  constructor(
    private readonly token: string,
    private readonly clock: Clock,
    private readonly store?: OperatorStore,
  ) {}

  /** The right token always passes: a class shares one address, and must not lock its teacher out. */
  checkToken(token: string, from: string): ApiError | null {
    return sameSecret(token, this.token) ? null : this.#wrong(from, "That is not the admin token.");
  }

  checkSession(session: string, from: string): ApiError | null {
    const [endsAt, nonce] = session.split(".");
    const valid = sameSecret(session, this.#signed(`${endsAt}.${nonce}`)) &&
      Number(endsAt) > this.clock.date() && !this.#ended.has(session);
    return valid ? null : this.#wrong(from, "The session has ended. Sign in again.");
  }

  /** Checks a session that has passed `checkSession`. While the store is away, it still passes. */
  async checkNotSignedOut(session: string, from: string): Promise<ApiError | null> {
    const ask = () => this.store?.hasSessionEnded(session.split(".")[1]);
    // Running out of time is a plain `Error`, so no kind of error can be let through here.
    const ended = await inTime(this.clock, STORE_PATIENCE_MS, ask).catch(() => false);
    return ended ? this.#wrong(from, "The session has ended. Sign in again.") : null;
  }

  openSession(): string {
    return this.#signed(`${this.clock.date() + SESSION_SECONDS * 1000}.${randomText(16)}`);
  }

  async endSession(session: string): Promise<void> {
    this.#ended.add(session);
    forgetOldest(this.#ended);
    const [endsAt, nonce = ""] = session.split(".");
    await this.store?.endSession(nonce, Number(endsAt) || 0, this.clock.date());
  }

  #signed(text: string): string {
    return `${text}.${createHmac("sha256", this.token).update(text).digest("base64url")}`;
  }

  #wrong(from: string, message: string): ApiError {
    const guesses = this.#guesses.get(from) ?? new TokenBucket(FREE_GUESSES, 1 / SECONDS_PER_GUESS);
    this.#guesses.set(from, guesses);
    forgetOldest(this.#guesses);
    if (!guesses.take(this.clock.now())) {
      return new ApiError(429, "rate_limited", `${message} There were too many wrong tries.`);
    }
    log.warn("A wrong admin token or session came from {from}", { from });
    return new ApiError(401, "unauthorized", message);
  }
}

/** Digests are of one length, so not even the secret's length shows in the time that this takes. */
function sameSecret(given: string, secret: string): boolean {
  const [a, b] = [given, secret].map((text) => createHash("sha256").update(text).digest());
  return timingSafeEqual(a, b);
}

function forgetOldest(memory: Map<string, unknown> | Set<string>): void {
  if (memory.size > MOST_REMEMBERED) memory.delete(memory.keys().next().value!);
}
