import { isDeepStrictEqual } from "node:util";
import { isRefusal, type Refusal, refuse } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { nameKey } from "../../protocol/names.ts";
import { isFailure, orElse, refusalFor, RESTARTED } from "../failures.ts";
import { LOBBY } from "../lobby/messages.ts";
import { ROOM_PREFIX } from "../room/messages.ts";
import { NONE, orNone } from "../runtime/lists.ts";
import {
  type Actor,
  type Address,
  type Blueprint,
  type Context,
  type Signal,
  type Task,
  type TokenBucket,
  wait,
} from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { changed } from "./changed.ts";
import { Devices } from "./devices.ts";
import {
  type Kick,
  type Outlook,
  playerAddress,
  playerAt,
  type PlayerMessage,
  playersOn,
  type PlayerState,
  type Rejoin,
  type SignedIn,
  type SignIn,
} from "./messages.ts";
import { answerRequest, type Self } from "./requests.ts";
import { Seats } from "./seats.ts";
import { describeToken, hashToken, takeIdentity } from "./sign_in.ts";
import { type Holdings, type Identity, NO_RATINGS } from "./store.ts";
import { Tokens } from "./tokens.ts";

/** How long its connections have to come back after a restart, and a failing store to recover. */
const TIDY_MS = 2000;
const REFRESH_RETRY_MS = 1000;
/** For how long a player is shown their place in a tournament that is over. */
const FINAL_PLACE_MS = 7 * 24 * 3_600_000;

type Owned = Omit<PlayerState, "type" | "identity" | "seats">;

/** One blueprint serves all players, since an address says whose it is. */
export function playerActor(services: Services): Blueprint<PlayerMessage> {
  return { kind: "player", ...RESTARTED, create: (context) => new Player(context, services) };
}

/**
 * One person or robot, for as long as it has a connection. It owns who that is, their seats, their
 * unread news and their blocks, and is off the path of a move.
 *
 * All of that is in the store, and others write there too: a room commits a seat or a result, and a
 * friend's actor a whisper. They then say only `changed`, and this actor reads the store again. After
 * each message it gives its connections whatever has come of it (`#publish`), so no device is left
 * behind. Its handlers await the store, so whatever concerns one player happens one thing at a time.
 */
class Player implements Actor<PlayerMessage>, Self {
  readonly devices: Devices;
  readonly seats: Seats;
  readonly tokens: Tokens;
  /** Set before any connection is let in. */
  identity!: Identity;
  owned: Owned = {
    blocks: NONE,
    unread: NONE,
    entries: NONE,
    summonses: NONE,
    ratings: NO_RATINGS,
  };
  allowance: TokenBucket | null = null;
  readonly #id: string;
  #watched: string | null = null;
  /** What its connections were last told. Null if they must be told anew. */
  #published: PlayerState | null = null;
  /** The node that it was taken over from, whose actor has yet to hear of that. */
  #previousNode: string | null = null;

