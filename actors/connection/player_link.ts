import { isRefusal, isRefused, type Refusal, refuse } from "../../protocol/errors.ts";
import type { ErrorMessage, Notice } from "../../protocol/messages.ts";
import { nameKey } from "../../protocol/names.ts";
import type { DeviceListing } from "../../protocol/records.ts";
import { refusalFor } from "../failures.ts";
import {
  type Change,
  type Device,
  type Dismissal,
  playerAddress,
  type PlayerMessage,
  playersOn,
  type SignedIn,
  type SignIn,
} from "../player/messages.ts";
import type { Attendee } from "../room/messages.ts";
import {
  type Address,
  call,
  type Context,
  type Signal,
  type Task,
  TokenBucket,
  wait,
} from "../runtime/mod.ts";
import type { Identity } from "../store.ts";
import type { ConnectionMessage } from "./messages.ts";
import { networkOf } from "./network.ts";
import type { SocketWire } from "./socket_wire.ts";

const REJOIN_RETRY_MS = 1000;
/** One connection's allowance of wrong passwords and tokens. */
const FREE_FAILURES = 5;
const FAILURES_PER_SECOND = 0.1;

interface Tie {
  readonly identity: Identity;
  readonly tokenHash: string;
  /** The keys of the names that it blocks. */
  readonly blocked: readonly string[];
  /** Null while the player's actor is being found again. */
  readonly address: Address<PlayerMessage> | null;
}

/** A connection's tie to its player, which it mends whenever that actor restarts or moves. */
export class PlayerLink {
  readonly #context: Context<ConnectionMessage>;
  readonly #wire: SocketWire;
  readonly #since: number;
  #tie: Tie | null = null;
  #room: string | null = null;
  #watching = false;
  #signingIn = false;
  /** During a sign-in: at most one for who it is, and one for who it is about to be. */
  #dismissals: Dismissal[] | null = null;
  #failures: TokenBucket | null = null;

  constructor(context: Context<ConnectionMessage>, wire: SocketWire) {
    this.#context = context;
    this.#wire = wire;
    this.#since = context.clock.date();
  }

  /** Null until it has a name. */
  get identity(): Identity | null {
    return this.#tie?.identity ?? null;
  }

