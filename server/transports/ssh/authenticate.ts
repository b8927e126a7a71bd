/**
 * Everyone gets in, since a name is checked in the session like any other. All that is settled here
 * is which key, if any, the client has proved to be its own.
 */
// @ts-types="@types/ssh2"
import ssh2, { type AuthContext, type Connection, type PublicKeyAuthContext } from "ssh2";
import type { ProvenKey } from "../../../actors/player/messages.ts";
import type { Store } from "../../../actors/store.ts";
import { nameKey } from "../../../protocol/names.ts";
import { fingerprintOf, type HostKey } from "./host_key.ts";

/** A client offers each of its keys, and signs with some. */
const MAX_ATTEMPTS = 64;
const METHODS: ["publickey", "keyboard-interactive"] = ["publickey", "keyboard-interactive"];

export interface Visitor {
  readonly name: string;
  readonly key: ProvenKey | undefined;
}

export function authenticate(
  client: Connection,
  store: Store,
  { secret }: HostKey,
  then: (visitor: Visitor) => void,
): void {
  let attempts = 0;
  let proven: ProvenKey | undefined;

  async function decide(attempt: AuthContext): Promise<boolean> {
    // It asks no question, so a client with no key comes straight in.
    if (attempt.method !== "publickey") return attempt.method === "keyboard-interactive";
    const fingerprint = fingerprintOf(attempt.key.data);
    const account = await store.findIdentity(nameKey(attempt.username));
    const remembered = account
      ? (await store.keysOf(account.id)).map((key) => key.fingerprint)
      : [];
    const isBest = remembered.length === 0 || remembered.includes(fingerprint);
    // Without a signature it only asks whether the key is worth signing with.
    if (!attempt.signature) return isBest || proven === undefined;
    if (!isSigned(attempt)) return false;
    if (isBest || proven === undefined) proven = { fingerprint, secret };
    // A later key may be a remembered one. If none is, this one can be remembered after a login.
    return isBest;
  }

  let name = "";
  client.on("authentication", async (attempt) => {
    if (++attempts > MAX_ATTEMPTS) return void client.end();
    name = attempt.username;
    // A stranger's bad key may make the library throw anything, which must not end the process.
    if (await decide(attempt).catch(() => false)) attempt.accept();
    else attempt.reject(METHODS);
  });
  client.on("ready", () => then({ name, key: proven }));
}

function isSigned({ key, blob, signature, hashAlgo }: PublicKeyAuthContext): boolean {
  const parsed = ssh2.utils.parseKey(key.data);
  return !(parsed instanceof Error) && parsed.verify(blob!, signature!, hashAlgo) === true;
}
