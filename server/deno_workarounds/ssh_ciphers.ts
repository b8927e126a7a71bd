/**
 * Deno frees a cipher only when it is finished. `ssh2` finishes those of AES-GCM after each whole
 * packet, and no others. AES-CTR takes two for each set of keys, which are finished here. ChaCha20
 * takes some for each packet, out of reach, and would leave 3 kB behind every time.
 */
// @ts-types="@types/ssh2"
import type { CipherAlgorithm } from "ssh2";

export const SSH_CIPHERS: readonly CipherAlgorithm[] = [
  "aes128-gcm@openssh.com",
  "aes256-gcm@openssh.com",
  "aes128-ctr",
  "aes256-ctr",
];

/** One direction of a connection, under one set of keys. */
type Direction = Partial<Record<"_cipherInstance" | "_decipherInstance", { final(): void } | null>>;

export interface Ciphers {
  _cipher?: Direction;
  _decipher?: Direction;
}

/** Finishes a connection's ciphers when new keys replace them. Call the result when it has closed. */
export function finishCiphers(protocol: Ciphers): () => void {
  for (const field of ["_cipher", "_decipher"] as const) {
    let current = protocol[field];
    Object.defineProperty(protocol, field, {
      get: () => current,
      set(next: Direction) {
        finish(current);
        current = next;
      },
    });
  }
  return () => [protocol._cipher, protocol._decipher].forEach(finish);
}

function finish(direction: Direction | undefined): void {
  try {
    (direction?._cipherInstance ?? direction?._decipherInstance)?.final();
  } catch {
    // Half a packet of AES-GCM fails its check, and is freed all the same.
  }
}
