import { type Refusal, refuse } from "../../protocol/errors.ts";
import type { IdentityStore, Takeover } from "../store.ts";
import type { SignIn } from "./messages.ts";

const WHY_TAKEN = {
  online: undefined,
  seated: "name_held",
  registered: "name_registered",
} as const;

/** Checks a sign-in's proof, and makes this node the player's owner. */
export async function takeIdentity(
  store: IdentityStore,
  id: string,
  { proof, share, preferences, device: { tokenHash } }: SignIn,
  date: number,
): Promise<Takeover | Refusal> {
  if (proof.type === "newGuest") {
    const { name, lang, views } = proof;
    const identity = await store.claimName({ id, name, lang, views, tokenHash }, date);
    if (typeof identity === "string") return refuse("name_taken", WHY_TAKEN[identity], { name });
    if ("looksLike" in identity) {
      return refuse("name_taken", "name_alike", { name, other: identity.looksLike });
    }
    return { identity, previousNode: null };
  }
  if (proof.type === "password") await store.addToken(id, tokenHash, share, date);
  return await store.takeOver(id, tokenHash, { replaces: !share, ...preferences }, date) ??
    refuse("bad_credentials", proof.type === "token" ? "bad_token" : undefined);
}
