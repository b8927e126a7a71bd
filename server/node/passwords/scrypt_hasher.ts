import { Buffer } from "node:buffer";
import { scrypt, type ScryptOptions, timingSafeEqual } from "node:crypto";
import type { PasswordHasher } from "../../../actors/services.ts";
import { Thread } from "../thread.ts";

/** 32 MiB a hash. A stored hash names its cost, so this can rise without voiding old ones. */
const COST = 2 ** 15;
const SALT_BYTES = 16;
const KEY_BYTES = 32;

export interface Derivation {
  readonly password: string;
  readonly salt: Uint8Array;
  readonly length: number;
  readonly options: ScryptOptions;
}

/** Hashes on a thread of low priority, so that where it shares a core the matches go first. */
export class ScryptHasher implements PasswordHasher, AsyncDisposable {
  readonly #thread = new Thread(import.meta.resolve("./scrypt_worker.ts"), deriveInPool);

  async hash(password: string): Promise<string> {
    const salt = crypto.getRandomValues(new Uint8Array(SALT_BYTES));
    const key = await this.#derive(password, salt, COST);
    const texts = [salt, key].map((bytes) => Buffer.from(bytes).toString("base64url"));
    return ["scrypt", COST, ...texts].join("$");
  }

  async verify(password: string, hash: string): Promise<boolean> {
    const [, cost, ...texts] = hash.split("$");
    const [salt, key] = texts.map((text) => new Uint8Array(Buffer.from(text, "base64url")));
    return timingSafeEqual(await this.#derive(password, salt, Number(cost)), key);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#thread[Symbol.asyncDispose]();
  }

  #derive(password: string, salt: Uint8Array, cost: number): Promise<Uint8Array> {
    const options = { N: cost, r: 8, p: 1, maxmem: 2048 * cost };
    const normal = password.normalize("NFKC");
    return this.#thread.run({ password: normal, salt, length: KEY_BYTES, options });
  }
}

function deriveInPool({ password, salt, length, options }: Derivation): Promise<Uint8Array> {
  return new Promise((resolve, reject) =>
    scrypt(password, salt, length, options, (error, key) => error ? reject(error) : resolve(key))
  );
}
