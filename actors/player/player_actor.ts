import { isRefusal, type Refusal, refuse } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { refusalFor, RESTARTED } from "../failures.ts";
import { LOBBY } from "../lobby/messages.ts";
import { askRoom } from "../room/ask.ts";
import { appended, NONE } from "../runtime/lists.ts";
import {
  type Actor,
  type Address,
  type Blueprint,
  call,
  type Context,
  type Signal,
} from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { Identity } from "../store.ts";
import { Devices } from "./devices.ts";
import { Inbox } from "./inbox.ts";
import {
  type Kick,
  playerAddress,
  playerAt,
  type PlayerMail,
  type PlayerMessage,
  playersOn,
  type Rejoin,
  type SignedIn,
  type SignIn,
} from "./messages.ts";
import { takeIdentity } from "./take_identity.ts";
import { Tokens } from "./tokens.ts";

/** How long its connections have to come back after a restart, and a failing store to recover. */
const TIDY_MS = 2000;

/** One blueprint serves all players, since an address says whose it is. */
export function playerActor(services: Services): Blueprint<PlayerMessage> {
  return { kind: "player", ...RESTARTED, create: (context) => new Player(context, services) };
}

/**
 * One identity, for as long as it has a connection or something to do. It decides who is that person
 * and how many seats they may take, and is then off the path of a move. Its handlers await the store,
 * so whatever concerns one player happens one thing at a time.
 */
class Player implements Actor<PlayerMessage> {
  readonly #context: Context<PlayerMessage>;
  readonly #services: Services;
  readonly #id: string;
  readonly #devices: Devices;
  readonly #inbox: Inbox;
  /** Null unless the store has this node for its owner. */
  #identity: Identity | null = null;
  /** Its seats when they were last read, and one for each leave to sit since. */
  #seatsAtMost = 0;
  /** The node that it was taken over from, whose actor has yet to hear of that. */
  #previousNode: string | null = null;
  /** Tokens that have been given up, and are still in the store. */
  #endedTokens: readonly string[] = NONE;

  constructor(context: Context<PlayerMessage>, services: Services) {
    const id = playerAt(context.self, context.system.node);
    this.#context = context;
    this.#services = services;
    this.#id = id;
    this.#devices = new Devices(context, id);
    this.#inbox = new Inbox(context, services.store, id, this.#devices);
  }

  /** It holds no state of its own, and few players ever need it. */
  get #tokens(): Tokens {
    return new Tokens(this.#context, this.#services.store, this.#id, this.#devices);
  }

