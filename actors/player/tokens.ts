/** An account's signed-in devices. Each is a token, and any connections that use it. */
import { type Refusal, refuse } from "../../protocol/errors.ts";
import type { DeviceListing } from "../../protocol/records.ts";
import type { Address, Context } from "../runtime/mod.ts";
import type { IdentityStore } from "../store.ts";
import type { Devices } from "./devices.ts";
import type { PlayerMessage } from "./messages.ts";

const ID_LENGTH = 6;

/** Short enough to type. It is a part of the hash, and so tells nothing of the token. */
function idOf(tokenHash: string): string {
  return tokenHash.replace(/[\W_]/g, "").slice(0, ID_LENGTH).toLowerCase();
}

export class Tokens {
  readonly #context: Context<PlayerMessage>;
  readonly #store: IdentityStore;
  readonly #player: string;
  readonly #devices: Devices;

  constructor(
    context: Context<PlayerMessage>,
    store: IdentityStore,
    player: string,
    devices: Devices,
  ) {
    this.#context = context;
    this.#store = store;
    this.#player = player;
    this.#devices = devices;
  }

  async list(asker: Address): Promise<DeviceListing[]> {
    return (await this.#store.tokensOf(this.#player)).map(({ hash, createdAt }) => {
      const using = this.#devices.all.filter(({ tokenHash }) => tokenHash === hash);
      return {
        device: idOf(hash),
        signedInAt: createdAt,
        current: using.some(({ address }) => address === asker),
        connections: using.map(({ transport, remote }) => ({ transport, address: remote })),
      };
    });
  }

  async end(id: string): Promise<Refusal | null> {
    const tokens = await this.#store.tokensOf(this.#player);
    const token = tokens.find(({ hash }) => idOf(hash) === id.toLowerCase());
    if (!token) return refuse("bad_request", "no_such_device");
    await this.#store.signOut(this.#player, token.hash);
    this.#devices.dismiss("signed_out", undefined, ({ tokenHash }) => tokenHash === token.hash);
    return null;
  }

  /** Gives one connection a new token, and ends every other token and connection. */
  async renew(asker: Address, tokenHash: string): Promise<null> {
    await this.#store.addToken(this.#player, tokenHash, false, this.#context.clock.date());
    this.#devices.change(asker, { tokenHash });
    this.#devices.dismiss("signed_out", undefined, ({ address }) => address !== asker);
    return null;
  }
}
