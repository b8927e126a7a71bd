/** Thirty-two signs, without those that are easily taken for another: i, l, o and u. */
export const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** So many unguessable letters and digits. */
export function randomText(length: number): string {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join("");
}
