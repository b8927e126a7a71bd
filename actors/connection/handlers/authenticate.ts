/** Signing in as a user of the app that Parlor is part of. */
import { isRefusal, isRefused, refuse } from "../../../protocol/errors.ts";
import type { Command } from "../../../protocol/requests.ts";
import { appUserOf } from "../../embedding/app_users.ts";
import { wait } from "../../runtime/mod.ts";
import type { Caller, Handled } from "../caller.ts";
import { prepareReturn, signIn, TOKEN_LENGTH, whyBanned } from "./sign_in.ts";

export function* authenticate(
  caller: Caller,
  { type: _, token, ...wanted }: Command<"authenticate">,
): Handled<"authenticate"> {
  const { services: { authenticate, store, randomText }, context: { clock }, wire } = caller;
  if (!authenticate) return refuse("bad_request", "no_app");
  const user = prepareReturn(caller, wanted) ??
    (yield* appUserOf(authenticate, token, wire.remote, clock));
  if (isRefused(user, "bad_credentials")) caller.player.noteFailure();
  if (isRefusal(user)) return user;
  yield* wait(store.putAppUser(user.id, user.name, wire.language, clock.date()));
  return whyBanned(caller, user.name) ??
    (yield* signIn(caller, user.id, randomText(TOKEN_LENGTH), { type: "password" }, wanted));
}
