import { orElse } from "../failures.ts";
import type { RoomSummary } from "../room/messages.ts";
import { type Address, type Context, type Signal, type Task, wait } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { Attend, Sighting, TournamentMessage } from "../tournament/messages.ts";
import { tournamentActor } from "../tournament/tournament_actor.ts";
import type { LobbyMessage } from "./messages.ts";
import type { Roll } from "./roll.ts";

const RETRY_MS = 2000;

/**
 * The lobby's side of the tournaments, which are its children: whichever node takes the lobby over
 * takes them too. Those that are being played always run, and the others from their first question.
 */
export class Tournaments {
  /** The ids of the players whose comings and goings each has asked for. */
  readonly #entrants = new Map<Address<TournamentMessage>, ReadonlySet<string>>();

  constructor(
    private readonly context: Context<LobbyMessage>,
    private readonly services: Services,
  ) {}

  *recover(): Task {
    const all = yield* wait(this.services.store.tournaments().catch(orElse(null)));
    if (!all) return this.#recoverLater();
    for (const { id, listing } of all) if (listing.status === "playing") this.#run(id);
  }

  /** It starts the tournament if need be. Even one that is over may have left a room to close. */
  send(id: string, message: TournamentMessage): void {
    this.context.system.send(this.#run(id), message);
  }

  /** Tells a tournament of its entrants and rooms as they are now, and from now on of each change. */
  attend({ from, id, players }: Attend, roll: Roll, rooms: Iterable<RoomSummary>): void {
    this.#entrants.set(from, new Set(players));
    for (const player of players) this.context.system.send(from, sighting(player, roll));
    for (const summary of rooms) {
      if (summary.tournament === id) this.send(id, { type: "room", summary });
    }
    this.context.system.send(from, { type: "step" });
  }

  playerChanged(id: string, roll: Roll): void {
    for (const [tournament, entrants] of this.#entrants) {
      if (entrants.has(id)) this.context.system.send(tournament, sighting(id, roll));
    }
  }

  stopped({ address, reason }: Extract<Signal, { type: "stopped" }>): void {
    if (!address.startsWith("tournament/") || this.context.system.has(address)) return;
    this.#entrants.delete(address as Address<TournamentMessage>);
    if (reason === "failed") this.#recoverLater();
  }

  #recoverLater(): void {
    this.context.setTimer("tournaments", RETRY_MS, { type: "recoverTournaments" });
  }

  #run(id: string): Address<TournamentMessage> {
    const { context } = this;
    const address: Address<TournamentMessage> = `tournament/${id}@${context.system.node}`;
    if (!context.system.has(address)) {
      context.watch(context.spawn(address, tournamentActor(this.services, id)));
    }
    return address;
  }
}

function sighting(id: string, roll: Roll): Sighting {
  const player = roll.find(id);
  return { type: "entrant", id, attendant: player?.connected ? player : null };
}
