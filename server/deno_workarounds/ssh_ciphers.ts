/**
 * Deno frees a cipher only when it is finished, and `ssh2` finishes none but those of AES-GCM. With
 * ChaCha20, which clients prefer, every packet would leave some 3 kB behind for good.
 */
export const SSH_CIPHERS = ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com"] as const;