  get attendee(): Attendee {
    const { id, name, registered, generation, views } = this.#tie!.identity;
    return {
      member: { id, name, registered },
      generation,
      views,
      network: networkOf(this.#wire.remote),
    };
  }

  /** It has tried too many wrong passwords and tokens of late. */
  get throttled(): boolean {
    return !!this.#failures?.waitMs(this.#context.clock.now());
  }

  noteFailure(): void {
    this.#failures ??= new TokenBucket(FREE_FAILURES, FAILURES_PER_SECOND);
    this.#failures.borrow(this.#context.clock.now());
  }

  /** Becomes that player, and lets go of the one that it was. */
  *signIn(
    player: string,
    tokenHash: string,
    terms: Pick<SignIn, "proof" | "share" | "preferences">,
  ): Task<SignedIn | Refusal> {
    const { system, self: from } = this.#context;
    const request = { type: "signIn", player, device: this.#device(tokenHash), ...terms } as const;
    this.#signingIn = true;
    const outcome = yield* wait(call(system, playersOn(system.node), request).catch(() => null));
    this.#signingIn = false;
    const signOff = { type: "signOff", from, quit: false } as const;
    // The player may yet take this connection for its own.
    if (!outcome && player !== this.identity?.id) {
      system.send(playerAddress(player, system.node), signOff);
    }
    if (!outcome || isRefusal(outcome)) return outcome ?? refuse("busy");
    const before = this.#tie?.address;
    if (before && before !== outcome.address) {
      system.send(before, signOff);
      this.#context.unwatch(before);
    }
    this.#tieTo(outcome, tokenHash);
    return outcome;
  }

  *signOff(quit: boolean): Task {
    const { system, self: from } = this.#context;
    const address = this.#tie?.address;
    this.#tie = null;
    if (address) {
      yield* wait(call(system, address, { type: "signOff", from, quit }).catch(() => null));
    }
  }

  arrived(): void {
    this.#send({ type: "arrived", from: this.#context.self });
  }

  look(room: string | null, watching = false): void {
    if (room === this.#room && watching === this.#watching) return;
    this.#room = room;
    this.#watching = watching;
    this.#tellWhere();
  }

  /** The connection is lost, so its leaving the room is not the player's choice, and no news. */
  forgetRoom(): void {
    this.#room = null;
    this.#watching = false;
  }

  hears(name: string): boolean {
    const blocked = this.#tie?.blocked;
    return !blocked?.length || !blocked.includes(nameKey(name));
  }

  blocksChanged(player: string, blocked: readonly string[]): void {
    if (this.#tie?.address && this.#tie.identity.id === player) {
      this.#tie = { ...this.#tie, blocked };
    }
  }

  change(change: Change): Task<Refusal | null> {
    const { system } = this.#context;
    return this.#ask((address) => call<PlayerMessage, Change["type"]>(system, address, change));
  }

  devices(): Task<DeviceListing[] | Refusal> {
    const { system, self: from } = this.#context;
    return this.#ask((address) => call(system, address, { type: "devices", from }));
  }

  *renewToken(tokenHash: string): Task<Refusal | null> {
    const refusal = yield* this.change({ type: "renewToken", from: this.#context.self, tokenHash });
    if (!refusal && this.#tie?.address) this.#tie = { ...this.#tie, tokenHash };
    return refusal;
  }

  accountChanged(player: string, registered: boolean): void {
    const tie = this.#tie;
    if (tie?.identity.id === player) {
      this.#tie = { ...tie, identity: { ...tie.identity, registered } };
    }
  }

  noteDismissal(dismissal: Dismissal): void {
    (this.#dismissals ??= []).push(dismissal);
  }

  /** How the connection is to end, if who it now is has been dismissed. A sign-in may yet change that. */
  takeDismissal(): { readonly quit: boolean; readonly why: ErrorMessage | Notice } | null {
    if (!this.#dismissals || this.#signingIn) return null;
    const { identity } = this;
    const own = this.#dismissals.find(({ player, generation }) =>
      player === identity?.id && generation >= identity.generation
    );
    this.#dismissals = null;
    if (!own) return null;
    const { cause, reason = "" } = own;
    const why = cause === "banned"
      ? this.#wire.error(refuse("banned", undefined, { reason }))
      : this.#wire.notice(cause, { reason });
    return { quit: cause === "banned" || cause === "kicked", why };
  }

  signalled({ address }: Signal): void {
    if (address !== this.#tie?.address) return;
    this.#context.unwatch(address);
    this.#context.start(this.#rejoin(this.#tie = { ...this.#tie, address: null }));
  }

  *#rejoin(tie: Tie): Task {
    if (this.#tie !== tie) return;
    const { system } = this.#context;
    const { identity: { id: player, generation }, tokenHash } = tie;
    const device = this.#device(tokenHash);
    const outcome = yield* wait(
      call(system, playersOn(system.node), { type: "rejoin", player, device, generation })
        .catch(refusalFor),
    );
    if (this.#tie !== tie) return;
    if (!isRefusal(outcome)) {
      this.#tieTo(outcome, tokenHash);
      this.arrived();
      if (device.room !== this.#room) this.#tellWhere();
    } else if (isRefused(outcome, "replaced", "bad_credentials")) {
      const cause = isRefused(outcome, "replaced") ? "replaced" : "goodbye";
      system.send(this.#context.self, { type: "dismissal", player, generation, cause });
    } else {
      this.#wire.setTimer("rejoin", REJOIN_RETRY_MS, () => this.#context.start(this.#rejoin(tie)));
    }
  }

  #tieTo({ address, identity, blocked }: SignedIn, tokenHash: string): void {
    this.#tie = { address, identity, tokenHash, blocked };
    this.#context.watch(address);
  }

  #device(tokenHash: string): Device {
    const { remote, transport } = this.#wire;
    return {
      address: this.#context.self,
      tokenHash,
      transport,
      remote,
      since: this.#since,
      room: this.#room,
    };
  }

  #tellWhere(): void {
    const { self: from } = this.#context;
    this.#send({ type: "looking", from, room: this.#room, watching: this.#watching });
  }

  #send(message: PlayerMessage): void {
    if (this.#tie?.address) this.#context.system.send(this.#tie.address, message);
  }

  *#ask<Reply>(
    question: (address: Address<PlayerMessage>) => Promise<Reply>,
  ): Task<Reply | Refusal> {
    const address = this.#tie?.address;
    return address ? yield* wait(question(address)) : refuse("busy");
  }
}
