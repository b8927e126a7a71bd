import { Buffer } from "node:buffer";
import { scrypt, type ScryptOptions, timingSafeEqual } from "node:crypto";
import { NO_PASSWORD } from "../../../actors/embedding/contract.ts";
import type { PasswordHasher } from "../../../actors/services.ts";
import { Thread } from "../thread.ts";

/** One of OWASP's least settings, at 32 MiB a hash. A stored hash names its own, so it can rise. */
const COST: Cost = { N: 2 ** 15, r: 8, p: 3 };
/** For 80 random bits, which no number of guesses finds. The first login raises it all the same. */
const RANDOM_COST: Cost = { N: 2 ** 10, r: 8, p: 1 };
const SALT_BYTES = 16;
const KEY_BYTES = 32;

type Cost = Readonly<Record<"N" | "r" | "p", number>>;

export interface Derivation {
  readonly password: string;
  readonly salt: Uint8Array;
  readonly length: number;
  readonly options: ScryptOptions;
}

/** Hashes on a thread of low priority, so that where it shares a core the matches go first. */
export class ScryptHasher implements PasswordHasher, AsyncDisposable {
  readonly #thread = new Thread(import.meta.resolve("./scrypt_worker.ts"), deriveInPool);

  async hash(password: string, random = false): Promise<string> {
    const cost = random ? RANDOM_COST : COST;
    const salt = crypto.getRandomValues(new Uint8Array(SALT_BYTES));
    const key = await this.#derive(password, salt, cost);
    const texts = [salt, key].map((bytes) => Buffer.from(bytes).toString("base64url"));
    return ["scrypt", cost.N, ...texts, cost.r, cost.p].join("$");
  }

  async verify(password: string, hash: string): Promise<boolean> {
    if (hash === NO_PASSWORD) return false;
    const { cost, salt, key } = parse(hash);
    return timingSafeEqual(await this.#derive(password, salt, cost), key);
  }

  isWeak(hash: string): boolean {
    const work = ({ N, r, p }: Cost): number => N * r * p;
    return work(parse(hash).cost) < work(COST);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#thread[Symbol.asyncDispose]();
  }

  #derive(password: string, salt: Uint8Array, cost: Cost): Promise<Uint8Array> {
    const options = { ...cost, maxmem: 256 * cost.N * cost.r };
    const normal = password.normalize("NFKC");
    return this.#thread.run({ password: normal, salt, length: KEY_BYTES, options });
  }
}

function parse(hash: string): { cost: Cost; salt: Uint8Array; key: Uint8Array } {
  // The oldest hashes name only N.
  const [, N, salt, key, r = 8, p = 1] = hash.split("$");
  const bytes = (text: string): Uint8Array => new Uint8Array(Buffer.from(text, "base64url"));
  return { cost: { N: Number(N), r: Number(r), p: Number(p) }, salt: bytes(salt), key: bytes(key) };
}

function deriveInPool({ password, salt, length, options }: Derivation): Promise<Uint8Array> {
  return new Promise((resolve, reject) =>
    scrypt(password, salt, length, options, (error, key) => error ? reject(error) : resolve(key))
  );
}
