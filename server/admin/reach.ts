import { orElse } from "../../actors/failures.ts";
import {
  type Census,
  type ListedPlayer,
  LOBBY,
  type PlayerQuery,
  type RoomQuery,
} from "../../actors/lobby/messages.ts";
import { askRoom } from "../../actors/room/ask.ts";
import {
  type Inspection,
  type JournaledMatch,
  roomAddress,
  type RoomSummary,
} from "../../actors/room/messages.ts";
import { type ActorSystem, call } from "../../actors/runtime/mod.ts";
import type { PlaceEvent, RoomDetail, RoomPlaces, Stats } from "../../protocol/admin.ts";
import { isRefusal, type Refusal } from "../../protocol/errors.ts";
import type { Page } from "../../protocol/records.ts";
import type { Core, NodeInfo } from "../node/core.ts";
import { accepted, ApiError, shown } from "./errors.ts";
import { combine } from "./figures.ts";
import { userOf } from "./users.ts";
import { monitorAddress, type MonitorMessage } from "./monitor.ts";

const ANSWER_MS = 5000;
/** Short, since one silent node holds up the figures of all. */
const NODE_ANSWER_MS = 2000;
/** How much of its timeline comes with each sample of a room. */
const LATEST_PLACES = 500;
const PLACES_A_PAGE = 10_000;

/** `call` for a monitor, which gives each question and its answer their types. */
type MonitorCall<Type extends string> = typeof call<MonitorMessage, Type>;
type Question<Type extends string> = Parameters<MonitorCall<Type>>[2];
type Answer<Type extends string> = Awaited<ReturnType<MonitorCall<Type>>>;

/** The admin API's way to live state. It is all by message, so it works from any node. */
export class Reach {
  readonly #system: ActorSystem;

  constructor(private readonly core: Core) {
    this.#system = core.system;
  }

  census(): Promise<Census> {
    return call(this.#system, LOBBY, { type: "census" }, ANSWER_MS);
  }

  async rooms(wanted: Omit<RoomQuery, "all">): Promise<Page<RoomSummary>> {
    const query = { ...wanted, all: true };
    return accepted(await call(this.#system, LOBBY, { type: "rooms", query }, ANSWER_MS));
  }

  async players(wanted: Omit<PlayerQuery, "all">): Promise<Page<ListedPlayer>> {
    const query = { ...wanted, all: true };
    return accepted(await call(this.#system, LOBBY, { type: "players", query }, ANSWER_MS));
  }

  /** Who has this name now. For a moment a guest who gave way may be listed too, before them. */
  async player(name: string): Promise<ListedPlayer | undefined> {
    return (await this.players({ name, limit: 8 })).items.at(-1);
  }

  /** False if the player had neither a connection nor a seat. */
  async kick(player: string, reason: string): Promise<boolean> {
    const { players } = this.core.services;
    const kicked = await call(this.#system, players, { type: "kick", player, reason });
    return typeof kicked === "boolean" ? kicked : accepted<never>(kicked);
  }

  async room(name: string): Promise<RoomSummary> {
    const listed = async (): Promise<RoomSummary | undefined> =>
      (await this.rooms({ name, limit: 1 })).items[0];
    const summary = await listed() ?? (await this.#wake(name) ? await listed() : undefined);
    if (summary) return summary;
    throw new ApiError(404, "no_such_room", `No room called ${shown(name)} is open.`);
  }

  async announce(text: string): Promise<void> {
    const message = { type: "notify", code: "announcement", values: { text } } as const;
    accepted(await call(this.#system, LOBBY, { type: "broadcast", message }, ANSWER_MS) ?? {});
  }

  /** Returns the room's name as it is written. */
  async order(name: string, type: "start" | "close"): Promise<string> {
    const { room } = await this.room(name);
    accepted(await call(this.#system, roomAddress(room), { type }, ANSWER_MS) ?? {});
    return room;
  }

  async inspect(room: string, reveal: boolean): Promise<RoomDetail> {
    const { state, members, journaled, ...rest } = await this.#inspection(room, reveal);
    // An operator must be able to see a room while the store is away.
    const timeline = await this.#timeline(journaled).catch(orElse([]));
    const events = isRefusal(timeline) ? [] : timeline;
    const places = events.slice(-LATEST_PLACES);
    const placesBefore = events.length - places.length;
    const players = await Promise.all(members.map(async ({ id, user }, at) => ({
      ...state.players[at],
      user: user ?? await userOf(this.core.services.store, id).catch(orElse(undefined)),
    })));
    return { ...state, players, ...rest, places, placesBefore, revealed: reveal };
  }

  /** The timeline of the room's match, from one of its events on. */
  async places(room: string, from: number): Promise<RoomPlaces> {
    const { state: { match }, journaled } = await this.#inspection(room, false);
    const events = accepted(await this.#timeline(journaled));
    return { match, from, items: events.slice(from, from + PLACES_A_PAGE), total: events.length };
  }

  async #inspection(room: string, reveal: boolean): Promise<Inspection> {
    const address = roomAddress(room);
    // A room that is not there would only show as an answer that never comes.
    if (!this.#system.has(address)) await this.room(room);
    const as = reveal ? "revealer" : "operator";
    return accepted(await call(this.#system, address, { type: "inspect", as }, ANSWER_MS));
  }

  #timeline(match?: JournaledMatch): Promise<readonly PlaceEvent[] | Refusal> {
    return match ? this.core.services.recaps.timeline(match) : Promise.resolve([]);
  }

  /** Whether the room runs now. By the time that it answers, it has told the lobby of itself. */
  async #wake(name: string): Promise<boolean> {
    const system = this.#system;
    const ask = { type: "inspect", as: "operator" } as const;
    return !isRefusal(await askRoom(system, name, ask, ANSWER_MS));
  }

  askNode<const Type extends string>(
    node: string,
    question: Question<Type>,
    timeoutMs = ANSWER_MS,
  ): ReturnType<MonitorCall<Type>> {
    return call<MonitorMessage, Type>(this.#system, monitorAddress(node), question, timeoutMs);
  }

  /** Asks every node, or `only` that one if it is there. One that is silent has the answer null. */
  async askNodes<const Type extends string>(
    question: Question<Type>,
    only?: string,
  ): Promise<{ node: NodeInfo; answer: Answer<Type> | null }[]> {
    const nodes = (await this.core.nodes()).filter(({ id }) => id === (only ?? id));
    return Promise.all(nodes.map(async (node) => ({
      node,
      answer: await this.askNode<Type>(node.id, question, NODE_ANSWER_MS).catch(orElse(null)),
    })));
  }

  /** Unknown if no app takes results, or while the store is away. */
  async stuckResults(): Promise<number | undefined> {
    const { reportsResults, store } = this.core.services;
    return reportsResults ? await store.stuckResults().catch(orElse(undefined)) : undefined;
  }

  async stats(): Promise<Stats> {
    const nodes = await this.askNodes({ type: "figures" });
    const answers = nodes.flatMap(({ answer }) => answer ?? []);
    return {
      stuckResults: await this.stuckResults(),
      ...await this.census(),
      date: this.#system.clock.date(),
      nodes: {
        total: nodes.length,
        silent: nodes.length - answers.length,
        draining: nodes.filter(({ node }) => node.draining).length,
      },
      ...combine(answers),
    };
  }
}
