import { refusalFor } from "../failures.ts";
import { LOBBY } from "../lobby/messages.ts";
import { roomAddress } from "../room/messages.ts";
import { call, type Context, type Task, wait } from "../runtime/mod.ts";
import type { Services } from "../services.ts";
import type { FinishedMatch } from "../store.ts";
import type { Hall } from "./hall.ts";
import type { TournamentMessage } from "./messages.ts";
import { expected, type Pairing, sealedPrefix, type Tournament } from "./state.ts";

/** The tournament waits meanwhile. A room that closed unheard is opened, and waits, again. */
const CALL_OFF_TIMEOUT_MS = 2000;

/** Brings rooms and players in line with a tournament's journal. All of it may be done twice. */
export class Rooms {
  readonly #context: Context<TournamentMessage>;
  readonly #services: Services;
  readonly #hall: Hall;
  /** The names of those that it has seen to since the last `retry`. */
  readonly #opened = new Set<string>();
  readonly #summoned = new Set<string>();
  readonly #closed = new Set<string>();

  constructor(context: Context<TournamentMessage>, services: Services, hall: Hall) {
    this.#context = context;
    this.#services = services;
    this.#hall = hall;
  }

  retry(): void {
    for (const done of [this.#opened, this.#summoned, this.#closed]) done.clear();
  }

  /** A result counts as the store has it, and a room's word only says when to look. */
  async finished({ pairings }: Tournament): Promise<Map<string, FinishedMatch>> {
    const doubtful = pairings.filter(({ room }) =>
      room !== null && (this.#hall.room(room)?.status ?? "over") === "over"
    );
    const pages = await Promise.all(
      doubtful.map(({ room }) => this.#services.store.matches({ room: room!, limit: 1 })),
    );
    return new Map(pages.flatMap(({ items }) => items).map((match) => [match.room, match]));
  }

  /** Closes a room unless its match has begun, so that no game is both forfeited and played. */
  async callOff(room: string): Promise<boolean> {
    const order = { type: "callOff" } as const;
    const asked = call(this.#context.system, roomAddress(room), order, CALL_OFF_TIMEOUT_MS);
    return await asked.catch(refusalFor) === null;
  }

  /** With no tournament, as after its deletion, every room is closed. */
  follow(tournament: Tournament | null): void {
    const called = tournament?.pairings.filter(({ room }) => room !== null) ?? [];
    for (const pairing of called) {
      const room = pairing.room!;
      const status = this.#hall.room(room)?.status;
      if (!status && isFirst(this.#opened, room)) {
        this.#context.start(this.#open(tournament!, pairing));
      }
      if (status === "waiting" && isFirst(this.#summoned, room)) this.#summon(tournament!, pairing);
    }
    const wanted = new Set(called.map(({ room }) => room));
    // One that is over stays for its players to look at, and closes when they have gone.
    for (const { room, status } of this.#hall.rooms) {
      if (status === "over" || wanted.has(room) || !isFirst(this.#closed, room)) continue;
      this.#context.start(this.#close(room));
    }
  }

  *#open(tournament: Tournament, pairing: Pairing): Task {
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
    const fixture = { tournament: spec.id, members, holdMs: spec.noShowMs, sealed };
    const { game, version } = spec;
    const plan = {
      game,
      version,
      options,
      fixture,
      creator: null,
      supervisor: this.#services.rooms,
    };
    const create = { type: "create", plan, name: pairing.room, private: false } as const;
    yield* wait(call(this.#context.system, LOBBY, create).catch(refusalFor));
  }

  #summon({ entrants }: Tournament, pairing: Pairing): void {
    for (const player of expected(pairing)) {
      const attendant = this.#hall.attendant(entrants[player].id);
      if (attendant) {
        this.#context.system.send(attendant.address, { type: "summons", room: pairing.room! });
      }
    }
  }

  *#close(room: string): Task {
    yield* wait(call(this.#context.system, roomAddress(room), { type: "close" }).catch(refusalFor));
  }
}

function isFirst(done: Set<string>, room: string): boolean {
  return !done.has(room) && !!done.add(room);
}
