import type { Refusal } from "../../protocol/errors.ts";
import { askRoom } from "../room/ask.ts";
import { appended, NONE } from "../runtime/lists.ts";
import type { Context } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { Devices } from "./devices.ts";
import type { PlayerMessage } from "./messages.ts";
import type { Identity } from "./store.ts";

/** Long enough for a reload, a phone's sleep or a restart of the server. */
const LEASE_MS = 30 * 60_000;
const RENEWAL_MS = 5 * 60_000;

export interface Holder {
  readonly context: Context<PlayerMessage>;
  readonly services: Services;
  readonly devices: Devices;
  identity: Identity;
}

/**
 * How a player's tokens end: by a `quit`, or by themselves if they were not to be kept. Such a token
 * has a lease that is renewed while it is in use, so it lapses even if its server is killed.
 */
export class Tokens {
  /** Those that have been given up, and are still in the store. Null stands for all of a guest's. */
  #quit: readonly (string | null)[] = NONE;

  constructor(private readonly player: Holder, private readonly id: string) {}

  /** Dismisses whoever else uses it. `save` then ends it in the store. */
  quit(tokenHash: string): void {
    // A guest has no other way back in, and so ends on every device.
    const token = this.player.identity.registered ? tokenHash : null;
    this.#quit = appended(this.#quit, token);
    this.#dismiss(token);
  }

  async save(): Promise<void> {
    const { id, player: { services: { store } } } = this;
    for (const token of this.#quit) {
      if (token === null) await this.giveUp(await store.seatsOf(id));
      else await this.#endOtherTabs(token);
      await store.signOut(id, token);
    }
    this.#quit = NONE;
  }

  async setKept(tokenHash: string, kept: boolean): Promise<void> {
    const { context, services: { store } } = this.player;
    await store.setTokenEnd(tokenHash, kept ? null : context.clock.date() + LEASE_MS);
    if (!kept && !context.hasTimer("tokens")) this.reviewLater();
  }

  /** Renews the leases of those in use, and ends those that have lapsed. Call it before trusting one. */
  async review(arriving?: string): Promise<void> {
    const { id, player: { context, devices, services: { store } } } = this;
    for (const { hash, endsAt } of await store.tokensOf(id)) {
      if (endsAt === null) continue;
      const used = devices.all.some(({ tokenHash }) => tokenHash === hash);
      if (!used && endsAt <= context.clock.date() && !await this.#isSeatedGuest()) {
        await store.signOut(id, hash);
      } else if (used || hash === arriving) await this.setKept(hash, false);
    }
  }

  reviewLater(): void {
    this.player.context.setTimer("tokens", RENEWAL_MS, { type: "reviewTokens" });
  }

  /** Returns why a seat could not be given up, if one could not. */
  async giveUp(seats: readonly string[]): Promise<Refusal | undefined> {
    const order = { type: "unseat", player: this.id } as const;
    const { system } = this.player.context;
    const refusals = await Promise.all(seats.map((key) => askRoom(system, key, order)));
    return refusals.find((refusal) => refusal && refusal.refused !== "no_such_room") ?? undefined;
  }

  /** A night's sleep must not cost a guest the only way back to a slow game. */
  async #isSeatedGuest(): Promise<boolean> {
    const { id, player: { services: { store } } } = this;
    return (await store.seatsOf(id)).length > 0 && !(await store.claim(id))?.identity.registered;
  }

  /** Whoever logs out of a browser leaves no tab there signed in, though each has its own token. */
  async #endOtherTabs(token: string): Promise<void> {
    const { store } = this.player.services;
    const tokens = await store.tokensOf(this.id);
    const own = tokens.find(({ hash, fingerprint }) => hash === token && !fingerprint)?.client;
    for (const { hash, client } of tokens) {
      if (!own || client !== own || hash === token) continue;
      await store.signOut(this.id, hash);
      this.#dismiss(hash);
    }
  }

  #dismiss(token: string | null): void {
    this.player.devices.dismiss("goodbye", undefined, (one) => !token || one.tokenHash === token);
  }
}
