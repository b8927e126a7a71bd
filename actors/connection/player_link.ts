import { isRefusal, isRefused, type Refusal, refuse } from "../../protocol/errors.ts";
import type { ErrorMessage, Notice } from "../../protocol/messages.ts";
import { nameKey } from "../../protocol/names.ts";
import type { State } from "../../protocol/records.ts";
import { orElse, refusalFor } from "../failures.ts";
import {
  type Dismissal,
  type Outlook,
  type PlayerMessage,
  type PlayerReply,
  type PlayerRequest,
  playersOn,
  type PlayerState,
  type SignedIn,
  type SignIn,
} from "../player/messages.ts";
import { hashToken } from "../player/sign_in.ts";
import type { Identity, Ratings } from "../player/store.ts";
import type { Attendee } from "../room/messages.ts";
import type { StoredLine } from "../room/stored/state.ts";
import { orNone } from "../runtime/lists.ts";
import {
  type Address,
  call,
  type Context,
  type Signal,
  type Task,
  TokenBucket,
  wait,
} from "../runtime/mod.ts";
import { Briefing } from "./briefing.ts";
import type { ConnectionMessage } from "./messages.ts";
import { networkOf } from "./network.ts";
import type { SocketWire } from "./socket_wire.ts";

const REJOIN_RETRY_MS = 1000;
/** One connection's allowance of wrong passwords and tokens. */
const FREE_FAILURES = 5;
const FAILURES_PER_SECOND = 0.1;

const IN_LOBBY: Outlook = { room: null };

interface Tie extends Pick<PlayerState, "identity" | "blocks" | "ratings"> {
  readonly tokenHash: string;
  /** Null while the player's actor is being found again. */
  readonly address: Address<PlayerMessage> | null;
}

/** A connection's tie to its player, which it mends whenever that actor restarts or moves. */
export class PlayerLink {
  /** This connection has given or set the password of the player that it is. */
  knowsPassword = false;
  /** It has asked for lean updates. */
  lean = false;
  /** A person reads it, who needs a moment to see a result. */
  lingers = false;
  /** The account of its last `login`, whose password may yet be typed as a name. */
  tried?: string;
  readonly #since: number;
  #tie: Tie | null = null;
  #outlook = IN_LOBBY;
  /** From the start of a sign-in until its end, when the connection is back in its room. */
  #signingIn = false;
  /** Most players never have anything to be told of. */
  #briefing: Briefing | null = null;
  /** During a sign-in: at most one for who it is, and one for who it is about to be. */
  #dismissals: Dismissal[] | null = null;
  #failures: TokenBucket | null = null;

  constructor(
    private readonly context: Context<ConnectionMessage>,
    private readonly wire: SocketWire,
  ) {
    this.#since = context.clock.date();
  }

  /** Null until it has a name. */
  get identity(): Identity | null {
    return this.#tie?.identity ?? null;
  }

  get ratings(): Ratings | undefined {
    return this.#tie?.ratings;
  }

  get attendee(): Attendee {
    const { id, name, registered, generation, views, app } = this.#tie!.identity;
    return {
      member: { id, name, registered, ...app && { user: app.user } },
      data: app?.data,
      ratings: this.#tie!.ratings,
      generation,
      views,
      lean: this.lean,
      network: networkOf(this.wire.remote),
    };
  }

  /** It has tried too many wrong passwords and tokens of late. */
  get throttled(): boolean {
    return !!this.#failures?.waitMs(this.context.clock.now());
  }

  noteFailure(): void {
    this.#failures ??= new TokenBucket(FREE_FAILURES, FAILURES_PER_SECOND);
    this.#failures.borrow(this.context.clock.now());
  }

