import { isAppUser } from "../../../actors/embedding/ids.ts";
import { newSecret } from "../../../actors/player/sign_in.ts";
import { call } from "../../../actors/runtime/mod.ts";
import type { Student, StudentAccount } from "../../../actors/store.ts";
import { askTournament } from "../../../actors/tournament/ask.ts";
import { isRefused } from "../../../protocol/errors.ts";
import type { Credentials } from "../../../protocol/admin_accounts.ts";
import type { Core } from "../../node/core.ts";
import { paced } from "../../store/slices.ts";
import { numberKind } from "../../students/identity.ts";
import { accepted, ApiError, shown } from "../errors.ts";
import type { Reach } from "../reach.ts";
import { accountOf } from "../users.ts";
import type { Planned } from "./plan.ts";

const ID_LENGTH = 12;
const HASHING_TIMEOUT_MS = 60_000;

/** Makes, resets and removes accounts on an operator's behalf. */
export class Registrar {
  constructor(private readonly core: Core, private readonly reach: Reach) {}

  /**
   * Makes all or none: each name is first held as a guest's, and one statement registers them. With
   * `reissue`, it also gives new passwords to the accounts that have never signed in.
   */
  async enrol(roster: readonly Planned[], reissue: boolean): Promise<Credentials[]> {
    const { services: { store, randomText }, system: { clock } } = this.core;
    const issued = [];
    for (const one of roster.filter((one) => getsPassword(one, reissue))) {
      const id = one.account?.id ?? randomText(ID_LENGTH);
      issued.push({ ...one, id, ...await this.#newPassword() });
    }
    const held: string[] = [];
    try {
      for await (const one of paced(issued.filter(({ account }) => !account))) {
        const { id, name } = one;
        // No token has this hash, so nobody can be that guest.
        const guest = { id, name, lang: "en", views: false, tokenHash: `roster ${id}` } as const;
        const claimed = await store.claimName(guest, clock.date());
        if (typeof claimed === "string" || "looksLike" in claimed) {
          const message = `${shown(name)} was taken just now. No account was made. Try again.`;
          throw new ApiError(409, "name_taken", message);
        }
        held.push(id);
        await store.setStudent(id, one);
      }
      for await (const one of paced(roster)) {
        const { account } = one;
        if (account && saysMore(one, account)) {
          await store.setStudent(account.id, updated(account, one));
        }
      }
      await store.registerAll(issued);
    } catch (error) {
      // With the store away this fails too, and the guests that are left are pruned.
      await this.#release(held).catch(() => {});
      throw error;
    }
    return issued.map((one) => ({ ...itemOf(one), password: one.password }));
  }

  /** Whoever was signed in is signed out. */
  async reset(typed: string): Promise<Credentials> {
    const account = await this.#account(typed);
    if (isAppUser(account.id)) {
      const message = `${shown(account.name)} signs in through your app, and has no password.`;
      throw new ApiError(409, "no_password", message);
    }
    const { password, hash } = await this.#newPassword();
    await this.#replacePassword(account.id, hash, "Your password was reset.");
    return { ...itemOf(account), password };
  }

  /** Returns the name as its owner wrote it. */
  async remove(typed: string): Promise<string> {
    const { id, name } = await this.#account(typed);
    await this.#withdraw(id, name);
    await this.#replacePassword(id, null, "Your account was removed.");
    return name;
  }

  /** Its opponents would otherwise win by forfeit in every later round. */
  async #withdraw(id: string, name: string): Promise<void> {
    const { system, services } = this.core;
    // A student who is listed but has not enrolled holds no entry, so each tournament is asked.
    for (const { listing } of await services.store.tournaments()) {
      if (listing.status === "over") continue;
      const change = { type: "withdraw", id, name } as const;
      const answer = await askTournament(system, services, listing.name, change);
      const elsewhere = isRefused(answer, "not_entered") || isRefused(answer, "no_such_tournament");
      if (!elsewhere) accepted(answer);
    }
  }

  async #release(ids: readonly string[]): Promise<void> {
    for await (const id of paced(ids)) await this.core.services.store.signOut(id, null);
  }

  /** With no password and no token left, nothing remains of a player. */
  async #replacePassword(id: string, hash: string | null, reason: string): Promise<void> {
    const { store } = this.core.services;
    await store.setPassword(id, hash);
    await this.reach.kick(id, reason);
    await store.signOut(id, null);
  }

  async #account(name: string): Promise<StudentAccount> {
    const account = await accountOf(this.core.services.store, name);
    if (account) return account;
    throw new ApiError(404, "no_such_player", `There is no account called ${shown(name)}.`);
  }

  async #newPassword(): Promise<{ password: string; hash: string }> {
    const { system, services: { passwords, randomText } } = this.core;
    const password = newSecret(randomText);
    const request = { type: "hash", password, random: true } as const;
    return { password, hash: await call(system, passwords, request, HASHING_TIMEOUT_MS) };
  }
}

export function getsPassword({ account }: Planned, reissue: boolean): boolean {
  return !account || reissue && account.unused;
}

export function itemOf(
  { name, number, fullName, nameColumns, columns }: Planned | StudentAccount,
): Omit<Credentials, "password"> {
  return { name, ...number && { number }, fullName, nameColumns, columns };
}

/** A later roster replaces what an earlier one said, unless it is a barer list of names. */
function saysMore(listed: Student, kept: Student): boolean {
  return listed.number !== null || kept.number === null && Object.keys(listed.columns).length > 0;
}

/** An export only adds and updates columns, and the marks keep the school's number as it is written. */
function updated(kept: Student, listed: Student): Student {
  const [old, fresh] = [numberKind(kept), numberKind(listed)];
  const [main, other] = old !== null && fresh !== null && old < fresh
    ? [kept, listed]
    : [listed, kept];
  const lostZeros = !!main.number && !!other.number &&
    other.number === main.number.padStart(other.number.length, "0");
  const number = lostZeros ? other.number : main.number;
  const cells = Object.entries(main.columns)
    .map(([heading, cell]) => [heading, cell === main.number ? number : cell]);
  return { ...main, number, columns: { ...other.columns, ...Object.fromEntries(cells) } };
}
