import { type Refusal, refuse } from "../../protocol/errors.ts";
import { searchKey } from "../../protocol/names.ts";
import type { Page, RoomStatus } from "../../protocol/records.ts";
import { ESSENTIAL, refusalFor } from "../failures.ts";
import type { PlayerMessage } from "../player/messages.ts";
import { roomAddress, type RoomSummary } from "../room/messages.ts";
import type { Actor, Address, Blueprint, Context } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { Broadcaster } from "./broadcaster.ts";
import { Directory, mapPage } from "./directory.ts";
import { Matchmaker } from "./matchmaker.ts";
import type {
  Census,
  CreateRoom,
  FindMatch,
  ListedPlayer,
  LobbyMessage,
  Placement,
  PlayerQuery,
  RoomPlan,
  RoomQuery,
} from "./messages.ts";
import { Roll } from "./roll.ts";
import { RoomQuota } from "./room_quota.ts";
import { Tournaments } from "./tournaments.ts";

const OPENING_TIMEOUT_MS = 5000;
const WIDEN_EVERY_MS = 1000;
const ROOM_ID_LENGTH = 12;
/** How long a cluster's rooms are given to report to a new lobby. */
const REPORTING_MS = 3000;
/** A private room's made-up name is its only secret. */
const NAME_HALF_LENGTH = { listed: 3, private: 5 };

export function lobbyActor(services: Services): Blueprint<LobbyMessage> {
  return {
    kind: "lobby",
    mailboxLimit: 65_536,
    ...ESSENTIAL,
    create: (context) => new Lobby(context, services),
  };
}

/**
 * Lists rooms and players, names new rooms, matches players, and carries the lobby's chat. It stores
 * nothing: after a restart, the rooms and players that watch it report again.
 */
class Lobby implements Actor<LobbyMessage> {
  /** By address. */
  readonly #rooms = new Directory<RoomSummary>();
  readonly #players = new Roll();
  /** Those to answer once a room has opened, by its address. */
  readonly #opening = new Map<
    string,
    { readonly network?: string; readonly waiting: Address<Placement>[] }
  >();
  readonly #matchmaker = new Matchmaker();
  readonly #broadcaster: Broadcaster;
  readonly #tournaments: Tournaments;
  readonly #quota: RoomQuota;
  /** When the rooms of the other nodes will have reported. */
  readonly #informedAt: number;

  constructor(
    private readonly context: Context<LobbyMessage>,
    private readonly services: Services,
  ) {
    this.#informedAt = context.clock.now() + (context.system.remote ? REPORTING_MS : 0);
    this.#quota = new RoomQuota(services);
    this.#broadcaster = new Broadcaster(context);
    this.#tournaments = new Tournaments(context, services);
  }

