import { LOBBY, roomAddress } from "../../actors/addresses.ts";
import type { Census, PlayerQuery, Presence, RoomQuery } from "../../actors/lobby/messages.ts";
import type { Answer, Inspection, Order, RoomSummary } from "../../actors/room/messages.ts";
import type { ActorSystem, Address } from "../../actors/runtime/mod.ts";
import type { Refusal } from "../../games/contract/game.ts";
import type { RoomDetail, Stats } from "../../protocol/admin.ts";
import { plainText } from "../../protocol/names.ts";
import type { Page } from "../../protocol/records.ts";
import type { Core, NodeInfo } from "../node/core.ts";
import { accepted, ApiError, stored } from "./errors.ts";
import { combine, type NodeFigures } from "./figures.ts";
import { monitorAddress, type MonitorMessage } from "./monitor.ts";

const ANSWER_MS = 5000;
/** Short, since one silent node holds up the figures of all. */
const NODE_ANSWER_MS = 2000;

type Question<Reply> = (replyTo: Address<Reply>) => MonitorMessage;

export interface NodeAnswer<Reply> {
  readonly node: NodeInfo;
  /** Null if it gave none in time. */
  readonly answer: Reply | null;
}

/** The admin API's way to live state. It is all by message, so it works from any node. */
export class Reach {
  readonly #core: Core;
  readonly #system: ActorSystem;

  constructor(core: Core) {
    this.#core = core;
    this.#system = core.system;
  }

  census(): Promise<Census> {
    const question = (replyTo: Address<Census>) => ({ type: "census", replyTo }) as const;
    return this.#system.ask(LOBBY, question, ANSWER_MS);
  }

  async rooms(query: Omit<RoomQuery, "all">): Promise<Page<RoomSummary>> {
    const question = (replyTo: Address<Page<RoomSummary> | Refusal>) =>
      ({ type: "rooms", query: { ...query, all: true }, replyTo }) as const;
    return accepted(await this.#system.ask(LOBBY, question, ANSWER_MS));
  }

  async players(query: Omit<PlayerQuery, "all">): Promise<Page<Presence>> {
    const question = (replyTo: Address<Page<Presence> | Refusal>) =>
      ({ type: "players", query: { ...query, all: true }, replyTo }) as const;
    return accepted(await this.#system.ask(LOBBY, question, ANSWER_MS));
  }

  /** Who has this name now. In the moment of a `resume` two do, and the newer counts. */
  async player(name: string): Promise<Presence | undefined> {
    return (await this.players({ name, limit: 8 })).items.at(-1);
  }

  async room(name: string): Promise<RoomSummary> {
    const [summary] = (await this.rooms({ name, limit: 1 })).items;
    if (summary) return summary;
    throw new ApiError(404, "no_such_room", `No room called ${shown(name)} is open.`);
  }

  async announce(text: string): Promise<void> {
    const order = (replyTo: Address<Refusal | null>) =>
      ({ type: "announce", text, replyTo }) as const;
    accepted(await this.#system.ask(LOBBY, order, ANSWER_MS) ?? {});
  }

  async operate(room: string, body: Order): Promise<Answer["outcome"]> {
    // On another node, a room that is not there would only show as an answer that never comes.
    if (!this.#system.has(roomAddress(room))) await this.room(room);
    const order = (from: Address<Answer>) => ({ type: "operate", from, ref: 0, body }) as const;
    return accepted((await this.#system.ask(roomAddress(room), order, ANSWER_MS)).outcome);
  }

  async inspect(room: string, reveal: boolean): Promise<RoomDetail> {
    const inspection = await this.operate(room, { type: "inspect", reveal }) as Inspection;
    const { state, chat, ...rest } = inspection;
    const lines = chat.map(({ from, text, date }) => ({ from, text, date }));
    return { ...state, ...rest, revealed: reveal, chat: lines };
  }

  askNode<Reply>(node: string, question: Question<Reply>, timeoutMs = ANSWER_MS): Promise<Reply> {
    return this.#system.ask(monitorAddress(node), question, timeoutMs);
  }

  /** Asks every node, or `only` that one if it is there. */
  async askNodes<Reply>(question: Question<Reply>, only?: string): Promise<NodeAnswer<Reply>[]> {
    const nodes = (await stored(this.#core.nodes())).filter(({ id }) => id === (only ?? id));
    return Promise.all(nodes.map(async (node) => ({
      node,
      answer: await this.askNode(node.id, question, NODE_ANSWER_MS).catch(() => null),
    })));
  }

  figures(): Promise<NodeAnswer<NodeFigures>[]> {
    return this.askNodes<NodeFigures>((replyTo) => ({ type: "figures", replyTo }));
  }

  async stats(): Promise<Stats> {
    const nodes = await this.figures();
    const answers = nodes.flatMap(({ answer }) => answer ?? []);
    return {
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

/** A name from a request, fit to be repeated in an error. */
export function shown(name: string): string {
  return JSON.stringify(plainText(name).slice(0, 40));
}
