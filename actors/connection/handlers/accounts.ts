/** The requests that give a connection its name, change its account, or end it. */
import { isRefusal, isRefused, type Refusal, refuse, type Why } from "../../../protocol/errors.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { cleanName, isBotName, nameKey } from "../../../protocol/names.ts";
import type { Command, Reply } from "../../../protocol/requests.ts";
import { call, type Task, wait } from "../../runtime/mod.ts";
import { networkOf } from "../network.ts";
import type { Caller, Handled } from "../caller.ts";
import {
  hashToken,
  prepareReturn,
  renewToken,
  signIn,
  TOKEN_LENGTH,
  tokenOfKey,
  whyBanned,
} from "./sign_in.ts";

const ID_LENGTH = 12;
const HASHING_TIMEOUT_MS = 180_000;

export function* hello(caller: Caller, command: Command<"hello">): Handled<"hello"> {
  const { player: { identity }, services: { randomText }, wire } = caller;
  if (identity) return refuse("bad_request", "already_named", { name: identity.name });
  wire.language = command.lang ?? wire.language;
  if (caller.services.authenticate) return refuse("bad_credentials", "app_users_only");
  const cleaned = cleanName(command.name);
  if (isRefusal(cleaned)) return cleaned;
  const { name } = cleaned;
  if (isBotName(name)) return refuse("bad_request", "name_of_bot", { name });
  const id = randomText(ID_LENGTH);
  const token = wire.key ? tokenOfKey(wire.key, id) : randomText(TOKEN_LENGTH);
  const proof = {
    type: "newGuest",
    name,
    lang: wire.language,
    views: command.views ?? false,
  } as const;
  const outcome = whyBanned(caller, name) ??
    (yield* signIn(caller, id, token, proof, {}));
  return isRefusal(outcome) ? outcome : { name, token };
}

export function* resume(caller: Caller, command: Command<"resume">): Handled<"resume"> {
  const refusal = prepareReturn(caller, command);
  if (refusal) return refusal;
  const token = command.token.normalize("NFKC").trim().toLowerCase();
  const id = yield* wait(caller.services.store.playerOfToken(hashToken(token)));
  if (id !== null) return yield* signIn(caller, id, token, { type: "token" }, command);
  yield* miss(caller, "token");
  caller.player.noteFailure();
  return refuse("bad_credentials", "bad_token");
}

export function* login(caller: Caller, command: Command<"login">): Handled<"login"> {
  if (caller.services.authenticate) return refuse("bad_credentials", "app_users_only");
  const account = prepareReturn(caller, command) ??
    (yield* checkPassword(caller, command.name, command.password));
  if (isRefused(account, "bad_credentials")) caller.player.noteFailure();
  if (isRefusal(account)) return account;
  const token = caller.services.randomText(TOKEN_LENGTH);
  return whyBanned(caller, command.name) ??
    (yield* signIn(caller, account.id, token, { type: "password" }, command));
}

export function* register(caller: Caller, { password }: Command<"register">): Handled<"register"> {
  if (caller.player.identity!.registered) return refuse("bad_request", "already_registered");
  return whyNotPassword(password) ?? (yield* setPassword(caller, password));
}

export function* password(caller: Caller, command: Command<"password">): Handled<"password"> {
  const outcome = whyNotAccount(caller) ?? whyNotPassword(command.password) ??
    (yield* whyNotOwner(caller, command.old)) ?? (yield* setPassword(caller, command.password));
  return command.renew && !isRefusal(outcome) ? yield* renewToken(caller) : outcome;
}

export function* unregister(caller: Caller, command: Command<"unregister">): Handled<"unregister"> {
  return whyNotAccount(caller) ?? (yield* whyNotOwner(caller, command.password)) ??
    (yield* caller.player.change({ type: "setPassword", hash: null })) ?? {};
}

export function* lang(
  { wire, player, services }: Caller,
  { lang }: Command<"lang">,
): Handled<"lang"> {
  wire.language = lang;
  // The language holds for this connection even if it cannot be saved for the next.
  if (player.identity) {
    yield* wait(services.store.setLanguage(player.identity.id, lang).catch(() => {}));
  }
  return {};
}

export function quit(caller: Caller): Reply<"quit"> {
  caller.end(true, caller.wire.notice("goodbye"));
  return {};
}

function whyNotAccount({ player }: Caller): Refusal | null {
  return player.identity!.registered ? null : refuse("bad_request", "not_registered");
}

function whyNotPassword(password: string): Refusal | null {
  const { passwordMinLength: min, passwordMaxLength: max } = LIMITS;
  const { length } = [...password];
  return length < min || length > max ? refuse("bad_request", "bad_password", { min, max }) : null;
}

function* whyNotOwner(caller: Caller, password: string): Task<Refusal | null> {
  const account = yield* checkPassword(
    caller,
    caller.player.identity!.name,
    password,
    "wrong_password",
  );
  return isRefusal(account) ? account : null;
}

function* setPassword(caller: Caller, password: string): Handled<"password"> {
  const { context: { system }, services: { passwords }, player } = caller;
  const hash = yield* wait(call(system, passwords, { type: "hash", password }, HASHING_TIMEOUT_MS));
  return (yield* player.change({ type: "setPassword", hash })) ?? {};
}

function* checkPassword(
  caller: Caller,
  name: string,
  password: string,
  whyWrong?: Why,
): Task<{ readonly id: string } | Refusal> {
  const { context: { system }, services: { store, passwords }, wire } = caller;
  const key = nameKey(name);
  const account = yield* wait(store.findIdentity(key));
  if (!account?.passwordHash) {
    // Which names are registered is no secret, so an unknown one needs no hash to hide behind.
    yield* miss(caller, "name");
    return refuse("bad_credentials", whyWrong);
  }
  const { id: player, passwordHash: hash } = account;
  const attempt = `${networkOf(wire.remote)} login ${key}`;
  const verify = { type: "verify", player, attempt, password, hash } as const;
  const check = yield* wait(call(system, passwords, verify, HASHING_TIMEOUT_MS));
  if (check === "throttled") return refuse("rate_limited", "many_failures");
  return check === "right" ? account : refuse("bad_credentials", whyWrong);
}

function miss({ context, services, wire }: Caller, what: string): Task<string> {
  const attempt = `${networkOf(wire.remote)} ${what}`;
  return wait(
    call(context.system, services.passwords, { type: "miss", attempt }, HASHING_TIMEOUT_MS),
  );
}
