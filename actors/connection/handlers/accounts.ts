/** The requests that change a player's account, or end the connection. */
import { isRefusal, type Refusal, refuse, type Why } from "../../../protocol/errors.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { nameKey } from "../../../protocol/names.ts";
import type { Command, Reply } from "../../../protocol/requests.ts";
import { call, type Task, wait } from "../../runtime/mod.ts";
import type { Caller, Handled } from "../caller.ts";
import { networkOf } from "../network.ts";

const HASHING_TIMEOUT_MS = 180_000;

export function* register(caller: Caller, { password }: Command<"register">): Handled<"register"> {
  if (caller.services.accountsOnly) return refuse("accounts_only", "operators_accounts");
  if (caller.player.identity!.registered) return refuse("bad_request", "already_registered");
  return whyNotPassword(password) ?? (yield* setPassword(caller, password));
}

export function* password(caller: Caller, command: Command<"password">): Handled<"password"> {
  return whyNotAccount(caller) ?? whyNotPassword(command.password) ??
    (yield* whyNotOwner(caller, command.old)) ?? (yield* setPassword(caller, command.password));
}

export function* unregister(caller: Caller, command: Command<"unregister">): Handled<"unregister"> {
  if (caller.services.accountsOnly) return refuse("accounts_only", "operators_accounts");
  return whyNotAccount(caller) ?? (yield* whyNotOwner(caller, command.password)) ??
    (yield* caller.player.ask({ type: "setPassword", hash: null }));
}

/** A key outlasts a token, so a token alone is not enough to add one. */
export function* ssh_key(caller: Caller, command: Command<"ssh_key">): Handled<"ssh_key"> {
  const { player, wire: { key } } = caller;
  const { remember, password } = command;
  if (!key) return refuse("bad_request", "no_key");
  const refusal = whyNotAccount(caller);
  if (refusal) return refusal;
  if (remember && !player.knowsPassword) {
    if (password === undefined) return refuse("bad_credentials", "wrong_password");
    const wrong = yield* whyNotOwner(caller, password);
    if (wrong) return wrong;
  }
  return yield* player.ask({ type: "ssh_key", remember, fingerprint: key.fingerprint });
}

export function* lang({ wire, player }: Caller, command: Command<"lang">): Handled<"lang"> {
  wire.language = command.lang;
  // The language holds for this connection even if it cannot be saved for the next.
  if (player.identity) yield* player.ask(command);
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
  const { name } = caller.player.identity!;
  const account = yield* checkPassword(caller, name, password, "wrong_password");
  return isRefusal(account) ? account : null;
}

function* setPassword(caller: Caller, password: string): Handled<"password"> {
  const { context: { system }, services: { passwords }, player } = caller;
  const hash = yield* wait(call(system, passwords, { type: "hash", password }, HASHING_TIMEOUT_MS));
  const outcome = yield* player.ask({ type: "setPassword", hash });
  player.knowsPassword ||= !isRefusal(outcome);
  return outcome;
}

export function* checkPassword(
  caller: Caller,
  name: string,
  password: string,
  whyWrong?: Why,
): Task<{ readonly id: string } | Refusal> {
  const { context: { system }, services: { players, passwords }, wire } = caller;
  const account = yield* wait(call(system, players, { type: "find", name }));
  if (account && isRefusal(account)) return account;
  if (!account?.passwordHash) {
    // Which names are registered is no secret, so an unknown one needs no hash to hide behind.
    yield* miss(caller, "name");
    return refuse("bad_credentials", whyWrong);
  }
  const { id: player, passwordHash: hash } = account;
  const attempt = `${networkOf(wire.remote)} login ${nameKey(account.name)}`;
  const verify = { type: "verify", player, attempt, password, hash } as const;
  const check = yield* wait(call(system, passwords, verify, HASHING_TIMEOUT_MS));
  if (check === "throttled") return refuse("rate_limited", "many_failures");
  return check === "right" ? account : refuse("bad_credentials", whyWrong);
}

export function miss({ context, services, wire }: Caller, what: string): Task<string> {
  const attempt = `${networkOf(wire.remote)} ${what}`;
  return wait(
    call(context.system, services.passwords, { type: "miss", attempt }, HASHING_TIMEOUT_MS),
  );
}