  started(): void {
    this.context.start(this.#tournaments.recover());
  }

  receive(message: LobbyMessage): void | Promise<void> {
    const { system } = this.context;
    switch (message.type) {
      case "create":
      case "play":
        return this.#quota.needsCount(message.plan)
          ? this.#countAndPlace(message)
          : this.#place(message);
      case "tournament":
        return this.#tournaments.send(message.id, message);
      case "attend":
        return this.#tournaments.attend(message, this.#players, this.#rooms.items());
      case "recoverTournaments":
        return this.context.start(this.#tournaments.recover());
      case "present":
        this.context.watch(message.presence.address);
        this.#players.present(message.presence, message.inLobby);
        return this.#tournaments.playerChanged(message.presence.id, this.#players);
      case "room":
        if (message.summary.tournament) this.#tournaments.send(message.summary.tournament, message);
        return this.#noteRoom(message.summary);
      case "notOpened":
        if (this.#opening.has(roomAddress(message.room))) this.#matchmaker.remove(message.room);
        this.#quota.mayHaveClosed();
        return this.#finishOpening(roomAddress(message.room), message.refusal);
      case "broadcast":
        return system.send(message.replyTo, this.#broadcast(message.message));
      case "enforceBans":
        return this.#enforceBans();
      case "rooms":
        return system.send(message.replyTo, this.#listRooms(message.query));
      case "players":
        return system.send(message.replyTo, this.#listPlayers(message.query));
      case "census":
        return system.send(message.replyTo, this.#census());
      case "deliver":
        return this.#broadcaster.deliver();
      case "widen":
        return this.#widen();
      case "stopped":
        this.#tournaments.stopped(message);
        return this.#forget(message.address);
      case "restarted":
        // A player's connections come back to it one by one, and it then reports again.
        return this.#disconnect(message.address);
      default:
        message satisfies never;
    }
  }

  stopped(): void {
    for (const address of this.#opening.keys()) this.#finishOpening(address, refuse("busy"));
  }

  async #countAndPlace(request: CreateRoom | FindMatch): Promise<void> {
    const opening = [...this.#opening.values()].flatMap(({ network }) => network ?? []);
    const refusal = await this.#quota.count(opening).catch(refusalFor);
    if (refusal) this.context.system.send(request.replyTo, refusal);
    else this.#place(request);
  }

  #place(request: CreateRoom | FindMatch): void {
    if (request.type === "play") return this.#play(request);
    const { plan, name, private: hidden, queue = null, replyTo } = request;
    const refusal = name !== null && this.#isTaken(name)
      ? refuse("room_exists", undefined, { room: name })
      : this.#quota.take(plan);
    if (refusal) this.context.system.send(replyTo, refusal);
    else this.#open(name ?? this.#freshName(hidden), plan, hidden, queue, replyTo);
  }

  #play(request: FindMatch): void {
    const { plan, queue, replyTo } = request;
    const now = this.context.clock.now();
    const known = this.#matchmaker.find(request, now);
    // A second room to drop into would keep its players apart for good.
    if (known === null && plan.dropIn && now < this.#informedAt) {
      return this.context.setTimer(replyTo, this.#informedAt - now, request);
    }
    const found = known ?? this.#matchmaker.wake(request, now);
    if (found === null) {
      const refusal = this.#quota.take(plan);
      if (refusal) return this.context.system.send(replyTo, refusal);
      const name = this.#freshName(false);
      this.#matchmaker.add(name, request, now);
      this.#open(name, plan, false, queue, replyTo);
      return this.#planWidening();
    }
    const waiting = this.#opening.get(roomAddress(found))?.waiting;
    if (waiting) waiting.push(replyTo);
    else this.context.system.send(replyTo, { room: found });
  }

  #isTaken(name: string): boolean {
    const address = roomAddress(name);
    return this.#opening.has(address) || this.#rooms.get(address) !== undefined;
  }

  /** It has no word in it, since people of every language read it. */
  #freshName(hidden: boolean): string {
    const { randomText } = this.services;
    const length = hidden ? NAME_HALF_LENGTH.private : NAME_HALF_LENGTH.listed;
    for (;;) {
      const name = `${randomText(length)}-${randomText(length)}`;
      if (!this.#isTaken(name)) return name;
    }
  }

  /** `replyTo` is answered when the room first reports, in `#noteRoom`, or fails to open. */
  #open(
    name: string,
    { supervisor, network, ...plan }: RoomPlan,
    hidden: boolean,
    queue: string | null,
    replyTo: Address<Placement>,
  ): void {
    const { system, clock } = this.context;
    const address = roomAddress(name);
    const id = this.services.randomText(ROOM_ID_LENGTH);
    const spec = { ...plan, id, name, private: hidden, queue, openedAt: clock.date() };
    this.#opening.set(address, { network, waiting: [replyTo] });
    const refusal = refuse("storage_unavailable");
    this.context.setTimer(address, OPENING_TIMEOUT_MS, { type: "notOpened", room: name, refusal });
    system.send(supervisor, { type: "open", spec, network });
  }

  #finishOpening(address: string, placement: Placement): void {
    for (const replyTo of this.#opening.get(address)?.waiting ?? []) {
      this.context.system.send(replyTo, placement);
    }
    this.#opening.delete(address);
    this.context.cancelTimer(address);
  }

  #noteRoom(summary: RoomSummary): void {
    const address = roomAddress(summary.room);
    this.context.watch(address);
    this.#players.reseat(this.#rooms.get(address), summary);
    this.#rooms.set(address, summary);
    this.#matchmaker.update(summary, this.context.clock.now());
    this.#finishOpening(address, { room: summary.room });
    this.#planWidening();
  }

  #forget(address: Address): void {
    const room = this.#rooms.get(address);
    if (!room) return this.#disconnect(address);
    this.#matchmaker.remove(room.room);
    this.#rooms.delete(address);
    this.#quota.mayHaveClosed();
    this.#players.reseat(room, undefined);
    if (room.tournament) {
      this.#tournaments.send(room.tournament, { type: "closed", room: room.room });
    }
  }

  #disconnect(address: Address): void {
    const id = this.#players.stopped(address);
    if (id !== undefined) this.#tournaments.playerChanged(id, this.#players);
  }

  #broadcast(message: PlayerMessage): Refusal | null {
    const toAll = message.type !== "hear";
    const to = (toAll ? this.#players.connected : this.#players.inLobby).keys();
    return this.#broadcaster.broadcast(message, to, toAll)
      ? null
      : refuse("rate_limited", "lobby_loud");
  }

  /** Those who are connected see to it themselves. */
  #enforceBans(): void {
    const { system } = this.context;
    this.#broadcast({ type: "checkBans" });
    for (const { id: player, name, remote: address } of this.#players.absent()) {
      const ban = this.services.sanctions.find("ban", { name, id: player, address });
      if (ban) system.send(this.services.players, { type: "kick", player, reason: ban.reason });
    }
  }

