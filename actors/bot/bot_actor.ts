import type { BotLevel, Game } from "../../games/contract/game.ts";
import { seededRandom } from "../../games/contract/random.ts";
import type { State } from "../../protocol/records.ts";
import type { Answer, RoomCommand, RoomMessage, RoomOutput } from "../room/messages.ts";
import type { Actor, Address, Blueprint, Context } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { Thought } from "./thinker_actor.ts";

const DEFAULT_PACE_MS = 700;

/** Where a bot sits. */
export interface Post {
  readonly room: Address<RoomMessage>;
  readonly player: string;
  readonly level: BotLevel;
  /** Its seat's last played `ref`. */
  readonly ref: number;
}

type BotMessage = RoomOutput | Thought | { readonly type: "wake" };

export function botActor(services: Services, game: Game, post: Post): Blueprint<BotMessage> {
  // It keeps nothing worth restarting for: its room seats a new one.
  return {
    kind: "player",
    maxRestarts: 0,
    create: (context) => new BotPlayer(context, services, game, post),
  };
}

/** A player with no connection: it waits, looks, thinks and acts, through the requests of any other. */
class BotPlayer implements Actor<BotMessage> {
  readonly #context: Context<BotMessage>;
  readonly #services: Services;
  readonly #game: Game;
  readonly #post: Post;
  #ref: number;
  #paceMs = DEFAULT_PACE_MS;
  /** It has nothing to do until the room changes. */
  #asleep = false;

  constructor(context: Context<BotMessage>, services: Services, game: Game, post: Post) {
    this.#context = context;
    this.#services = services;
    this.#game = game;
    this.#post = post;
    this.#ref = post.ref;
  }

  started(): void {
    this.#context.watch(this.#services.thinker);
    this.#wait();
  }

  receive(message: BotMessage): void {
    switch (message.type) {
      case "push":
        if (this.#asleep) this.#wait();
        return;
      case "wake":
        return this.#ask({ type: "look" });
      case "answer":
        return this.#answered(message);
      case "thought":
        if (message.action === null) return this.#wait();
        return this.#ask({ type: "act", action: message.action });
      case "restarted":
        // It has missed a push or a thought. The bot that takes its place starts afresh.
        return this.#context.stop();
    }
  }

  #answered({ outcome }: Answer): void {
    if (!("state" in outcome)) return this.#wait();
    const state: State = outcome.state;
    const { seat, status, turn, paused, view, options, legal = [] } = state;
    this.#asleep = seat === null || status !== "playing" ||
      (turn === undefined ? paused : turn !== seat);
    if (this.#asleep || seat === null) return;

    const { id: game, version, bot } = this.#game;
    const { level } = this.#post;
    const random = seededRandom(this.#post.player, this.#ref);
    this.#paceMs = bot?.paceMs?.({ seat, level, options, random }) ?? DEFAULT_PACE_MS;
    const { system, self: replyTo } = this.#context;
    const question = { game, version, view, legal, options, seat, level, replyTo };
    system.send(this.#services.thinker, { type: "think", ...question });
  }

  #wait(): void {
    this.#asleep = false;
    this.#context.setTimer("pace", this.#paceMs, { type: "wake" });
  }

  #ask(body: RoomCommand): void {
    const { system, self: from } = this.#context;
    const { room, player } = this.#post;
    system.send(room, { type: "request", from, player, ref: ++this.#ref, body });
  }
}
