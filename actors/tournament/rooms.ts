import { refusalFor } from "../failures.ts";
import { LOBBY, type Placement } from "../lobby/messages.ts";
import { roomAddress } from "../room/messages.ts";
import { call, type Context, type Task, wait } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { FinishedMatch } from "../store.ts";
import type { Hall } from "./hall.ts";
import type { TournamentMessage } from "./messages.ts";
import { expected, type Pairing, sealedPrefix, type Tournament } from "./state.ts";

/** The tournament waits meanwhile. A room that closed unheard is opened, and waits, again. */
const CALL_OFF_TIMEOUT_MS = 2000;
/** After something has failed. */
export const RETRY_MS = 500;
/** How long a person sees a result before their next match. It takes a quarter of the wait at most. */
const LINGER_MS = 5000;

/** Brings rooms and players in line with a tournament's journal. All of it may be done twice. */
export class Rooms {
  /** The names of those that are being opened or closed. */
  readonly #busy = new Set<string>();

  constructor(
    private readonly context: Context<TournamentMessage>,
    private readonly services: Services,
    private readonly hall: Hall,
    private readonly id: string,
  ) {}

  /** A result counts as the store has it, and a room's word only says when to look. */
  async finished({ pairings }: Tournament): Promise<Map<string, FinishedMatch>> {
    const doubtful = pairings.filter(({ room }) =>
      room !== null && (this.hall.room(room)?.status ?? "over") === "over"
    );
    const pages = await Promise.all(
      doubtful.map(({ room }) => this.services.store.matches({ room: room!, limit: 1 })),
    );
    return new Map(pages.flatMap(({ items }) => items).map((match) => [match.room, match]));
  }

  /** Closes a room unless its match has begun, so that no game is both forfeited and played. */
  async callOff(room: string): Promise<boolean> {
    const order = { type: "callOff" } as const;
    const asked = call(this.context.system, roomAddress(room), order, CALL_OFF_TIMEOUT_MS);
    return await asked.catch(refusalFor) === null;
  }

  /** With no tournament, as after its deletion, every room is closed. */
  follow(tournament: Tournament | null): void {
    const called = tournament?.pairings.filter(({ room }) => room !== null) ?? [];
    const due = new Map<string | null, string>();
    for (const pairing of called) {
      const room = pairing.room!;
      const status = this.hall.room(room)?.status;
      if (!status) this.#see(room, () => this.#open(tournament!, pairing));
      if (status !== "waiting") continue;
      for (const player of expected(pairing)) due.set(tournament!.entrants[player].id, room);
    }
    const { system } = this.context;
    const lingerMs = Math.min(LINGER_MS, (tournament?.spec.noShowMs ?? 0) / 4);
    for (const [id, attendant] of this.hall.attendants) {
      const room = due.get(id) ?? null;
      if (room === attendant.summonedTo) continue;
      attendant.summonedTo = room;
      system.send(attendant.address, { type: "summons", tournament: this.id, room, lingerMs });
    }
    const wanted = new Set(called.map(({ room }) => room));
    // One that is over stays for its players to look at, and closes when they have gone.
    for (const { room, status } of this.hall.rooms) {
      if (status === "over" || wanted.has(room)) continue;
      this.#see(room, () => call(system, roomAddress(room), { type: "close" }));
    }
  }

  /** Opens or closes a room, unless that is under way. A later step sees whether it has worked. */
  #see(room: string, ask: () => Promise<unknown>): void {
    if (!this.#busy.has(room)) this.context.start(this.#await(room, ask()));
  }

  *#await(room: string, asked: Promise<unknown>): Task {
    this.#busy.add(room);
    yield* wait(asked.catch(refusalFor));
    this.#busy.delete(room);
    if (!this.context.hasTimer("retry")) {
      this.context.setTimer("retry", RETRY_MS, { type: "step" });
    }
  }

  #open(tournament: Tournament, pairing: Pairing): Promise<Placement> {
    const { spec, entrants } = tournament;
    const members = expected(pairing).map((player) => {
      const { id, name, bot } = entrants[player];
      return { id: id!, name, registered: false, ...bot && { bot } };
    });
    const seed = spec.options.seed ?? tournament.seed ?? undefined;
    const options = {
      ...spec.options,
      ...spec.options.seats !== undefined && { seats: members.length },
      ...seed !== undefined && { seed },
    };
    const sealed = sealedPrefix(tournament) !== null;
    const title = { tournament: spec.name, round: pairing.round };
    const fixture = { tournament: spec.id, title, members, holdMs: spec.noShowMs, sealed };
    const [{ game, version }, supervisor] = [spec, this.services.rooms];
    const plan = { game, version, options, fixture, creator: null, supervisor };
    const create = { type: "create", plan, name: pairing.room, private: false } as const;
    return call(this.context.system, LOBBY, create);
  }
}