  constructor(readonly context: Context<PlayerMessage>, readonly services: Services) {
    this.#id = playerAt(context.self, context.system.node);
    this.devices = new Devices(context, this.#id);
    this.seats = new Seats(context, this.#id);
    this.tokens = new Tokens(this, this.#id);
  }

  started(): void {
    this.context.watch(LOBBY);
    if (this.context.restarts > 0) this.context.setTimer("tidy", TIDY_MS, { type: "tidy" });
  }

  receive(message: PlayerMessage): void | Promise<void> {
    const working = this.#take(message);
    return working ? working.then(() => this.#publish()) : this.#publish();
  }

  failed(message: PlayerMessage): void {
    if (!("replyTo" in message) || !message.replyTo || message.type === "signOff") return;
    this.context.system.send<Refusal>(message.replyTo, refuse("internal_error"));
  }

  #take(message: PlayerMessage): void | Promise<void> {
    switch (message.type) {
      case "signIn":
        return this.#answer(message.replyTo, this.#signIn(message));
      case "rejoin":
        return this.#asOwner(message, () => this.#rejoin(message));
      case "looking":
        return this.#look(message.from, message.outlook);
      case "request":
        return this.#request(message);
      case "changed":
        if (message.seat) return this.seats.change(message.seat.key, message.seat.seated);
        return this.refresh().then(() => {}, (error) => void this.#refreshLater(error));
      case "seat":
        return this.seats.take(message);
      case "summons": {
        const { tournament, room, lingerMs } = message;
        const others = this.owned.summonses.filter((one) => one.tournament !== tournament);
        const due = room === null ? others : [...others, { tournament, room, lingerMs }];
        due.sort((a, b) => a.room < b.room ? -1 : 1);
        this.owned = { ...this.owned, summonses: orNone(due) };
        return;
      }
      case "notify":
      case "hear":
      case "requeue":
        return this.devices.tell(message);
      case "signOff":
        return this.#signOff(message.from, message.quit, message.replyTo);
      case "kick":
        return this.#asOwner(message, () => this.#kick(message));
      case "checkBans":
        return this.#checkBans();
      case "checkOwner":
        return this.#checkOwner();
      case "tidy":
        return this.#tidy();
      case "reviewTokens":
        return this.tokens.review().catch((error) => {
          if (!isFailure(error)) throw error;
          this.tokens.reviewLater();
        });
      case "restarted":
      case "stopped":
        return this.#signal(message);
    }
  }

  /** Follows the rooms that it must, and tells its connections and the lobby of what has changed. */
  #publish(): void {
    const { context, devices, seats, identity, owned } = this;
    if (!context.alive) return;
    seats.follow(devices.outlooks);
    const state: PlayerState = { type: "player", identity, seats: seats.all, ...owned };
    const told = this.#published;
    const parts = Object.keys(state) as (keyof PlayerState)[];
    if (parts.every((part) => state[part] === told?.[part])) return;
    if (told && (identity !== told.identity || owned.ratings !== told.ratings)) this.#report();
    devices.tell(this.#published = state);
  }

  isDue(key: string): boolean {
    return this.owned.summonses.some(({ room }) => nameKey(room) === key);
  }

  async refresh(): Promise<Holdings> {
    const holdings = await this.services.store.holdings(this.#id);
    this.seats.replace(holdings.seats, this.services.uptime.now());
    const since = this.context.clock.date() - FINAL_PLACE_MS;
    const entries = holdings.entries.filter(({ entry, date }) => !entry.final || date >= since);
    const { ratings, summonses } = this.owned;
    this.owned = {
      unread: orNone(holdings.unread),
      blocks: orNone(holdings.blocks),
      entries: orNone(entries.map(({ entry }) => entry)),
      ratings: isDeepStrictEqual(holdings.ratings, ratings) ? ratings : holdings.ratings,
      summonses,
    };
    this.#watched = holdings.watched;
    return holdings;
  }

  /** The store has failed, perhaps after a write went through. */
  #refreshLater(error: unknown): Refusal {
    this.context.setTimer("refresh", REFRESH_RETRY_MS, changed(this.#id));
    return refusalFor(error);
  }

  async #signIn(
    request: Extract<PlayerMessage, SignIn>,
  ): Promise<SignedIn & { token: string } | Refusal> {
    const { device, share, token, proof, replyTo } = request;
    const { context: { system, clock, self: address }, services: { store, accountsOnly } } = this;
    if (share && this.devices.all.length >= LIMITS.devices) {
      return refuse("limit_reached", "many_devices", { limit: LIMITS.devices });
    }
    await this.tokens.save();
    if (proof.type !== "guest") await this.tokens.review(hashToken(token));
    const taken = await takeIdentity(store, { ...request, id: this.#id }, request, clock.date());
    if (isRefusal(taken)) return taken;
    const { identity } = taken;
    this.identity = identity;
    this.#previousNode ??= taken.previousNode;
    // A guest may have a token from before the server was closed to guests.
    if (accountsOnly && !identity.registered) return refuse("accounts_only");
    await describeToken(store, request);
    // Only now do other nodes send word of a change here, so the store is read after that.
    const holdings = proof.type === "guest"
      ? { seats: NONE, blocks: NONE, ratings: NO_RATINGS, watched: null }
      : await this.refresh();
    // A connection that has stopped waiting would never know that it had been let in.
    if (system.has(replyTo)) {
      this.devices.add({ ...device, tokenHash: hashToken(token) }, identity.generation);
    }
    return { address, identity, holdings, token };
  }

  async #rejoin({ device, generation }: Rejoin): Promise<SignedIn | Refusal> {
    const { identity, context: { self: address }, services: { store } } = this;
    if (generation < identity.generation) return refuse("replaced");
    if (await store.playerOfToken(device.tokenHash) !== this.#id) return refuse("bad_credentials");
    const holdings = await this.refresh();
    this.devices.add(device, generation);
    this.tokens.reviewLater();
    return { address, identity, holdings };
  }

  #look(from: Address<Signal>, outlook: Outlook): void | Promise<void> {
    const { context: { system, self: address }, devices, seats } = this;
    const device = devices.at(from);
    // An earlier life let it in, and ended before the connection had begun to watch.
    if (!device) return system.send(from, { type: "restarted", address });
    const [{ room, watching }, before] = [outlook, device.outlook];
    devices.setOutlook(device, outlook);
    if (room !== null && !watching) seats.change(nameKey(room), true);
    this.#tellPreviousNode();
    this.#report();
    // A new device has been told nothing yet, and one that leaves a room nothing of its seat there.
    if (!before || before.room !== null) this.#published = null;
    const watched = watching ? room : null;
    if (watched === this.#watched || !before && room === null) return;
    // It is not worth a retry: the player is at worst offered a room once too often.
    this.#watched = watched;
    return this.services.store.setWatched(this.#id, watched).catch(orElse(undefined));
  }

  #request(
    { from, body, replyTo }: Extract<PlayerMessage, { type: "request" }>,
  ): void | Promise<void> {
    const { context, context: { system } } = this;
    const asker = this.devices.at(from);
    if (!asker?.outlook) return system.send(replyTo, refuse("busy"));
    const answering = answerRequest(this, body, asker);
    const asksRooms = body.type === "seats" || body.type === "decline" ||
      body.type === "tell" && this.services.catalog.withHears.length > 0;
    if (!asksRooms) return this.#answer(replyTo, answering);
    // These wait for rooms, which must hold up nothing else.
    context.start(function* (): Task {
      system.send(replyTo, yield* wait(answering.catch(refusalFor)));
    }());
  }

  #signal(signal: Signal): void | Promise<void> {
    const { address } = signal;
    if (address === LOBBY) return this.#report();
    if (!address.startsWith(ROOM_PREFIX)) return this.#signOff(address, false);
    // The store says whether it has closed or fallen asleep. One that is yet to be loaded needs a moment.
    this.seats.lost(address);
    const delayMs = signal.type === "stopped" && signal.reason === "unknown" ? REFRESH_RETRY_MS : 0;
    if (!this.context.hasTimer("refresh")) {
      this.context.setTimer("refresh", delayMs, changed(this.#id));
    }
  }

  async #kick({ reason }: Kick): Promise<boolean | Refusal> {
    const connected = this.devices.all.length > 0;
    this.devices.dismiss("kicked", reason);
    const seats = await this.services.store.seatsOf(this.#id);
    if (!connected && seats.length === 0) return false;
    const refusal = await this.tokens.giveUp(seats);
    if (refusal) return refusal;
    await this.services.store.signOut(this.#id, null);
    return true;
  }

  async #signOff(address: Address, quit: boolean, replyTo?: Address<null>): Promise<void> {
    const device = this.devices.remove(address);
    this.#tellPreviousNode();
    if (device && quit) this.tokens.quit(device.tokenHash);
    this.#report();
    await this.#save();
    if (replyTo) this.context.system.send(replyTo, null);
    this.#stopIfIdle();
  }

  #checkBans(): void {
    for (const device of this.devices.all) {
      const { name, id } = this.identity;
      const ban = this.services.sanctions.find("ban", { name, id, address: device.remote });
      if (ban) this.devices.dismiss("banned", ban.reason, (other) => other === device);
    }
  }

  /** Its connections hear that it has stopped, and go to the new owner. */
  async #checkOwner(): Promise<void> {
    const claim = await this.services.store.claim(this.#id).catch(orElse(undefined));
    if (claim === undefined) return this.context.setTimer("owner", TIDY_MS, { type: "checkOwner" });
    if (claim?.owner !== null) this.context.stop();
  }

  #tellPreviousNode(): void {
    if (this.#previousNode === null) return;
    this.context.system.send(playerAddress(this.#id, this.#previousNode), { type: "checkOwner" });
    this.#previousNode = null;
  }

  /** Handles mail here if this node owns the player or nobody does, and otherwise passes it on. */
  #asOwner<Reply>(
    mail: (Rejoin | Kick) & { readonly replyTo?: Address<Reply | Refusal> },
    handle: () => Promise<Reply | Refusal>,
  ): Promise<void> {
    const decide = async (): Promise<Reply | Refusal | undefined> => {
      const claim = await this.services.store.claim(this.#id);
      if (!claim) return refuse("bad_credentials");
      if (claim.owner !== null) return void this.context.system.send(playersOn(claim.owner), mail);
      this.identity = claim.identity;
      return await handle();
    };
    return this.#answer(mail.replyTo, decide());
  }

  /** What has changed goes out ahead of the answer, so a client that has its `ok` is up to date. */
  async #answer<Reply>(
    replyTo: Address<Reply | Refusal> | undefined,
    deciding: Promise<NoInfer<Reply> | Refusal | undefined>,
  ): Promise<void> {
    const reply = await deciding.catch((error) => this.#refreshLater(error));
    this.#publish();
    if (replyTo && reply !== undefined) this.context.system.send(replyTo, reply);
    if (!this.context.hasTimer("tidy")) await this.#tidy();
  }

  async #tidy(): Promise<void> {
    await this.#save();
    this.#stopIfIdle();
  }

  /** Stores what is owed. With no connection left, that frees the name. */
  async #save(): Promise<void> {
    const { context, services: { store } } = this;
    try {
      await this.tokens.save();
      if (this.devices.all.length === 0) await store.release(this.#id, context.clock.date());
      context.cancelTimer("tidy");
    } catch (error) {
      if (!isFailure(error)) throw error;
      context.setTimer("tidy", TIDY_MS, { type: "tidy" });
    }
  }

  #stopIfIdle(): void {
    const { context } = this;
    if (this.devices.all.length > 0 || context.hasTimer("tidy")) return;
    if (context.hasMail) context.setTimer("tidy", 0, { type: "tidy" });
    else context.stop();
  }

  /** Tells the lobby who and where this player is, by its newest connection. */
  #report(): void {
    const { all, outlooks } = this.devices;
    const newest = all.findLast(({ outlook }) => outlook);
    if (!newest) return;
    const { id, name, registered, app } = this.identity;
    const { address: connection, transport, remote, since, outlook } = newest;
    const { system, self: address } = this.context;
    const who = { id, name, registered, user: app?.user, ratings: this.owned.ratings };
    const how = { connected: true, connection, transport, remote, since } as const;
    const competesIn = outlooks.find(({ competing }) => competing)?.room ?? null;
    system.send(LOBBY, {
      type: "present",
      presence: { ...who, ...how, address, room: outlook!.room, competesIn },
      inLobby: outlooks.some(({ room }) => room === null),
    });
  }
}