  /** Becomes that player, and lets go of the one that it was. `finishSignIn` then ends the sign-in. */
  *signIn(
    terms: Pick<SignIn, "proof" | "share" | "client" | "preferences">,
  ): Task<SignedIn & { token: string } | Refusal> {
    const { system, self: from } = this.context;
    const request = { type: "signIn", device: this.#device, ...terms } as const;
    this.#signingIn = true;
    const outcome = yield* wait(call(system, playersOn(system.node), request).catch(refusalFor));
    this.#signingIn = !isRefusal(outcome);
    if (isRefusal(outcome)) return outcome;
    this.knowsPassword = terms.proof.type === "password";
    const before = this.#tie?.address;
    if (before && before !== outcome.address) {
      system.send(before, { type: "signOff", from, quit: false });
      this.context.unwatch(before);
    }
    this.#tieTo(outcome, hashToken(outcome.token));
    return outcome;
  }

  /** The client is about to get its `ok`, on which it forgets the seats and news that it knew. */
  finishSignIn(): void {
    this.#signingIn = false;
    this.#briefing = null;
    this.#tellOutlook();
  }

  *signOff(quit: boolean): Task {
    const { system, self: from } = this.context;
    const address = this.#tie?.address;
    this.#tie = null;
    if (address) {
      yield* wait(call(system, address, { type: "signOff", from, quit }).catch(orElse(null)));
    }
  }

  /** The connection has entered a room, has changed seats there, or with null is in the lobby. */
  setOutlook(state: State | null): void {
    const before = this.#outlook;
    const [room, seated] = [state?.room ?? null, !!state && state.seat !== null];
    if (room === before.room && (!state || seated === !before.watching)) return;
    if (room !== null) this.#briefing?.entered(nameKey(room));
    this.#outlook = state
      ? { room, watching: !seated, competing: seated && state.tournament }
      : before.sitting
      ? { room, sitting: true }
      : IN_LOBBY;
    this.#tellOutlook();
  }

  /** The connection is lost, so its leaving the room is not the player's choice, and no news. */
  forgetRoom(): void {
    this.#outlook = IN_LOBBY;
  }

  /** Runs `sit` if the player may have one more seat. The permit counts as a seat until that is done. */
  *sitting<Seated extends object>(
    request: Omit<Extract<PlayerRequest, { type: "maySit" }>, "type">,
    sit: (permit: PlayerReply<"maySit">) => Task<Seated | Refusal>,
  ): Task<Seated | Refusal> {
    this.#outlook = { ...this.#outlook, sitting: true };
    const permit = yield* this.ask({ type: "maySit", ...request });
    const outcome = isRefusal(permit) ? permit : yield* sit(permit);
    if (!this.#outlook.sitting) return outcome;
    this.#outlook = { ...this.#outlook, sitting: false };
    this.#tellOutlook();
    return outcome;
  }

  *ask<Type extends PlayerRequest["type"]>(
    body: PlayerRequest & { type: Type },
  ): Task<PlayerReply<Type> | Refusal> {
    const { system, self: from } = this.context;
    const address = this.#tie?.address;
    if (!address) return refuse("busy");
    const reply = yield* wait(
      call(system, address, { type: "request", from, body }).catch(refusalFor),
    );
    if ("token" in reply && this.#tie?.address) {
      this.#tie = { ...this.#tie, tokenHash: hashToken(String(reply.token)) };
    }
    return reply as PlayerReply<Type> | Refusal;
  }

  /** Whether a line gets through the player's blocks. An old one has only its speaker's name. */
  hears({ player, from }: Pick<StoredLine, "player" | "from">): boolean {
    return !this.#tie?.blocks.some(({ id, name }) => player ? id === player : name === from);
  }

  /** Passes on what is new to the client. False if the state is not of who the connection is now. */
  take(state: PlayerState): boolean {
    const tie = this.#tie;
    const { identity: { id, name, registered, app }, blocks, ratings, seats, unread, entries } =
      state;
    if (!tie?.address || tie.identity.id !== id) return false;
    if (name !== tie.identity.name || registered !== tie.identity.registered) {
      this.wire.show({ type: "account", name, registered });
    }
    this.#tie = { ...tie, blocks, ratings, identity: { ...tie.identity, name, registered, app } };
    if (seats.some(({ listing }) => listing) || unread.length + entries.length > 0) {
      this.#briefing ??= new Briefing(this.wire);
    }
    const { room } = this.#outlook;
    this.#briefing?.tell(state, room && nameKey(room), this.context.clock.date());
    return true;
  }

  get dismissed(): boolean {
    return this.#dismissals !== null;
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
      ? this.wire.error(refuse("banned", undefined, { reason }))
      : this.wire.notice(cause, { reason });
    return { quit: cause === "banned" || cause === "kicked", why };
  }

  signalled({ address }: Signal): void {
    if (address !== this.#tie?.address) return;
    this.context.unwatch(address);
    this.context.start(this.#rejoin(this.#tie = { ...this.#tie, address: null }));
  }

  *#rejoin(tie: Tie): Task {
    if (this.#tie !== tie) return;
    const { system } = this.context;
    const { identity: { id: player, generation }, tokenHash } = tie;
    const device = { ...this.#device, tokenHash };
    const outcome = yield* wait(
      call(system, playersOn(system.node), { type: "rejoin", player, device, generation })
        .catch(refusalFor),
    );
    if (this.#tie !== tie) return;
    if (!isRefusal(outcome)) {
      // The state that follows tells the client and its room of whatever has changed.
      const holdings = { ...outcome.holdings, ratings: tie.ratings };
      this.#tieTo({ ...outcome, identity: tie.identity, holdings }, tokenHash);
      this.#tellOutlook();
    } else if (isRefused(outcome, "replaced", "bad_credentials")) {
      const cause = isRefused(outcome, "replaced") ? "replaced" : "goodbye";
      system.send(this.context.self, { type: "dismissal", player, generation, cause });
    } else {
      this.wire.setTimer("rejoin", REJOIN_RETRY_MS, () => this.context.start(this.#rejoin(tie)));
    }
  }

  #tieTo({ address, identity, holdings: { blocks, ratings } }: SignedIn, tokenHash: string): void {
    this.#tie = { address, identity, tokenHash, ratings, blocks: orNone(blocks) };
    this.context.watch(address);
  }

  get #device(): SignIn["device"] {
    const { remote, transport } = this.wire;
    return { address: this.context.self, transport, remote, since: this.#since };
  }

  #tellOutlook(): void {
    const { system, self: from } = this.context;
    if (!this.#tie?.address || this.#signingIn) return;
    system.send(this.#tie.address, { type: "looking", from, outlook: this.#outlook });
  }
}
