import { Buffer } from "node:buffer";
import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import type { PasswordHasher } from "../actors/services.ts";

/** Thirty-two signs, without those that are easily taken for another: i, l, o and u. */
export const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** So many unguessable letters and digits. */
export function randomText(length: number): string {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join("");
}

/** 32 MiB a hash. A stored hash names its cost, so this can rise without voiding old ones. */
const COST = 2 ** 15;
const KEY_BYTES = 32;

function derive(password: string, salt: Buffer, cost: number): Promise<Buffer> {
  const options = { N: cost, r: 8, p: 1, maxmem: 2048 * cost };
  return new Promise((resolve, reject) =>
    scrypt(
      password.normalize("NFKC"),
      salt,
      KEY_BYTES,
      options,
      (error, key) => error ? reject(error) : resolve(key),
    )
  );
}

export const scryptHasher: PasswordHasher = {
  async hash(password) {
    const salt = randomBytes(16);
    const key = await derive(password, salt, COST);
    return ["scrypt", COST, salt.toString("base64url"), key.toString("base64url")].join("$");
  },
  async verify(password, hash) {
    const [, cost, salt, key] = hash.split("$");
    const derived = await derive(password, Buffer.from(salt, "base64url"), Number(cost));
    return timingSafeEqual(derived, Buffer.from(key, "base64url"));
  },
};
