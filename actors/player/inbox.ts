import { type Refusal, refuse } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { MissedResult } from "../../protocol/messages.ts";
import { nameKey } from "../../protocol/names.ts";
import { type Address, type Context, TokenBucket } from "../runtime/mod.ts";
import type { FinishedMatch } from "../store.ts";
import type { Devices } from "./devices.ts";
import type { InboxStore, Letter } from "./inbox_store.ts";
import type { PlayerMessage, PlayerOutput } from "./messages.ts";

const RETRY_MS = 2000;
/** One player's allowance of whispers and challenges. */
const LETTERS_AT_ONCE = 10;
const LETTERS_PER_SECOND = 0.5;

/** Brings a player's connections what has been stored for it, and knows whom it will not hear. */
export class Inbox {
  readonly #context: Context<PlayerMessage>;
  readonly #store: InboxStore;
  readonly #player: string;
  readonly #devices: Devices;
  /** The invitations that stand, by their room's key, with the connections that have had each. */
  #invitations: Map<string, { readonly number: number; readonly told: Set<Address> }> | null = null;
  #watched: string | null = null;
  #sent: TokenBucket | null = null;

  constructor(context: Context<PlayerMessage>, store: InboxStore, id: string, devices: Devices) {
    this.#context = context;
    this.#store = store;
    this.#player = id;
    this.#devices = devices;
  }

  /** What a connection must know as it signs in. */
  async open(): Promise<{ blocked: string[]; watched: string | null }> {
    const [names, watched] = await Promise.all([
      this.#store.blocks(this.#player),
      this.#store.watched(this.#player),
    ]);
    this.#watched = watched;
    return { blocked: names.map(nameKey), watched };
  }

  async deliver(): Promise<void> {
    if (this.#devices.present.length === 0) return;
    try {
      await this.#deliverResults();
      await this.#deliverLetters();
    } catch {
      this.#context.setTimer("inbox", RETRY_MS, { type: "checkInbox" });
    }
  }

  /** A connection has entered a room, or with null the lobby. To sit down accepts an invitation. */
  async moved(room: string | null, watching: boolean): Promise<void> {
    const watched = watching ? room : null;
    // Neither is worth a retry: the player is at worst offered a room once too often.
    if (watched !== this.#watched) {
      await this.#store.setWatched(this.#player, this.#watched = watched).catch(() => {});
    }
    if (room !== null && !watching && this.#invitations?.delete(nameKey(room))) {
      await this.#store.takeInvitation(this.#player, nameKey(room)).catch(() => {});
    }
  }

  mayWrite(): Refusal | null {
    this.#sent ??= new TokenBucket(LETTERS_AT_ONCE, LETTERS_PER_SECOND);
    return this.#sent.take(this.#context.clock.now()) ? null : refuse("rate_limited");
  }

  async setBlock(name: string, blocked: boolean): Promise<Refusal | null> {
    const key = nameKey(name);
    const others = (await this.#store.blocks(this.#player)).map(nameKey).filter((k) => k !== key);
    if (blocked && others.length >= LIMITS.blocks) {
      return refuse("limit_reached", "many_blocks", { limit: LIMITS.blocks });
    }
    await this.#store.setBlock(this.#player, name, blocked);
    const keys = blocked ? [...others, key] : others;
    this.#devices.tell({ type: "blocksChanged", player: this.#player, keys });
    return null;
  }

  async #deliverResults(): Promise<void> {
    for (const match of await this.#store.takeResults(this.#player)) {
      this.#send(this.#devices.present, { type: "news", message: resultOf(match, this.#player) });
    }
  }

  async #deliverLetters(): Promise<void> {
    const letters = await this.#store.takeLetters(this.#player);
    const [before, { present }] = [this.#invitations, this.#devices];
    this.#invitations = null;
    for (const { number, letter } of letters) {
      let to = present;
      if (letter.type === "invitation") {
        const known = before?.get(nameKey(letter.room));
        if (known?.number === number) to = present.filter((address) => !known.told.has(address));
        (this.#invitations ??= new Map()).set(nameKey(letter.room), {
          number,
          told: new Set(present),
        });
      }
      this.#send(to, outputOf(letter));
    }
  }

  #send(to: readonly Address<PlayerOutput>[], output: PlayerOutput): void {
    for (const address of to) this.#context.system.send(address, output);
  }
}

function outputOf(letter: Letter): PlayerOutput {
  return letter.type === "declined"
    ? { type: "notify", code: "declined", values: { name: letter.from } }
    : { type: "news", message: letter };
}

function resultOf(match: FinishedMatch, player: string): MissedResult {
  const { id, room, game, members, result } = match;
  const seat = members.findIndex((member) => member.id === player);
  const names = members.map(({ name }) => name);
  return { type: "result", room, game, match: id, seat, result, names };
}