  #planWidening(): void {
    if (!this.#matchmaker.crowded || this.context.hasTimer("widen")) return;
    this.context.setTimer("widen", WIDEN_EVERY_MS, { type: "widen" });
  }

  #widen(): void {
    for (const id of this.#matchmaker.movers(this.context.clock.now())) {
      const player = this.#players.find(id);
      if (player?.connected) this.context.system.offer(player.address, { type: "requeue" });
    }
    this.#planWidening();
  }

  #listRooms(query: RoomQuery): Page<RoomSummary> | Refusal {
    const search = searchKey(query.search ?? "");
    const named = (name: string): boolean => searchKey(name).includes(search);
    const only = query.name === undefined ? null : this.#rooms.get(roomAddress(query.name))?.room;
    return this.#rooms.page(
      query,
      ({ room, game, status, members, private: hidden }) =>
        (query.all || !hidden) && game === (query.game ?? game) &&
        status === (query.status ?? status) && (only === null || room === only) &&
        (query.player === undefined || members.some(({ id }) => id === query.player)) &&
        (search === "" || named(room) || members.some(({ name }) => named(name))),
    );
  }

  #listPlayers(query: PlayerQuery): Page<ListedPlayer> | Refusal {
    return mapPage(this.#players.page(query), (player) => {
      const room = this.#rooms.get(roomAddress(player.room ?? ""));
      if (!query.all && room?.private !== false) return { ...player, room: null };
      return room?.fixture ? { ...player, fixture: room.fixture } : player;
    });
  }

  #census(): Census {
    const roomsByGame: Record<string, Record<RoomStatus, number>> = Object.create(null);
    for (const { game, status } of this.#rooms.items()) {
      (roomsByGame[game] ??= { waiting: 0, playing: 0, over: 0 })[status]++;
    }
    const players = this.#players.connected.size;
    return { players, rooms: this.#rooms.size, roomsByGame: { ...roomsByGame } };
  }
}
