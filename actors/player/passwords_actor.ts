import { ESSENTIAL, orElse } from "../failures.ts";
import { type Actor, type Blueprint, type Context, Queue, TokenBucket } from "../runtime/mod.ts";
import type { PasswordHasher } from "../services.ts";
import type { PasswordsMessage, Verify } from "./messages.ts";
import type { IdentityStore } from "./store.ts";

const FREE_FAILURES = 5;
const FAILURES_PER_SECOND = 0.5;
const LONGEST_WAIT_MS = 10_000;
const MAX_RECORDS = 10_000;
const MAX_WAITING = 256;

export function passwordsActor(
  hasher: PasswordHasher,
  store: IdentityStore,
): Blueprint<PasswordsMessage> {
  return {
    kind: "passwords",
    mailboxLimit: MAX_WAITING,
    ...ESSENTIAL,
    create: (context) => new Passwords(context, hasher, store),
  };
}

/**
 * Hashes one password at a time, so that a flood of logins costs one thread at most, and slows down
 * guessing. Past a few failures an attempt waits for its turn rather than being locked out, since
 * the guesser may be sitting behind the same address as the account's owner. First attempts
 * overtake retries, so that guessers do not keep everyone else waiting.
 */
class Passwords implements Actor<PasswordsMessage> {
  readonly #failures = new Map<string, TokenBucket>();
  /** While it holds any, one `nextRetry` is in the mailbox. */
  readonly #retries = new Queue<Verify>();

  constructor(
    private readonly context: Context<PasswordsMessage>,
    private readonly hasher: PasswordHasher,
    private readonly store: IdentityStore,
  ) {}

  async receive(message: PasswordsMessage): Promise<void> {
    const { system, clock } = this.context;
    if (message.type === "nextRetry") return this.#nextRetry();
    if (message.type === "strengthen") {
      const stronger = await this.hasher.hash(message.password);
      // If the store is away, the next login tries again.
      return this.store.replaceHash(message.player, message.hash, stronger).catch(
        orElse(undefined),
      );
    }
    const { replyTo } = message;
    // Nobody waits for this answer any more.
    if (!system.has(replyTo)) return;
    switch (message.type) {
      case "hash":
        return system.send(
          message.replyTo,
          await this.hasher.hash(message.password, message.random),
        );
      case "verify":
        return this.#verify(message);
      case "miss": {
        const failures = this.#failuresOf(message.attempt);
        const waitMs = failures.waitMs(clock.now());
        if (failures.take(clock.now())) return system.send(message.replyTo, "wrong");
        return this.context.setTimer(replyTo, waitMs, { ...message, type: "missed" });
      }
      case "missed":
        return system.send(message.replyTo, "wrong");
      default:
        message satisfies never;
    }
  }

  async #verify(verify: Verify): Promise<void> {
    const { system, clock, self } = this.context;
    const { attempt, replyTo, waited } = verify;
    const first = !this.#failures.has(attempt);
    const failures = this.#failuresOf(attempt);
    const waitMs = waited ? 0 : failures.waitMs(clock.now());
    const crowded = !first && this.#retries.size >= MAX_WAITING;
    if (waitMs > LONGEST_WAIT_MS || crowded) return system.send(replyTo, "throttled");
    if (!waited) failures.borrow(clock.now());
    if (waitMs > 0) return this.context.setTimer(replyTo, waitMs, { ...verify, waited: true });
    if (first) return await this.#check(verify);
    if (this.#retries.size === 0) system.send(self, { type: "nextRetry" });
    this.#retries.push(verify);
  }

  async #nextRetry(): Promise<void> {
    const { system, self } = this.context;
    const verify = this.#retries.shift();
    if (verify && system.has(verify.replyTo)) await this.#check(verify);
    if (this.#retries.size > 0) system.send(self, { type: "nextRetry" });
  }

  async #check({ player, attempt, password, hash, replyTo, waited }: Verify): Promise<void> {
    const { system, self } = this.context;
    const right = await this.hasher.verify(password, hash);
    if (right) this.#failures.delete(attempt);
    system.send(replyTo, right ? "right" : waited ? "throttled" : "wrong");
    if (right && this.hasher.isWeak?.(hash)) {
      system.send(self, { type: "strengthen", player, password, hash });
    }
  }

  #failuresOf(attempt: string): TokenBucket {
    const failures = this.#failures.get(attempt) ??
      new TokenBucket(FREE_FAILURES, FAILURES_PER_SECOND);
    // Setting it anew keeps the map in order of use, so the record that goes is the stalest.
    this.#failures.delete(attempt);
    this.#failures.set(attempt, failures);
    if (this.#failures.size > MAX_RECORDS) {
      this.#failures.delete(this.#failures.keys().next().value!);
    }
    return failures;
  }
}
