/** The requests of a connection that has proved an SSH key. */
import { refuse } from "../../../protocol/errors.ts";
import { nameKey } from "../../../protocol/names.ts";
import type { Command } from "../../../protocol/requests.ts";
import { wait } from "../../runtime/mod.ts";
import type { Caller, Handled } from "../caller.ts";
import { hashToken, prepareReturn, signIn, tokenOfKey, whyBanned } from "./sign_in.ts";

/** An account is signed in by a key that it has had remembered, and a guest by the key that it came with. */
export function* ssh_login(caller: Caller, { name }: Command<"ssh_login">): Handled<"ssh_login"> {
  const { services: { store }, wire: { key } } = caller;
  const refusal = prepareReturn(caller, {}) ?? whyBanned(caller, name);
  if (refusal) return refusal;
  const known = yield* wait(store.findIdentity(nameKey(name)));
  const isAccount = !!known?.passwordHash;
  const denied = isAccount
    ? refuse("bad_credentials")
    : refuse("no_such_player", undefined, { name: name.slice(0, 40) });
  if (!known || !key) return denied;
  const remembered = (yield* wait(store.keysOf(known.id))).find((one) =>
    one.fingerprint === key.fingerprint
  );
  if (isAccount && !remembered) return denied;
  const token = tokenOfKey(key, known.id, remembered?.createdAt);
  const isGood = (yield* wait(store.playerOfToken(hashToken(token)))) === known.id;
  if (!isAccount && !isGood) return denied;
  return yield* signIn(caller, known.id, token, { type: isGood ? "token" : "password" }, {
    share: true,
  });
}

export function* ssh_key(caller: Caller, { remember }: Command<"ssh_key">): Handled<"ssh_key"> {
  const { services: { store }, wire: { key }, player, context: { clock } } = caller;
  const { id, registered } = player.identity!;
  if (!key) return refuse("bad_request", "no_key");
  if (!registered) return refuse("bad_request", "not_registered");
  yield* wait(
    remember
      ? store.rememberKey(id, key.fingerprint, clock.date())
      : store.forgetKey(id, key.fingerprint),
  );
  return {};
}
