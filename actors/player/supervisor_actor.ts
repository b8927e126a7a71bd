import { isRefusal } from "../../games/contract/game.ts";
import { nameKey, withPlainApostrophes } from "../../protocol/names.ts";
import { ESSENTIAL, orElse, refusalFor } from "../failures.ts";
import { type Actor, type Blueprint, type Context, type Task, wait } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import { changed } from "./changed.ts";
import { playerAddress, type PlayerMessage, type PlayersMessage, type SignIn } from "./messages.ts";
import { playerActor } from "./player_actor.ts";
import { identify } from "./sign_in.ts";

const RETRY_MS = 1000;

export function playerSupervisor(services: Services): Blueprint<PlayersMessage> {
  const player = playerActor(services);
  return {
    kind: "players",
    ...ESSENTIAL,
    keepsChildren: true,
    mailboxLimit: 65_536,
    create: (context) => new PlayerSupervisor(context, services, player),
  };
}

/**
 * The parent of a node's players, and the way to one whose address is not known. A sign-in starts a
 * player's actor, which stops when it is idle. Word of a change goes only to one that runs, since any
 * other reads the store when it starts.
 */
class PlayerSupervisor implements Actor<PlayersMessage> {
  constructor(
    private readonly context: Context<PlayersMessage>,
    private readonly services: Services,
    private readonly player: Blueprint<PlayerMessage>,
  ) {}

  receive(message: PlayersMessage): void {
    const { context, context: { system } } = this;
    switch (message.type) {
      case "signIn":
        return context.start(this.#identify(message));
      case "find":
        return context.start(this.#find(message));
      case "rejoin":
      case "kick":
        return this.#start(message.player, message);
      default: {
        const address = playerAddress(message.player, system.node);
        if (system.has(address)) system.send(address, message);
        else if (system.remote) context.start(this.#passOn(message));
      }
    }
  }

  *#identify(signIn: SignIn): Task {
    const { system, clock } = this.context;
    const found = yield* wait(identify(this.services, signIn, clock.date()).catch(refusalFor));
    if (isRefusal(found)) system.send(signIn.replyTo, found);
    else this.#start(found.id, { ...signIn, ...found });
  }

  *#find({ name, replyTo }: Extract<PlayersMessage, { type: "find" }>): Task {
    let found = null;
    for (const key of new Set([name, withPlainApostrophes(name)].map(nameKey))) {
      found ??= yield* wait(this.services.store.findIdentity(key).catch(refusalFor));
    }
    this.context.system.send(replyTo, found);
  }

  #start(id: string, message: PlayerMessage): void {
    const { system } = this.context;
    const address = playerAddress(id, system.node);
    if (!system.has(address)) this.context.spawn(address, this.player);
    system.offer(address, message);
  }

  /** In a cluster the store knows a player's node. While that is away, one message waits for each player. */
  *#passOn(message: PlayerMessage & { readonly player: string }): Task {
    const { player } = message;
    const node = yield* wait(this.services.store.ownerOf(player).catch(orElse(undefined)));
    if (node) this.context.system.send(playerAddress(player, node), message);
    if (node === undefined) this.context.setTimer(player, RETRY_MS, changed(player));
  }
}
