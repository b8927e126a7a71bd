/** Errands that give a player its name, or change its account. */
import { createHash } from "node:crypto";
import { isRefusal, type Refusal, refuse } from "../../games/contract/game.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { cleanName, isBotName, nameKey } from "../../protocol/names.ts";
import type { Command } from "../../protocol/requests.ts";
import type { Address } from "../runtime/mod.ts";
import type { Holder, Identity, Takeover } from "../store.ts";
import type { Caller, Finding } from "./errand.ts";
import type { Verdict } from "./passwords_actor.ts";

/** 80 bits: short enough to type, too long to guess, and so safe behind a fast hash. */
const TOKEN_LENGTH = 16;
const ID_LENGTH = 12;
const HASHING_TIMEOUT_MS = 60_000;

const WHY_TAKEN = { online: undefined, seated: "name_held", registered: "name_registered" };

export async function hello(caller: Caller, command: Command<"hello">): Promise<Finding> {
  const { services: { store, randomText }, lang, views } = caller;
  const cleaned = cleanName(command.name);
  if (isRefusal(cleaned)) return cleaned;
  const { name } = cleaned;
  if (isBotName(name)) return refuse("bad_request", "name_of_bot", { name });
  const banned = whyBanned(caller, name);
  if (banned) return banned;

  const token = randomText(TOKEN_LENGTH);
  const guest = { id: randomText(ID_LENGTH), name, tokenHash: hashToken(token), lang, views };
  const identity = await store.claimName(guest, holder(caller));
  if (typeof identity === "string") return refuse("name_taken", WHY_TAKEN[identity], { name });
  return { signedIn: { identity, room: null, previous: null }, token };
}

export async function resume(caller: Caller, command: Command<"resume">): Promise<Finding> {
  const token = command.token.normalize("NFKC").trim().toLowerCase();
  const takeover = await caller.services.store.resume(hashToken(token), holder(caller));
  if (takeover) return { signedIn: await withPreferences(caller, takeover, command), token };
  await miss(caller, "token");
  return refuse("bad_credentials", "bad_token");
}

export async function login(caller: Caller, command: Command<"login">): Promise<Finding> {
  const { store, randomText } = caller.services;
  const account = await checkPassword(caller, command.name, command.password);
  if (isRefusal(account)) return account;
  const banned = whyBanned(caller, command.name);
  if (banned) return banned;
  const token = randomText(TOKEN_LENGTH);
  const takeover = await store.logIn(account.id, hashToken(token), holder(caller));
  if (!takeover) return refuse("bad_credentials");
  return { signedIn: await withPreferences(caller, takeover, command), token };
}

export async function changeAccount(
  caller: Caller,
  identity: Identity,
  command: Command<"register" | "password" | "unregister">,
): Promise<Finding> {
  const { type } = command;
  if (identity.registered === (type === "register")) {
    return refuse("bad_request", identity.registered ? "already_registered" : "not_registered");
  }
  const { passwordMinLength: min, passwordMaxLength: max } = LIMITS;
  const { length } = [...command.password];
  if (type !== "unregister" && (length < min || length > max)) {
    return refuse("bad_request", "bad_password", { min, max });
  }
  if (type !== "register") {
    const current = type === "password" ? command.old : command.password;
    const account = await checkPassword(caller, identity.name, current, "wrong_password");
    if (isRefusal(account)) return account;
  }
  const { system, services: { store, passwords } } = caller;
  const hash = type === "unregister" ? null : await system.ask(
    passwords,
    (replyTo: Address<string>) => ({ type: "hash" as const, password: command.password, replyTo }),
    HASHING_TIMEOUT_MS,
  );
  await store.setPassword(identity.id, hash);
  return { reply: {}, identity: { ...identity, registered: hash !== null } };
}

export function whyBanned({ services, system, remote }: Caller, name?: string): Refusal | null {
  const ban = services.sanctions.find("ban", { name, address: remote }, system.clock.date());
  return ban ? refuse("banned", undefined, { reason: ban.reason }) : null;
}

function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("base64url");
}

function holder({ address, system }: Caller): Holder {
  return { address, date: system.clock.date() };
}

async function checkPassword(
  caller: Caller,
  name: string,
  password: string,
  whyWrong?: string,
): Promise<{ readonly id: string } | Refusal> {
  const { system, services: { store, passwords }, remote } = caller;
  const key = nameKey(name);
  const account = await store.findIdentity(key);
  const hash = account?.passwordHash;
  // Which names are registered is no secret, so an unknown one needs no hash to hide behind.
  const verdict = !hash ? await miss(caller, "name") : await system.ask(
    passwords,
    (replyTo: Address<Verdict>) => (
      { type: "verify" as const, attempt: `${remote} login ${key}`, password, hash, replyTo }
    ),
    HASHING_TIMEOUT_MS,
  );
  if (verdict === "throttled") return refuse("rate_limited", "many_failures");
  return verdict === "right" && account ? account : refuse("bad_credentials", whyWrong);
}

function miss({ system, services, remote }: Caller, what: string): Promise<Verdict> {
  return system.ask(
    services.passwords,
    (replyTo: Address<Verdict>) => ({
      type: "miss" as const,
      attempt: `${remote} ${what}`,
      replyTo,
    }),
    HASHING_TIMEOUT_MS,
  );
}

/** What a request says of language and views replaces what was stored. */
async function withPreferences(
  { services }: Caller,
  takeover: Takeover,
  command: Command<"resume" | "login">,
): Promise<Takeover> {
  const { identity } = takeover;
  const { lang = identity.lang, views = identity.views } = command;
  if (lang === identity.lang && views === identity.views) return takeover;
  // The identity is taken by now, and that must stand even if this cannot be saved.
  await services.store.setPreferences(identity.id, { lang, views }).catch(() => {});
  return { ...takeover, identity: { ...identity, lang, views } };
}
