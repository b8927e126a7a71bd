// @ts-types="@types/ssh2"
import ssh2, { type ParsedKey } from "ssh2";
import { createHash } from "node:crypto";
import type { KeyStore } from "../../../actors/player/store.ts";

export interface HostKey {
  readonly secret: string;
  /** As `ssh` shows it. */
  readonly fingerprint: string;
}

export function fingerprintOf(publicKey: Uint8Array): string {
  return `SHA256:${createHash("sha256").update(publicKey).digest("base64").replace(/=+$/, "")}`;
}

/** It is made at the first start and kept in the store, so all the nodes of a cluster have the same. */
export async function loadHostKey(store: KeyStore): Promise<HostKey> {
  const secret = await store.hostKey(newKey());
  return {
    secret,
    fingerprint: fingerprintOf((ssh2.utils.parseKey(secret) as ParsedKey).getPublicSSH()),
  };
}

/** The library drops a leading zero byte from one key in 256, and then cannot read it. */
function newKey(): string {
  const key = ssh2.utils.generateKeyPairSync("ed25519").private;
  return ssh2.utils.parseKey(key) instanceof Error ? newKey() : key;
}
