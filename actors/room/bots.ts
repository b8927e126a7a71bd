import type { Game } from "../../games/contract/game.ts";
import { botActor } from "../bot/bot_actor.ts";
import type { Address, Context } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { Room } from "./decide/mod.ts";
import type { RoomMessage } from "./messages.ts";
import { taken } from "./stored/state.ts";

/** Runs an actor for each of a room's bots, which then comes in as any connection would. */
export class Bots {
  readonly #context: Context<RoomMessage>;
  readonly #services: Services;
  readonly #game: Game;
  #running: { readonly player: string; readonly address: Address }[] = [];
  /** Seats change hands only along with this. */
  #presence: Room["presence"] | null = null;

  constructor(context: Context<RoomMessage>, services: Services, game: Game) {
    this.#context = context;
    this.#services = services;
    this.#game = game;
  }

  follow({ presence, stored }: Room): void {
    if (presence === this.#presence) return;
    this.#presence = presence;
    const context = this.#context;
    const members = taken(stored).map(({ member }) => member).filter(({ bot }) => bot);
    const before = this.#running;
    this.#running = members.map((member) => {
      const running = before.find(({ player }) => player === member.id);
      if (running) return running;
      const blueprint = botActor(this.#services, this.#game, context.self, member);
      const address = context.spawn(context.system.freshAddress("bot"), blueprint);
      context.watch(address);
      return { player: member.id, address };
    });
    for (const bot of before) if (!this.#running.includes(bot)) context.system.stop(bot.address);
  }

  /** If that was a bot, the next `follow` starts another in its place. */
  stopped(address: Address): void {
    this.#running = this.#running.filter((bot) => bot.address !== address);
    this.#presence = null;
  }
}
