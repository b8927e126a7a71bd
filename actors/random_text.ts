import { createHash } from "node:crypto";

/** Thirty-two signs, without those that are easily taken for another: i, l, o and u. */
export const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** So many unguessable letters and digits. */
export function randomText(length: number): string {
  return spell(crypto.getRandomValues(new Uint8Array(length)));
}

/** Up to 32 of them that follow from a secret, and tell nothing of it. */
export function derivedText(secret: string, length: number): string {
  return spell(createHash("sha256").update(secret).digest().subarray(0, length));
}

function spell(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join("");
}
