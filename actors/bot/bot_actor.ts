import type { Game } from "../../games/contract/game.ts";
import { seededRandom } from "../../games/contract/random.ts";
import type { State } from "../../protocol/records.ts";
import type { Answer, Request, RoomMessage, RoomOutput } from "../room/messages.ts";
import type { Member } from "../room/stored/entries.ts";
import type { Actor, Address, Blueprint, Context } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { Thought } from "./messages.ts";

const DEFAULT_PACE_MS = 700;
/** After so many failed thoughts in a row, nobody is kept waiting for the next. */
const MAX_FAILURES = 3;

type BotMessage = RoomOutput | Thought | { readonly type: "wake" };

export function botActor(
  services: Services,
  game: Game,
  room: Address<RoomMessage>,
  member: Member,
): Blueprint<BotMessage> {
  // It keeps nothing worth restarting for: its room starts a new one.
  return {
    kind: "player",
    maxRestarts: 0,
    create: (context) => new BotPlayer(context, services, game, room, member),
  };
}

/** A player with no connection: it waits, looks, thinks and acts, through the requests of any other. */
class BotPlayer implements Actor<BotMessage> {
  readonly #context: Context<BotMessage>;
  readonly #services: Services;
  readonly #game: Game;
  readonly #room: Address<RoomMessage>;
  readonly #member: Member;
  #ref = 0;
  #failures = 0;
  #paceMs = DEFAULT_PACE_MS;
  /** It has nothing to do until the room changes. */
  #asleep = false;

  constructor(
    context: Context<BotMessage>,
    services: Services,
    game: Game,
    room: Address<RoomMessage>,
    member: Member,
  ) {
    this.#context = context;
    this.#services = services;
    this.#game = game;
    this.#room = room;
    this.#member = member;
  }

  started(): void {
    this.#context.watch(this.#services.thinker);
    this.#ask({ type: "attach", as: { member: this.#member, generation: 0, views: false } });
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
        if (message.failed !== undefined) this.#failures = message.failed ? this.#failures + 1 : 0;
        if (this.#failures === MAX_FAILURES) {
          this.#failures = 0;
          this.#context.system.send(this.#room, { type: "botFailed" });
        }
        if (message.action === null) return this.#wait();
        return this.#ask({ type: "act", action: message.action });
      case "restarted":
        // It has missed a thought. The bot that takes its place starts afresh.
        return this.#context.stop();
      case "notify":
      case "lineUpRefused":
      case "removed":
      case "stopped":
        return;
      default:
        message satisfies never;
    }
  }

  overflowed(): void {
    if (this.#asleep) this.#wait();
  }

  #answered({ outcome }: Answer): void {
    if (!("state" in outcome)) return this.#wait();
    const state: State = outcome.state;
    const { seat, status, turn, paused, options } = state;
    this.#asleep = seat === null || status !== "playing" ||
      (turn === undefined ? paused : turn !== seat);
    if (this.#asleep || seat === null) return;

    const { bot } = this.#game;
    const level = this.#member.bot!;
    const random = seededRandom(this.#member.id, state.seq + this.#ref);
    this.#paceMs = bot?.paceMs?.({ seat, level, options, random }) ?? DEFAULT_PACE_MS;
    const { system, self: replyTo } = this.#context;
    system.send(this.#services.thinker, { type: "think", state, level, replyTo });
  }

  #wait(): void {
    this.#asleep = false;
    this.#context.setTimer("pace", this.#paceMs, { type: "wake" });
  }

  #ask(body: Request["body"]): void {
    const { system, self: from } = this.#context;
    const player = this.#member.id;
    system.send(this.#room, { type: "request", from, player, ref: ++this.#ref, lang: "en", body });
  }
}
