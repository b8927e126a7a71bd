import { ESSENTIAL } from "../failures.ts";
import { roomAddress } from "../room/messages.ts";
import type { Actor, Address, Blueprint, Context } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { Sighting, TournamentMessage, TournamentsMessage } from "./messages.ts";
import { tournamentActor } from "./tournament_actor.ts";

const RETRY_MS = 2000;

/** `sighted` is by the address of a player or a room. It outlasts a restart, as the lobby does. */
export function tournamentSupervisor(services: Services): Blueprint<TournamentsMessage> {
  const sighted = new Map<string, Sighting>();
  return {
    kind: "tournaments",
    ...ESSENTIAL,
    create: (context) => new TournamentSupervisor(context, services, sighted),
  };
}

/**
 * The parent of the tournaments, and a child of the lobby: whichever node takes the lobby over takes
 * them too. Those that are being played always run, and the others from their first question.
 */
class TournamentSupervisor implements Actor<TournamentsMessage> {
  readonly #context: Context<TournamentsMessage>;
  readonly #services: Services;
  readonly #sighted: Map<string, Sighting>;
  readonly #followers = new Set<Address<TournamentMessage>>();

  constructor(
    context: Context<TournamentsMessage>,
    services: Services,
    sighted: Map<string, Sighting>,
  ) {
    this.#context = context;
    this.#services = services;
    this.#sighted = sighted;
  }

  started(): Promise<void> {
    return this.#recover();
  }

  receive(message: TournamentsMessage): void | Promise<void> {
    const { system } = this.#context;
    switch (message.type) {
      case "tournament":
        return system.send(this.#run(message.id), message);
      case "present":
        return this.#note(message.presence.address, message);
      case "room":
        // Even one that is over or deleted may have left a room behind, which it then closes.
        this.#run(message.summary.tournament!);
        return this.#note(roomAddress(message.summary.room), message);
      case "gone":
        if (this.#sighted.delete(message.address)) this.#tell(message);
        return;
      case "follow":
        this.#followers.add(message.from);
        return this.#sighted.forEach((sighting) => system.send(message.from, sighting));
      case "recover":
        return this.#recover();
      case "stopped":
        if (!system.has(message.address)) {
          this.#followers.delete(message.address as Address<TournamentMessage>);
        }
        if (message.reason === "failed") this.#recoverLater();
        return;
      case "restarted":
        return;
      default:
        message satisfies never;
    }
  }

  async #recover(): Promise<void> {
    const all = await this.#services.store.tournaments().catch(() => null);
    if (!all) return this.#recoverLater();
    for (const { id, listing } of all) if (listing.status === "playing") this.#run(id);
  }

  #recoverLater(): void {
    this.#context.setTimer("recover", RETRY_MS, { type: "recover" });
  }

  #run(id: string): Address<TournamentMessage> {
    const context = this.#context;
    const address: Address<TournamentMessage> = `tournament/${id}@${context.system.node}`;
    if (!context.system.has(address)) {
      context.watch(context.spawn(address, tournamentActor(this.#services, context.self, id)));
    }
    return address;
  }

  #note(address: Address, sighting: Sighting): void {
    this.#sighted.set(address, sighting);
    this.#tell(sighting);
  }

  #tell(sighting: Sighting): void {
    for (const follower of this.#followers) this.#context.system.send(follower, sighting);
  }
}
