/**
 * A sign-in has two steps. The players' supervisor finds whom a proof names (`identify`), and that
 * player's actor then takes the identity (`takeIdentity`), so that its sign-ins happen one at a time.
 */
import { createHash } from "node:crypto";
import { type Refusal, refuse } from "../../protocol/errors.ts";
import { nameKey } from "../../protocol/names.ts";
import { derivedText } from "../random_text.ts";
import type { Services } from "../services.ts";
import type { Store } from "../store.ts";
import type { ProvenKey, SignIn } from "./messages.ts";
import type { IdentityStore, Takeover } from "./store.ts";

const ID_LENGTH = 12;
/** 80 bits: short enough to type, too long to guess, and so safe behind a fast hash. */
export const TOKEN_LENGTH = 16;

const WHY_TAKEN = {
  online: undefined,
  seated: "name_held",
  registered: "name_registered",
} as const;

interface Identified {
  readonly id: string;
  readonly token: string;
  /** The token is new, and is yet to be given to the account. */
  readonly adds: boolean;
}

export async function identify(
  { store, randomText }: Services,
  { proof, preferences }: SignIn,
  date: number,
): Promise<Identified | Refusal> {
  switch (proof.type) {
    case "guest": {
      const id = randomText(ID_LENGTH);
      return {
        id,
        token: proof.key ? tokenOfKey(proof.key, id) : randomText(TOKEN_LENGTH),
        adds: false,
      };
    }
    case "token": {
      const id = await store.playerOfToken(hashToken(proof.token));
      return id === null
        ? refuse("bad_credentials", "bad_token")
        : { id, token: proof.token, adds: false };
    }
    case "app":
      await store.putAppUser(proof.id, proof.name, preferences.lang ?? "en", date);
      return { id: proof.id, token: randomText(TOKEN_LENGTH), adds: true };
    case "password":
      return { id: proof.id, token: randomText(TOKEN_LENGTH), adds: true };
    case "key":
      return identifyByKey(store, proof.name, proof.key);
  }
}

/** An account is known by a key that it has had remembered, and a guest by the key that it came with. */
async function identifyByKey(
  store: Store,
  name: string,
  key?: ProvenKey,
): Promise<Identified | Refusal> {
  const known = await store.findIdentity(nameKey(name));
  const isAccount = !!known?.passwordHash;
  const denied = isAccount
    ? refuse("bad_credentials")
    : refuse("no_such_player", undefined, { name: name.slice(0, 40) });
  if (!known || !key) return denied;
  const remembered = (await store.keysOf(known.id)).find((one) =>
    one.fingerprint === key.fingerprint
  );
  const token = tokenOfKey(key, known.id, remembered?.createdAt);
  const adds = await store.playerOfToken(hashToken(token)) !== known.id;
  return (isAccount ? !remembered : adds) ? denied : { id: known.id, token, adds };
}

/** Makes this node the player's owner, unless the name is taken or the token has ended meanwhile. */
export async function takeIdentity(
  store: IdentityStore,
  { id, token, adds }: Identified,
  { proof, share, preferences }: SignIn,
  date: number,
): Promise<Takeover | Refusal> {
  const tokenHash = hashToken(token);
  if (proof.type === "guest") {
    const [{ name }, { lang = "en", views = false }] = [proof, preferences];
    const identity = await store.claimName({ id, name, lang, views, tokenHash }, date);
    if (typeof identity === "string") return refuse("name_taken", WHY_TAKEN[identity], { name });
    if ("looksLike" in identity) {
      return refuse("name_taken", "name_alike", { name, other: identity.looksLike });
    }
    return { identity, previousNode: null };
  }
  if (adds) await store.addToken(id, tokenHash, share, date);
  return await store.takeOver(id, tokenHash, { replaces: !share, ...preferences }, date) ??
    refuse("bad_credentials", adds ? undefined : "bad_token");
}

export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("base64url");
}

/** A key is one device however often it connects, so its token is the same each time. */
function tokenOfKey({ fingerprint, secret }: ProvenKey, player: string, since = 0): string {
  return derivedText(`${secret} ${fingerprint} ${player} ${since}`, TOKEN_LENGTH);
}
