// @ts-types="@types/ssh2"
import type { Algorithms } from "ssh2";
import { SSH_CIPHERS } from "../../deno_workarounds/ssh_ciphers.ts";

/** Only what works on Deno, and is quick. A test connects with each. */
export const ALGORITHMS = {
  // `nistp521` and group exchange fail, and a fixed group holds the loop for up to 1.4 s.
  kex: [
    // The client's order decides. The library ignores even a right guess at our first, which would
    // leave Dropbear waiting, so the first is one that nobody guesses.
    "ecdh-sha2-nistp384",
    "curve25519-sha256",
    "curve25519-sha256@libssh.org",
    "ecdh-sha2-nistp256",
  ],
  cipher: [...SSH_CIPHERS],
  hmac: [
    "hmac-sha2-256-etm@openssh.com",
    "hmac-sha2-512-etm@openssh.com",
    "hmac-sha2-256",
    "hmac-sha2-512",
  ],
  // The library's zlib throws. A client that asks for compression goes on without.
  compress: ["none"],
} satisfies Algorithms;