  started(): void {
    this.#context.watch(LOBBY);
    if (this.#context.restarts > 0) this.#context.setTimer("tidy", TIDY_MS, { type: "tidy" });
  }

  receive(message: PlayerMessage): void | Promise<void> {
    switch (message.type) {
      case "signIn":
        return this.#answer(message.replyTo, this.#signIn(message));
      case "rejoin":
        return this.#asOwner(message, (identity) => this.#rejoin(identity, message));
      case "kick":
        return this.#asOwner(message, () => this.#kick(message));
      case "maySit":
        return this.#answer(message.replyTo, this.#maySit());
      case "setPassword":
        return this.#answer(message.replyTo, this.#setPassword(message.hash));
      case "signOff":
        return this.#signOff(message.from, message.quit, message.replyTo);
      case "stopped":
        return this.#signOff(message.address, false);
      case "arrived":
        return this.#arrived(message.from);
      case "checkInbox":
        return this.#inbox.deliver();
      case "mayWrite":
        return this.#context.system.send(message.replyTo, this.#inbox.mayWrite());
      case "setBlock":
        return this.#answer(message.replyTo, this.#inbox.setBlock(message.name, message.blocked));
      case "devices":
        return this.#answer(message.replyTo, this.#tokens.list(message.from));
      case "endDevice":
        return this.#answer(message.replyTo, this.#tokens.end(message.device));
      case "renewToken":
        return this.#answer(message.replyTo, this.#tokens.renew(message.from, message.tokenHash));
      case "looking":
        this.#devices.change(message.from, { room: message.room });
        this.#report();
        return this.#inbox.moved(message.room, message.watching);
      case "restarted":
        return this.#report();
      case "notify":
      case "hear":
      case "summons":
      case "requeue":
        return this.#devices.tell(message);
      case "checkBans":
        return this.#checkBans();
      case "checkOwner":
        return this.#checkOwner();
      case "tidy":
        return this.#tidy();
      default:
        message satisfies never;
    }
  }

  async #signIn(request: SignIn): Promise<SignedIn | Refusal> {
    const { device, share } = request;
    if (share && this.#devices.size >= LIMITS.devices) {
      return refuse("limit_reached", "many_devices", { limit: LIMITS.devices });
    }
    await this.#endTokens();
    const { store } = this.#services;
    const isNew = request.proof.type === "newGuest";
    const seats = isNew ? [] : await store.seatsOf(this.#id);
    const inbox = isNew ? { blocked: NONE, watched: null } : await this.#inbox.open();
    const taken = await takeIdentity(store, this.#id, request, this.#context.clock.date());
    if (isRefusal(taken)) return taken;
    this.#previousNode ??= taken.previousNode;
    this.#seatsAtMost = seats.length;
    this.#identity = taken.identity;
    this.#devices.add(device, taken.identity.generation, false);
    this.#report();
    return { address: this.#context.self, identity: taken.identity, seats, ...inbox };
  }

  async #rejoin(identity: Identity, { device, generation }: Rejoin): Promise<SignedIn | Refusal> {
    const { store } = this.#services;
    if (generation < identity.generation) return refuse("replaced");
    if (await store.playerOfToken(device.tokenHash) !== this.#id) return refuse("bad_credentials");
    const seats = await store.seatsOf(this.#id);
    const inbox = await this.#inbox.open();
    this.#seatsAtMost = seats.length;
    this.#devices.add(device, generation, true);
    this.#report();
    return { address: this.#context.self, identity, seats, ...inbox };
  }

  #arrived(from: Address<Signal>): void | Promise<void> {
    const { system, self: address } = this.#context;
    // An earlier life let it in, and ended before the connection had begun to watch.
    if (!this.#devices.has(from)) return system.send(from, { type: "restarted", address });
    this.#devices.arrived(from);
    this.#tellPreviousNode();
    return this.#inbox.deliver();
  }

  async #maySit(): Promise<Refusal | null> {
    const limit = LIMITS.seats;
    if (this.#seatsAtMost >= limit) {
      this.#seatsAtMost = (await this.#services.store.seatsOf(this.#id)).length;
    }
    if (this.#seatsAtMost >= limit) return refuse("limit_reached", "many_seats", { limit });
    this.#seatsAtMost++;
    return null;
  }

  async #setPassword(hash: string | null): Promise<null> {
    const registered = hash !== null;
    await this.#services.store.setPassword(this.#id, hash);
    this.#identity &&= { ...this.#identity, registered };
    this.#devices.tell({ type: "accountChanged", player: this.#id, registered });
    this.#report();
    return null;
  }

  async #kick({ reason }: Kick): Promise<boolean | Refusal> {
    const connected = this.#devices.size > 0;
    this.#devices.dismiss("kicked", reason);
    const seats = await this.#services.store.seatsOf(this.#id);
    if (!connected && seats.length === 0) return false;
    const refusal = await this.#giveUp(seats);
    if (refusal) return refusal;
    await this.#services.store.signOut(this.#id, null);
    return true;
  }

  async #signOff(address: Address, quit: boolean, replyTo?: Address<null>): Promise<void> {
    const device = this.#devices.remove(address);
    this.#tellPreviousNode();
    if (device && quit) {
      this.#endedTokens = appended(this.#endedTokens, device.tokenHash);
      this.#devices.dismiss(
        "goodbye",
        undefined,
        ({ tokenHash }) => tokenHash === device.tokenHash,
      );
    }
    this.#report();
    await this.#tidy();
    if (replyTo) this.#context.system.send(replyTo, null);
  }

  /** A guest ends with its token, and so must leave no seat behind. */
  async #endTokens(): Promise<void> {
    const { store } = this.#services;
    for (const token of this.#endedTokens) {
      if (!this.#identity?.registered) await this.#giveUp(await store.seatsOf(this.#id));
      await store.signOut(this.#id, token);
    }
    this.#endedTokens = NONE;
  }

  /** Returns why a seat could not be given up, if one could not. */
  async #giveUp(seats: readonly string[]): Promise<Refusal | undefined> {
    const order = { type: "unseat", player: this.#id } as const;
    const { system } = this.#context;
    const refusals = await Promise.all(
      seats.map((key) => askRoom(system, key, (room) => call(system, room, order))),
    );
    return refusals.find((refusal) => refusal && refusal.refused !== "no_such_room") ?? undefined;
  }

  #checkBans(): void {
    const { sanctions } = this.#services;
    const [name, date] = [this.#identity?.name, this.#context.clock.date()];
    for (const device of this.#devices.all) {
      const ban = sanctions.find("ban", { name, address: device.remote }, date);
      if (ban) this.#devices.dismiss("banned", ban.reason, (other) => other === device);
    }
  }

  /** Its connections hear that it has stopped, and go to the new owner. */
  async #checkOwner(): Promise<void> {
    const claim = await this.#services.store.claim(this.#id).catch(() => undefined);
    if (claim === undefined) {
      return this.#context.setTimer("owner", TIDY_MS, { type: "checkOwner" });
    }
    if (claim?.owner !== null) this.#context.stop();
  }

  #tellPreviousNode(): void {
    if (this.#previousNode === null) return;
    this.#context.system.send(playerAddress(this.#id, this.#previousNode), { type: "checkOwner" });
    this.#previousNode = null;
  }

  /** Handles mail here if this node owns the player or nobody does, and otherwise passes it on. */
  #asOwner<Reply>(
    mail: PlayerMail & { readonly replyTo?: Address<Reply | Refusal> },
    handle: (identity: Identity) => Promise<Reply | Refusal>,
  ): Promise<void> {
    const decide = async (): Promise<Reply | Refusal | undefined> => {
      const claim = await this.#services.store.claim(this.#id);
      if (!claim) return refuse("bad_credentials");
      if (claim.owner === null) return await handle(this.#identity = claim.identity);
      this.#context.system.send(playersOn(claim.owner), mail);
    };
    return this.#answer(mail.replyTo, decide());
  }

  async #answer<Reply>(
    replyTo: Address<Reply | Refusal> | undefined,
    deciding: Promise<NoInfer<Reply> | Refusal | undefined>,
  ): Promise<void> {
    const reply = await deciding.catch(refusalFor);
    if (replyTo && reply !== undefined) this.#context.system.send(replyTo, reply);
    if (!this.#context.hasTimer("tidy")) await this.#tidy();
  }

  /** Stores what is owed. With no connection left, it frees the name and stops. */
  async #tidy(): Promise<void> {
    const context = this.#context;
    try {
      await this.#endTokens();
      if (this.#devices.size > 0) return;
      this.#identity = null;
      await this.#services.store.release(this.#id, context.clock.date());
    } catch {
      return context.setTimer("tidy", TIDY_MS, { type: "tidy" });
    }
    if (context.hasMail) context.setTimer("tidy", 0, { type: "tidy" });
    else context.stop();
  }

  /** Tells the lobby who and where this player is, by its newest connection. */
  #report(): void {
    const { all } = this.#devices;
    if (!this.#identity || all.length === 0) return;
    const { id, name, registered } = this.#identity;
    const { address: connection, transport, remote, since, room } = all.at(-1)!;
    const { system, self: address } = this.#context;
    system.send(LOBBY, {
      type: "present",
      presence: {
        address,
        connection,
        id,
        name,
        registered,
        transport,
        remote,
        since,
        room,
        connected: true,
      },
      inLobby: all.some(({ room }) => room === null),
    });
  }
}
