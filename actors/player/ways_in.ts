/** An account's tokens and keys, gathered into the devices that its owner sees and ends. */
import type { Store } from "../store.ts";
import { hashToken } from "./sign_in.ts";

const DEVICE_ID_LENGTH = 6;
/** Enough of `SHA256:...` to find the key in what `ssh-add -l` prints. */
const FINGERPRINT_SHOWN = 15;

export interface WaysIn {
  readonly device: string;
  readonly label: string | null;
  readonly signedInAt: number;
  readonly fingerprint: string | null;
  readonly tokenHashes: readonly string[];
}

/** The latest sign-in first. */
export async function waysIn(store: Store, player: string): Promise<WaysIn[]> {
  const [tokens, keys] = await Promise.all([store.tokensOf(player), store.keysOf(player)]);
  const ways = [
    ...tokens,
    ...keys.map((key) => ({ ...key, hash: null, client: null, label: null })),
  ]
    .sort((a, b) => b.createdAt - a.createdAt);
  const devices = Map.groupBy(ways, (way) => way.fingerprint ?? way.client ?? way.hash!);
  return [...devices].map(([shared, all]) => {
    const [{ createdAt, fingerprint, label }] = all;
    return {
      device: deviceId(shared),
      label: fingerprint ? `SSH ${fingerprint.slice(0, FINGERPRINT_SHOWN)}` : label,
      signedInAt: createdAt,
      fingerprint,
      tokenHashes: all.flatMap(({ hash }) => hash ?? []),
    };
  });
}

/** Short enough to type. It is a part of a hash, and so tells nothing of a token. */
function deviceId(shared: string): string {
  return hashToken(shared).replace(/[\W_]/g, "").slice(0, DEVICE_ID_LENGTH).toLowerCase();
}
